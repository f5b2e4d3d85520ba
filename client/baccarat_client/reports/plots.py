"""Line plots as inline SVG, so that a report needs no script and no network."""

import math
from collections.abc import Callable, Mapping, Sequence
from html import escape

Point = tuple[float, float]

_WIDTH, _HEIGHT = 520, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 496, 10, 194
_MARKED_POINTS = 90
_COLOURS = 5


def even_ticks(
    high: float, label: Callable[[float], str], least: float = 0, low: float = 0
) -> dict[float, str]:
    """Round values that take in `low`, 0 and `high`, at least `least` apart."""
    low, high = min(low, 0), max(high, 0)
    step = _round_step(max((high - low) / 5, least))
    first = math.floor(low / step)
    indexes = range(first, max(first + 1, math.ceil(high / step)) + 1)
    return {index * step: label(index * step) for index in indexes}


def _round_step(rough: float) -> float:
    magnitude: float = 10 ** math.floor(math.log10(rough or 1))
    return next(size * magnitude for size in (1, 2, 5, 10) if size * magnitude >= rough)


def plot(
    title: str,
    lines: Mapping[str, Sequence[Point]],
    across: Mapping[float, str],
    up: Mapping[float, str],
    longest_step: float = math.inf,
) -> str:
    """A figure whose axes span the ticks `across` and `up`. Lines break where samples do."""
    (x_low, *_, x_high), (y_low, *_, y_high) = sorted(across), sorted(up)

    def x(value: float) -> str:
        return f"{_LEFT + (value - x_low) / (x_high - x_low) * (_RIGHT - _LEFT):.1f}"

    def y(value: float) -> str:
        return f"{_BOTTOM - (value - y_low) / (y_high - y_low) * (_BOTTOM - _TOP):.1f}"

    shapes = [
        f'<path class="rule" d="M{_LEFT} {y(value)}H{_RIGHT}"/>'
        f'<text x="{_LEFT - 8}" y="{y(value)}" dy="4" text-anchor="end">{escape(label)}</text>'
        for value, label in up.items()
    ]
    shapes += [
        f'<text x="{x(value)}" y="{_BOTTOM + 18}" text-anchor="middle">{escape(label)}</text>'
        for value, label in across.items()
    ]
    legend = []
    for index, (name, points) in enumerate(lines.items()):
        path: list[str] = []
        previous = 0.0
        for a, b in points:
            joined = bool(path) and a - previous <= longest_step
            # A stroke of no length shows a lone sample as a dot.
            path.append(f"L{x(a)} {y(b)}" if joined else f"M{x(a)} {y(b)}h0")
            previous = a
        marked = points if len(points) <= _MARKED_POINTS else ()
        dots = "".join(f'<circle cx="{x(a)}" cy="{y(b)}" r="2"/>' for a, b in marked)
        shapes.append(f'<g class="line{index % _COLOURS}"><path d="{"".join(path)}"/>{dots}</g>')
        legend.append(f'<span class="line{index % _COLOURS}">● {escape(name)}</span>')
    return (
        f"<figure><figcaption><b>{escape(title)}</b>{''.join(legend)}</figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(title)}">'
        f"{''.join(shapes)}</svg></figure>"
    )
