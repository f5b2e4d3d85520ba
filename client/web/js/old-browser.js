// Tells a browser that is too old for the pages so, in syntax that any browser can run.

(function () {
  // Chromium 93, Firefox 91 and Safari 15 were the first to give an error a cause.
  // @ts-expect-error: the types are ES2021's, which has no causes.
  if ("cause" in new Error("", { cause: true })) return;
  document.documentElement.className = "old-browser";
  document.body.insertAdjacentHTML(
    "afterbegin",
    '<p role="alert">This browser is too old for this page. ' +
      "It needs Chromium 94, Safari 15 or a current Firefox.</p>" +
      '<p lang="zh-Hans">此浏览器版本过旧，无法显示本页面。请使用 Chromium 94、Safari 15 或更新的版本，' +
      "或最新的 Firefox。</p>"
  );
  // The page's own script waits for the end of the document, and so never runs.
  window.stop();
})();
