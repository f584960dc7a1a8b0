"""What each court card holds, measured from the hand that holds it."""

from labkit.cards.drawing.inks import BLUE, BROWN, COPPER, GOLD, GREEN, PAPER, RED, STEEL, WINE
from labkit.cards.drawing.pen import Pen, symmetric
from labkit.cards.drawing.symbols import pip

_LEAF = symmetric("M 0 -24 Q 12 -12 0 0")


def _staff(pen: Pen, height: float, colour: str, width: float = 4) -> None:
    pen.band(f"M 0 8 L 0 {-height}", colour, width)


def sword(pen: Pen) -> None:
    _staff(pen, 16, BROWN)
    pen.fill(symmetric("M 0 -120 L 8 -104 7 -18 0 -18"), STEEL)
    pen.line("M 0 -104 L 0 -20", width=1.1)
    pen.band("M -18 -22 Q 0 -13 18 -22", GOLD, width=5)
    pen.dot(0, -18, 4.5, RED)


def axe(pen: Pen) -> None:
    _staff(pen, 108, BROWN)
    for side in pen.both_sides():
        side.fill("M 3 -94 Q 12 -94 15 -108 Q 33 -86 15 -64 Q 12 -78 3 -78", STEEL)
    pen.band("M 0 -94 L 0 -78", GOLD, width=7)
    pen.dot(0, -112, 4.5, GOLD)


def sceptre(pen: Pen) -> None:
    _staff(pen, 80, GOLD, width=5)
    for y in (-26, -48, -70):
        pen.dot(0, y, 5.5, RED)
    pen.dot(0, -96, 20, GOLD)
    pen.dot(0, -96, 16, PAPER)
    pip(pen.at(0, -95), "H", height=23)


def orb(pen: Pen) -> None:
    _staff(pen, 62, GOLD, width=5)
    pen.dot(0, -52, 5.5, GREEN)
    pip(pen.at(0, -106), "C", height=27)
    pen.dot(0, -76, 18, BLUE)
    pen.band("M 0 -92 L 0 -74", GOLD, width=4)
    pen.band("M -16 -77 Q 0 -70 16 -77", GOLD, width=4)


def rose(pen: Pen) -> None:
    _staff(pen, 76, GREEN, width=2.5)
    pen.at(0, -28, turn=48).fill(_LEAF, GREEN)
    pen.at(0, -44, turn=-45).fill(_LEAF, GREEN)
    for scale, colour, first in ((1, RED, 0), (0.58, WINE, 36)):
        for n in range(5):
            pen.at(0, -90, scale, turn=first + 72 * n).dot(0, -12, 10, colour)
    pen.dot(0, -90, 4.5, GOLD)


def mirror(pen: Pen) -> None:
    _staff(pen, 60, GOLD, width=5)
    pen.dot(0, -52, 5.5, RED)
    frame = symmetric("M 0 -30 C 27 -24 27 24 0 30")
    pen.at(0, -86).fill(frame, GOLD)
    pen.at(0, -86, scale=0.76).fill(frame, STEEL)
    pen.line("M -7 -86 L 4 -98", PAPER, width=3)
    pen.line("M -4 -78 L 7 -90", PAPER, width=2)


def sprig(pen: Pen) -> None:
    _staff(pen, 96, BROWN, width=2.5)
    pen.at(0, -94).fill(_LEAF, GREEN)
    for side in pen.both_sides():
        for y in (-40, -64, -88):
            side.at(0, y, turn=50).fill(_LEAF, GREEN)
            side.dot(7, y + 4, 3.2, RED)


def torch(pen: Pen) -> None:
    flame = "M 0 -72 C -28 -80 -12 -100 -10 -104 L -6 -96 Q -6 -112 5 -120 C 4 -104 30 -82 0 -72"
    pen.fill(flame, RED)
    pen.fill("M 0 -73 C -14 -80 -2 -90 2 -100 C 4 -90 14 -80 0 -73", GOLD, outline=None)
    pen.fill(symmetric("M 0 -72 L 13 -72 Q 4 -56 3 8 L 0 8"), STEEL)
    pen.band("M -13 -72 L 13 -72", GOLD, width=4)
    pen.band("M -5 -46 L 5 -46", GOLD, width=3)


def spear(pen: Pen) -> None:
    _staff(pen, 84, BROWN)
    pen.fill("M 0 -76 C 16 -74 12 -56 22 -46 C 6 -46 8 -62 0 -68", RED)
    pen.fill(symmetric("M 0 -121 Q 4 -104 12 -92 L 0 -78"), STEEL)
    pen.line("M 0 -112 L 0 -80", width=1.1)
    pen.dot(0, -76, 5, GOLD)


def quill(pen: Pen) -> None:
    pen.fill("M 0 -24 C -22 -56 -14 -100 14 -118 C 12 -96 28 -60 0 -24", PAPER)
    for y in range(-90, -36, 12):
        pen.line(f"M -9 {y - 2} L 0 {y + 10} 13 {y}", RED, width=2)
    pen.band("M 0 8 Q -3 -70 5 -98", GOLD, width=1.5)


def banner(pen: Pen) -> None:
    pen.fill("M -19 -106 L 19 -106 19 -48 0 -60 -19 -48", PAPER)
    pen.band("M 0 8 L 0 -58", BROWN, width=4)
    pip(pen.at(0, -83), "D", height=32)
    pen.band("M -21 -106 L 21 -106", GOLD, width=4)
    pen.dot(0, -114, 4.5, GOLD)


def key(pen: Pen) -> None:
    pen.fill("M 0 -50 L 18 -50 18 -43 11 -43 11 -37 18 -37 18 -30 0 -30", COPPER)
    _staff(pen, 80, GOLD, width=5)
    for x, y in ((0, -105), (-11, -87), (11, -87)):
        pen.dot(x, y, 11, GOLD)
        pen.dot(x, y, 5, GREEN)
    pen.band("M -6 -68 L 6 -68", GOLD, width=4)


EMBLEMS = {
    "KS": sword,
    "KH": sceptre,
    "KD": axe,
    "KC": orb,
    "QS": torch,
    "QH": rose,
    "QD": mirror,
    "QC": sprig,
    "JS": spear,
    "JH": quill,
    "JD": banner,
    "JC": key,
}
