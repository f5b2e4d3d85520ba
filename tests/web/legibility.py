"""Finds text that is drawn too small to read."""

SMALLEST_PX = 12

# Text in an SVG is as large as its font times the drawing's scale, and has no ::before or ::after.
_SIZES = """() => [...document.querySelectorAll("body *")].flatMap((element) => {
  const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
  const drawn = element instanceof SVGElement;
  if ((drawn && !own.length) || element.getBoundingClientRect().width <= 1) return [];
  const matrix = element.getScreenCTM?.();
  const scale = matrix ? Math.hypot(matrix.c, matrix.d) : 1;
  return (drawn ? [null] : [null, "::before", "::after"]).flatMap((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const text = pseudo ? style.content.match(/^"(.*)"$/)?.[1] : own.map((at) => at.data).join("");
    const shown = text?.trim() && style.visibility === "visible";
    return shown ? [[text, parseFloat(style.fontSize) * scale]] : [];
  });
})"""


async def text_sizes(page):
    """Each piece of text on the page, with its size in CSS pixels."""
    return [(text.strip(), round(size, 1)) for text, size in await page.evaluate(_SIZES)]


async def small_text(page):
    return sorted({(text, size) for text, size in await text_sizes(page) if size < SMALLEST_PX})
