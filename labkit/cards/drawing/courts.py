"""Jacks, queens and kings: half a figure, drawn once at each end of the card."""

from labkit.cards.drawing.emblems import EMBLEMS
from labkit.cards.drawing.heads import HEADS
from labkit.cards.drawing.houses import HOUSES, House
from labkit.cards.drawing.inks import CREAM, GOLD, NAVY, PAPER, SKIN
from labkit.cards.drawing.pen import Pen, points, symmetric
from labkit.cards.drawing.symbols import pip

# The frame steps aside for the index in two of its corners.
_HALF_FRAME = points(
    "M -110 0 L -110 -54 Q -110 -60 -104 -60 L -82 -60 Q -70 -60 -70 -72 L -70 -154 "
    "Q -70 -160 -64 -160 L 104 -160 Q 110 -160 110 -154"
)
_FRAME = _HALF_FRAME + [-point for point in _HALF_FRAME]
_UPPER_HALF = "M -125 -175 L 125 -175 125 22 -125 -22"
_SASH_SLOPE = 10

_ROBE = symmetric("M 0 -62 L 24 -62 C 50 -54 84 -58 96 -36 Q 106 -10 110 40 L 0 40")
_TUNIC = symmetric("M 0 -62 L 36 -58 Q 36 -20 22 40 L 0 40")
_LAPEL = "M 30 -58 L 50 -54 Q 52 -10 38 40 L 20 40 Q 34 -20 30 -58"


def draw_court(pen: Pen, value: str, suit: str) -> None:
    house = HOUSES[suit]
    pen.fill(_FRAME, CREAM, outline=None)
    with pen.inside(_FRAME) as framed:
        for end in framed.both_ends():
            with end.inside(_UPPER_HALF) as half:
                _robe(half, value, house)
                HEADS[value](half.at(0, -94, scale=1.06, flip=house.faces_left), house)
                EMBLEMS[value + suit](half.at(80, -34))
                _hand(half.at(80, -34), house)
        _sash(framed.at(0, 0, turn=_SASH_SLOPE), house)
    pen.line([*_FRAME, _FRAME[0]], NAVY, width=2)


def _robe(pen: Pen, value: str, house: House) -> None:
    outer, inner = house.first, house.second
    if value == "Q":  # The queen wears the house's two colours the other way round.
        outer, inner = inner, outer
    lapel_colour = PAPER if value == "K" else GOLD
    pen.fill(_ROBE, outer)
    with pen.inside(_ROBE) as cloth:
        for row in range(7):
            for column in range(-7, 8):
                pip(cloth.at(16 * column + 8 * (row % 2), 14 * row - 56), house.suit, 9, GOLD)
    pen.line(_ROBE)
    pen.fill(_TUNIC, inner)
    for side in pen.both_sides():
        for y in range(-44, 20, 10):
            side.line(f"M 0 {y + 10} L 32 {y - 4}", GOLD, width=2)
        side.fill(_LAPEL, lapel_colour)
        for x, y in ((40.5, -44), (40, -29), (38, -14), (35.5, 1)):
            if value == "K":
                side.at(x, y).fill(symmetric("M 0 -5 Q 5 5 0 5"), NAVY, outline=None)
            else:
                side.dot(x, y, 3.2, outer, outline=None)


def _hand(pen: Pen, house: House) -> None:
    pen.fill("M -13 8 L 13 8 Q 20 26 22 60 L -24 60 Q -20 26 -13 8", house.second)
    pen.band("M -13 13 L 13 13", GOLD, width=6)
    pen.fill("M -9 9 Q -14 -2 -9 -10 L 6 -11 Q 12 -10 11 -2 Q 12 7 8 9", SKIN)
    for y in (-5, 0, 4.5):
        pen.line(f"M 0 {y} L 10.5 {y}", width=1.1)


def _sash(pen: Pen, house: House) -> None:
    pen.band("M -130 0 L 130 0", GOLD, width=15)
    pen.line("M -130 0 L 130 0", NAVY, width=9)
    for end in pen.both_ends():
        for x in range(28, 120, 12):
            end.dot(x, 0, 2.2, PAPER, outline=None)
    pen.dot(0, 0, 17, GOLD)
    for n in range(8):
        pen.at(0, 0, turn=45 * n).fill(symmetric("M 0 -14 Q 6 -9 0 -2"), house.first, outline=None)
    pen.dot(0, 0, 3.5, PAPER)
