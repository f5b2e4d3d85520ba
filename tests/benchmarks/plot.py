"""The three comparisons with the peers, as bars in one SVG. A whisker spans the trials."""

from tests.benchmarks.contenders import OURS
from tests.benchmarks.report import number

PANELS = (
    ("bets", "bets_per_second", "Durable bets a second (more is better)"),
    ("spectators", "server_us", "CPU per delivery, µs (less is better)"),
    ("spectators", "memory_kib", "Memory per idle spectator, KiB (less is better)"),
)
WIDTH, LEFT, LONGEST_BAR, ROW = 680, 140, 450, 24


def svg(report):
    shapes, y = [], 0
    for scenario, name, title in PANELS:
        bars = {
            contender: result["figures"][name]
            for contender, result in report["results"].get(scenario, {}).items()
            if name in result["figures"]
        }
        if not bars:
            continue
        y += ROW + 12
        shapes.append(f'<text x="16" y="{y}" font-weight="bold">{title}</text>')
        scale = LONGEST_BAR / (max(figure["max"] for figure in bars.values()) or 1)
        for contender, figure in bars.items():
            y += ROW
            shapes += _bar(contender, figure, y, scale)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + ROW}" '
        'font-family="sans-serif" font-size="14" fill="#1f2328">\n'
        '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(shapes) + "\n</svg>\n"
    )


def _bar(contender, figure, y, scale):
    length, low, high = (max(0, figure[which]) * scale for which in ("median", "min", "max"))
    colour = "#1a7f4b" if contender == OURS else "#b4bcc4"
    return [
        f'<text x="{LEFT - 8}" y="{y}" text-anchor="end">{contender}</text>',
        f'<rect x="{LEFT}" y="{y - 14}" width="{length:.1f}" height="18" fill="{colour}"/>',
        f'<path d="M{LEFT + low:.1f} {y - 5}H{LEFT + high:.1f}" stroke="#1f2328"/>',
        f'<text x="{LEFT + high + 6:.1f}" y="{y}">{number(figure["median"])}</text>',
    ]
