// The words of the form that starts a table and of the owner's panel, which load with them.

import { words } from "./language.js";
import { en } from "./owner-en.js";
import { zh } from "./owner-zh.js";

export const ownerWords = () => (words.tag === "en" ? en : zh);
