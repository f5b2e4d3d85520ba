"""Finds what axe rates as a serious or a critical fault."""

from tests.web.node import node_modules

# A finding has its rule's impact, so the lesser rules need not run.
_SERIOUS_FINDINGS = """async () => {
  const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, preload: false, resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""


async def load_axe(page):
    if not await page.evaluate("'axe' in window"):
        await page.evaluate((node_modules() / "axe-core" / "axe.min.js").read_text())


async def serious_findings(page):
    await load_axe(page)
    return await page.evaluate(_SERIOUS_FINDINGS)
