"""Small plots as SVG. Unlike a PNG, they take their colours from the theme."""

import math
from collections.abc import Iterable
from html import escape

Point = tuple[float, float]

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 22, 10, 22  # Room for the labels, in pixels.


def round_numbers(low: float, high: float, steps: int) -> list[float]:
    """Round numbers to label an axis with, from `low` or below to `high` or above."""
    rough = (high - low) / steps
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


class Plot:
    """A drawing in the units of its data. Each axis is a dict from a value to its label."""

    def __init__(
        self, width: int, height: int, x_axis: dict[float, str], y_axis: dict[float, str]
    ) -> None:
        self._width, self._height = width, height
        self._left, self._right = min(x_axis), max(x_axis)
        self._low, self._high = min(y_axis), max(y_axis)
        self._shapes: list[str] = []
        for x, label in x_axis.items():
            self.text((x, self._low), label, down=16)
        for y, label in y_axis.items():
            if label:
                self.line([(self._left, y), (self._right, y)], "grid")
                self.text((self._left, y), label, across=-6, down=4, anchor="end")

    def line(self, points: Iterable[Point], style: str) -> None:
        """Join the points. `style` names a class in html_view.css."""
        pixels = " ".join("{:.1f},{:.1f}".format(*self._pixel(point)) for point in points)
        self._shapes.append(f'<polyline class="labkit-plot-{style}" points="{pixels}"/>')

    def dot(self, point: Point) -> None:
        """Mark a point."""
        x, y = self._pixel(point)
        self._shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4"/>')

    def text(
        self,
        point: Point,
        words: str,
        *,
        across: int = 0,
        down: int = 0,
        anchor: str = "middle",
        style: str = "label",
    ) -> None:
        """Write at a point, or that many pixels from it."""
        x, y = self._pixel(point)
        self._shapes.append(
            f'<text class="labkit-plot-{style}" x="{x + across:.1f}" y="{y + down:.1f}" '
            f'text-anchor="{anchor}">{escape(words)}</text>'
        )

    def svg(self, description: str) -> str:
        """The finished plot. A screen reader says `description` in its place."""
        return (
            f'<svg class="labkit-plot" role="img" aria-label="{escape(description)}" '
            f'width="{self._width}" viewBox="0 0 {self._width} {self._height}">'
            f"{''.join(self._shapes)}</svg>"
        )

    def _pixel(self, point: Point) -> Point:
        x, y = point
        across = (x - self._left) / (self._right - self._left)
        down = (self._high - y) / (self._high - self._low)
        return (
            _LEFT + across * (self._width - _LEFT - _RIGHT),
            _TOP + down * (self._height - _TOP - _BOTTOM),
        )
