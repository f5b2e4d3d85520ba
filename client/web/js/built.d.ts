// What the build and early.js give to a page's script.

/** The address of each language's words. */
declare const WORD_FILES: Record<string, string>;
/** The address of each on-demand style sheet that the page does not have from the start. */
declare const SHEET_FILES: Record<string, string | undefined>;

interface Window {
  earlySocket?: WebSocket;
}

/** The address of the script that paints a peeled card. */
declare const SQUEEZE_WORKER: string;
