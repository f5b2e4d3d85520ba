"""Finds text that is drawn too small to read."""

SMALLEST_PX = 12

# Text in an SVG is as large as its font times the drawing's scale.
_SIZES = """() => [...document.querySelectorAll("body *")].flatMap((element) => {
  if (element.getBoundingClientRect().width <= 1) return [];
  const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
  const matrix = element.getScreenCTM?.();
  const scale = matrix ? Math.hypot(matrix.c, matrix.d) : 1;
  return [null, "::before", "::after"].flatMap((pseudo) => {
    const { content, fontSize, visibility } = getComputedStyle(element, pseudo);
    const text = pseudo ? content.match(/^"(.*)"$/)?.[1] : own.map(({ data }) => data).join("");
    return text?.trim() && visibility === "visible" ? [[text, parseFloat(fontSize) * scale]] : [];
  });
})"""


async def text_sizes(page):
    """Each piece of text on the page, with its size in CSS pixels."""
    return [(text.strip(), round(size, 1)) for text, size in await page.evaluate(_SIZES)]


async def small_text(page):
    return sorted({(text, size) for text, size in await text_sizes(page) if size < SMALLEST_PX})
