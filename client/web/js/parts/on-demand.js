// Parts that most visitors never see, and that are left out of a page's first load.

import { html, useEffect, useState } from "../../vendor/preact.js";
import { reloadIfOutdated } from "../upgrade.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** A module, once its style sheet has arrived too. The build looks for the sheet's name in calls.
 * @template Module @param {string} sheet @param {Promise<Module>} module */
export async function withStyles(sheet, module) {
  const href = SHEET_FILES[sheet];
  if (href && !sheets.has(href)) sheets.set(href, addSheet(href));
  return (await Promise.all([module, href && sheets.get(href)]))[0];
}

/** @param {string} href */
function addSheet(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = (failure) => {
      link.remove();
      sheets.delete(href);
      reject(failure);
    };
    document.head.append(link);
  });
}

/** Draws the component that `load` gives, with the other props. It waits to be `online`, because
 * a browser does not try a failed import again.
 * @param {{ load: () => Promise<unknown>, online: boolean }} props */
export function OnDemand({ load, online, ...props }) {
  const [loaded, setLoaded] = useState(/** @type {{ Part: unknown } | null} */ (null));
  useEffect(() => {
    if (online && !loaded) load().then((Part) => setLoaded({ Part }), reloadIfOutdated);
  }, [online]);
  return loaded && html`<${loaded.Part} online=${online} ...${props} />`;
}
