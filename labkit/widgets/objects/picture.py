"""Lays boxes out in columns, with an arrow from each attribute to the box that it holds."""

import textwrap
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from labkit.widgets.objects.boxes import Box

_LETTER = 7.3  # The width of one, in pixels.
_LINE = 17
_PADDING = 8
_GAP = 56  # Between columns.
_METHODS_WIDTH = 26  # In letters.


class _Place(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def picture_of(boxes: list[Box], names: Mapping[Box, str]) -> str:
    """An SVG drawing. A box with `names` has those written above it."""
    places = _lay_out(boxes, names)
    parts = []
    for box, place in places.items():
        parts.append(_drawn(box, place, names.get(box, "")))
        for number, row in enumerate(box.rows, start=1):
            if row.holds:
                start = place.x + place.width - _PADDING, place.y + (number + 0.6) * _LINE
                parts.append(_arrow(start, places[row.holds]))
    width = max(place.x + place.width for place in places.values()) + 2
    height = max(place.y + place.height for place in places.values()) + 2
    return (
        f'<svg class="labkit-objects" width="{width:.0f}" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'role="img" aria-label="{escape(in_sentences(boxes))}">{"".join(parts)}</svg>'
    )


def in_sentences(boxes: list[Box]) -> str:
    """The same for a screen reader. Each box has a number, so that a shared one shows."""
    sentences = []
    for number, box in enumerate(boxes, start=1):
        rows = []
        for row in box.rows:
            held = f" is object {boxes.index(row.holds) + 1}" if row.holds else ""
            rows.append(row.text + held)
        sentences.append(f"Object {number} is a {box.title}: {', '.join(rows)}.")
    return " ".join(sentences)


def _lay_out(boxes: list[Box], names: Mapping[Box, str]) -> dict[Box, _Place]:
    places = {}
    x = 1.0
    for column in sorted({box.column for box in boxes}):
        members = [box for box in boxes if box.column == column]
        texts = [text for box in members for text in [*_lines(box), names.get(box, "")]]
        width = max(map(len, texts)) * _LETTER + 3 * _PADDING
        y = _LINE + 1.0
        for box in members:
            height = len(_lines(box)) * _LINE + _PADDING
            places[box] = _Place(x, y, width, height)
            y += height + _LINE * (1.5 if names.get(box) else 0.8)
        x += width + _GAP
    return places


def _lines(box: Box) -> list[str]:
    methods = textwrap.wrap(" ".join(box.methods), _METHODS_WIDTH)
    return [box.title, *(row.text for row in box.rows), *methods]


def _drawn(box: Box, place: _Place, names: str) -> str:
    x, y, width, height = place
    svg = f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" rx="6"/>'
    svg += _text(names, x, y - 6, "names")
    for number, line in enumerate(_lines(box)):
        style = "attribute" if number <= len(box.rows) else "methods"
        svg += _text(line, x + _PADDING, y + (number + 0.85) * _LINE, style if number else "title")
    return svg


def _text(text: str, x: float, y: float, style: str) -> str:
    return f'<text class="labkit-object-{style}" x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'


def _arrow(start: tuple[float, float], to: _Place) -> str:
    x, y = start
    end = to.y + _LINE / 2
    bends = f"{x + _GAP:.0f} {y:.0f} {to.x - _GAP:.0f} {end:.0f}"
    curve = f"M{x:.0f} {y:.0f} C{bends} {to.x:.0f} {end:.0f}"
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3"/><path d="{curve} m-7 -4 l7 4 l-7 4"/>'
