"""A pen that draws smooth curves with Pillow.

Shapes are written as in SVG: "M 0 0 L 9 0 Q 9 9 0 9" moves to a point, draws a line, and then
a curve. Q takes one control point before its end, and C takes two. A point is kept as the
complex number x + yj, so that adding moves it and multiplying scales and turns it.
"""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

from PIL import Image, ImageDraw

from labkit.cards.drawing.inks import NAVY

Shape = str | list[complex]

CURVE_STEPS = 16
OUTLINE = 1.6


def points(shape: Shape) -> list[complex]:
    """Points along the shape, close enough together for its curves to look smooth."""
    if not isinstance(shape, str):
        return shape
    found: list[complex] = []
    for command, text in re.findall(r"([MLQC])([^MLQC]+)", shape):
        numbers = [float(number) for number in text.split()]
        given = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if command in "ML":
            found += given
        else:
            controls = [found[-1], *given]
            found += [_on_curve(controls, (n + 1) / CURVE_STEPS) for n in range(CURVE_STEPS)]
    return found


def _on_curve(controls: list[complex], share: float) -> complex:
    """The point this share of the way along a Bézier curve."""
    if len(controls) == 1:
        return controls[0]
    return _on_curve([a + (b - a) * share for a, b in pairwise(controls)], share)


def symmetric(right_half: str) -> list[complex]:
    """The whole shape, given the half that lies to the right of x = 0."""
    half = points(right_half)
    return half + [-point.conjugate() for point in reversed(half)]


def circle(x: float, y: float, radius: float) -> list[complex]:
    return [complex(x, y) + cmath.rect(radius, math.tau * n / 48) for n in range(48)]


@dataclass(frozen=True)
class Pen:
    """Draws on `image`, measuring from `origin`, with `unit` as one step to the right."""

    image: Image.Image
    origin: complex = 0
    unit: complex = 1
    flipped: bool = False

    def at(self, x: float, y: float, scale: float = 1, turn: float = 0, flip: bool = False) -> Pen:
        """A pen that measures from (x, y), turned clockwise by `turn` degrees."""
        angle = math.radians(turn)
        if self.flipped:
            angle = -angle
        unit = self.unit * cmath.rect(scale, angle)
        return Pen(self.image, self._place(complex(x, y)), unit, self.flipped != flip)

    def both_sides(self) -> tuple[Pen, Pen]:
        """This pen and its mirror image."""
        return self, self.at(0, 0, flip=True)

    def both_ends(self) -> tuple[Pen, Pen]:
        """This pen and the same one upside down."""
        return self, self.at(0, 0, turn=180)

    def fill(self, shape: Shape, colour: str, outline: str | None = NAVY) -> None:
        ImageDraw.Draw(self.image).polygon(self._pixels(shape), fill=colour)
        if outline:
            self.line([*points(shape), points(shape)[0]], outline)

    def dot(self, x: float, y: float, size: float, colour: str, outline: str | None = NAVY) -> None:
        """A disc with radius `size`."""
        self.fill(circle(x, y, size), colour, outline)

    def line(self, shape: Shape, colour: str = NAVY, width: float = OUTLINE) -> None:
        draw = ImageDraw.Draw(self.image)
        radius = width * abs(self.unit) / 2
        pixels = self._pixels(shape)
        draw.line(pixels, fill=colour, width=round(2 * radius))
        # Pillow's lines have square ends and cracks at the bends. A disc at each point mends both.
        inner = max(radius - 0.5, 0)
        for x, y in pixels:
            draw.ellipse((x - inner, y - inner, x + inner, y + inner), fill=colour)

    def band(self, shape: Shape, colour: str, width: float) -> None:
        """A thick line with an outline."""
        self.line(shape, NAVY, width + 2 * OUTLINE)
        self.line(shape, colour, width)

    @contextmanager
    def inside(self, shape: Shape) -> Iterator[Pen]:
        """A pen whose marks show only inside the shape."""
        layer = self.image.copy()
        yield replace(self, image=layer)
        mask = Image.new("1", self.image.size)
        ImageDraw.Draw(mask).polygon(self._pixels(shape), fill=1)
        self.image.paste(layer, mask=mask)

    def _place(self, point: complex) -> complex:
        if self.flipped:
            point = -point.conjugate()
        return self.origin + self.unit * point

    def _pixels(self, shape: Shape) -> list[tuple[float, float]]:
        return [(placed.real, placed.imag) for placed in map(self._place, points(shape))]
