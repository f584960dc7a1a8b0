"""The suit signs and the corner letters, as curves: no font is needed."""

from labkit.cards.drawing.inks import BLACK, RED
from labkit.cards.drawing.pen import Pen, circle, symmetric

SUIT_INKS = {"C": BLACK, "D": RED, "H": RED, "S": BLACK}

# Each sign is about 100 high, around (0, 0).
_STEM = symmetric("M 0 0 L 3 8 Q 3 38 19 50 L 0 50")
_PIPS = {
    "C": [
        circle(0, -27, 22.5),
        circle(-25, 10, 22.5),
        circle(25, 10, 22.5),
        circle(0, 0, 12),
        _STEM,
    ],
    "D": [symmetric("M 0 -53 Q 17 -23 41 0 Q 17 23 0 53")],
    "H": [symmetric("M 0 -24 C 6 -54 46 -54 46 -19 C 46 6 15 22 0 50")],
    "S": [symmetric("M 0 -52 C 13 -27 44 -12 44 12 C 44 37 11 41 0 15"), _STEM],
}

# The strokes of each letter, which is 40 high, hanging from (0, 0).
_LETTERS = {
    "2": ["M -11 10 C -11 -3 12 -4 12 10 C 12 21 -11 26 -12 40 L 12 40"],
    "3": ["M -10 0 L 11 0 -2 16 C 16 13 18 40 0 40 Q -9 40 -12 33"],
    "4": ["M 7 40 L 7 0 -14 29 14 29"],
    "5": ["M 10 0 L -8 0 -10 18 C 0 11 12 15 12 27 C 12 42 -7 44 -12 33"],
    "6": ["M 8 1 C -6 -3 -12 8 -12 26 C -12 45 12 44 12 28 C 12 12 -10 12 -12 27"],
    "7": ["M -12 5 L -12 0 12 0 Q -1 18 -3 40"],
    "8": [
        "M 0 18 C -14 18 -14 0 0 0 C 14 0 14 18 0 18",
        "M 0 18 C -16 18 -17 40 0 40 C 17 40 16 18 0 18",
    ],
    "9": ["M -8 39 C 6 43 12 32 12 14 C 12 -5 -12 -4 -12 12 C -12 28 10 28 12 13"],
    "T": [
        "M -17 4 L -13 0 -13 40",
        "M 0 11 C 0 -4 17 -4 17 11 L 17 29 C 17 44 0 44 0 29 L 0 11",
    ],
    "J": ["M -1 0 L 13 0", "M 7 0 L 7 29 C 7 44 -12 44 -12 30"],
    "Q": ["M -13 14 C -13 -5 13 -5 13 14 L 13 25 C 13 44 -13 44 -13 25 L -13 14", "M 1 28 L 15 43"],
    "K": ["M -11 0 L -11 40", "M 12 0 L -11 25", "M -2 16 L 13 40"],
    "A": ["M -14 40 L -1 0 1 0 14 40", "M -9 29 L 9 29"],
}


def pip(pen: Pen, suit: str, height: float, colour: str | None = None) -> None:
    """The suit's sign, around the pen's origin."""
    if colour is None:
        colour = SUIT_INKS[suit]
    for shape in _PIPS[suit]:
        pen.at(0, 0, scale=height / 100).fill(shape, colour, outline=None)


def index(pen: Pen, value: str, suit: str) -> None:
    """The value, such as "7" or "K", with the suit's sign under it."""
    for stroke in _LETTERS[value]:
        pen.line(stroke, SUIT_INKS[suit], width=7.5)
    pip(pen.at(0, 69), suit, height=36)
