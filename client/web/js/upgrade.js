// An upgrade of the server takes away the files that an open page has yet to load.

/** After a file failed to load: reload, if the server now has another version of this page. */
export async function reloadIfOutdated() {
  const ours = document.querySelector("script[src]")?.getAttribute("src") ?? "";
  try {
    const reply = await fetch(location.pathname, { cache: "no-cache" });
    const page = await reply.text();
    // A proxy's error page is no new version.
    if (page.includes("data-vital") && !page.includes(ours)) location.reload();
  } catch {
    // The line is down, which the page already says.
  }
}
