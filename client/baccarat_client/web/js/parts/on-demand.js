// Parts that most visitors never see, and that are left out of a page's first load.

import { html, useEffect, useState } from "../../vendor/preact.js";

/** A module, once its style sheet has arrived too.
 * @template Module @param {string} sheet @param {Promise<Module>} module */
export async function withStyles(sheet, module) {
  const href = `/static/css/${sheet}.css`;
  if (!document.querySelector(`link[href="${href}"]`)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    await new Promise((onload) => document.head.append(Object.assign(link, { onload })));
  }
  return module;
}

/** Draws the component that `load` gives, with the other props. It waits to be `online`, because
 * a browser does not try a failed import again.
 * @param {{ load: () => Promise<unknown>, online: boolean }} props */
export function OnDemand({ load, online, ...props }) {
  const [loaded, setLoaded] = useState(/** @type {{ Part: unknown } | null} */ (null));
  useEffect(() => {
    if (online && !loaded) load().then((Part) => setLoaded({ Part }));
  }, [online]);
  return loaded && html`<${loaded.Part} online=${online} ...${props} />`;
}
