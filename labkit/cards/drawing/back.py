"""The back of the cards, which looks the same either way up."""

from labkit.cards.drawing.inks import BLUE, CREAM, GOLD, NAVY, RED
from labkit.cards.drawing.pen import Pen, symmetric
from labkit.cards.drawing.symbols import pip

_BORDER = symmetric("M 0 -162 L 104 -162 Q 112 -162 112 -154 L 112 154 Q 112 162 104 162 L 0 162")
_FIELD = symmetric("M 0 -152 L 84 -152 Q 84 -134 102 -134 L 102 134 Q 84 134 84 152 L 0 152")
_PETAL = symmetric("M 0 -45 Q 13 -30 0 -8")


def draw_back(pen: Pen) -> None:
    pen.fill(_BORDER, NAVY, outline=None)
    with pen.inside(_FIELD) as field:
        _lattice(field)
    pen.line(_FIELD, GOLD, width=2.5)
    for end in pen.both_ends():
        for side in end.both_sides():
            side.dot(99, -149, 4.5, GOLD, outline=None)
    _rosette(pen)


def _lattice(pen: Pen) -> None:
    for row in range(-8, 9):
        for column in range(-7, 8):
            tile = pen.at(16 * column, 22 * row)
            if (row + column) % 2 == 0:
                tile.fill("M 0 -18 L 13 0 0 18 -13 0", BLUE, outline=None)
                colour = GOLD if row % 2 == 0 else CREAM
                pip(tile, "D", height=13, colour=colour)


def _rosette(pen: Pen) -> None:
    pen.dot(0, 0, 66, NAVY, outline=None)
    for n in range(24):
        pen.at(0, 0, turn=15 * n).dot(0, -58, 2.6, CREAM, outline=None)
    pen.dot(0, 0, 51, GOLD, outline=None)
    pen.dot(0, 0, 48.5, NAVY, outline=None)
    for first, colour in ((22.5, GOLD), (0, CREAM)):
        for n in range(8):
            pen.at(0, 0, turn=first + 45 * n).fill(_PETAL, colour)
    pen.dot(0, 0, 13, GOLD)
    pen.dot(0, 0, 7, RED)
