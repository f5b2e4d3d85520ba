// Hands the browser a file that was made in the page.

const KEEP_MS = 60_000;

/** The byte order mark tells Excel and Notepad that it is UTF-8.
 * @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: `${type};charset=utf-8` }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
