"""The heads of the court cards, measured from between the eyes."""

from labkit.cards.drawing.houses import House
from labkit.cards.drawing.inks import BLUSH, GOLD, NAVY, PAPER, RED, SKIN
from labkit.cards.drawing.pen import Pen, points, symmetric

_FACE = "M -23 -24 L 24 -24 Q 27 0 23 13 C 19 27 10 33 3 33 C -8 33 -23 22 -24 4"
_NECK = symmetric("M 0 20 L 11 20 Q 10 36 22 41 Q 16 56 0 57")


def king(pen: Pen, house: House) -> None:
    for side in pen.both_sides():
        side.fill("M 0 -24 L 28 -24 C 38 -6 33 10 41 22 C 46 38 22 42 0 30", house.hair)
        side.line("M 29 -14 C 33 0 28 12 35 24 C 37 32 27 33 28 26", width=1.1)
    _face(pen)
    chin = pen.at(1, 0)
    chin.fill(symmetric(house.beard), house.hair)
    with chin.inside(symmetric(house.beard)) as beard:
        for side in beard.both_sides():
            for x in (4, 12, 20):
                side.line(f"M {x} {34 - x // 2} Q {x + 2} 38 {x * 0.6} 54", width=1.1)
    mouth = pen.at(3, 0)
    mouth.fill(symmetric("M 0 19 L 7 20 Q 5 26 0 26"), RED)
    for side in mouth.both_sides():
        side.fill("M 0 14 C 8 10 12 20 21 15 C 18 26 5 23 0 18", house.hair)
    pen.fill(symmetric("M 0 -48 C 20 -48 30 -42 27 -22 L 0 -22"), house.first)
    _crown(pen.at(0, -24), house)


def queen(pen: Pen, house: House) -> None:
    for side in pen.both_sides():
        side.fill("M 0 50 L 22 48 Q 48 36 54 6 Q 36 0 0 14", PAPER)
        for x, y in ((50, 20), (44, 31), (35, 40)):
            side.line(f"M 12 40 L {x} {y}", width=1)
        side.fill("M 0 -33 C 34 -33 34 -8 35 4 C 42 22 28 26 32 42 C 16 46 8 34 0 30", house.hair)
        side.line("M 29 -6 C 28 8 35 14 28 24 Q 22 32 25 38", width=1.1)
    pen.fill(_NECK, SKIN)
    for bead in points("M -14 37 Q 0 57 14 37")[::2]:
        pen.at(bead.real, bead.imag, scale=0.6).dot(0, 0, 3.6, PAPER)
    pen.dot(0, 52, 3.6, house.first)
    _face(pen.at(0, 0, scale=0.94), lashes=True)
    pen.at(3, 19).fill(symmetric("M 0 -1 Q 3 -4 7.5 0 Q 4 5.5 0 5"), RED, outline=None)
    pen.line("M -4 19 Q 3 21 10 19", width=0.9)
    for side in pen.both_sides():
        side.fill("M 0 -30 Q 30 -32 28 6 Q 22 -16 0 -21", house.hair)
        side.dot(25, 12, 2.8, PAPER)
    _crown(pen.at(0, -28, scale=0.82), house)


def jack(pen: Pen, house: House) -> None:
    for side in pen.both_sides():
        side.fill("M 0 -24 L 28 -24 Q 35 -4 33 12 C 43 24 28 36 18 26 L 0 26", house.hair)
        side.line("M 29 -10 L 28 14 C 35 20 30 27 26 23", width=1.1)
    pen.fill(_NECK, SKIN)
    for side in pen.both_sides():
        side.fill("M 0 43 L 13 30 31 38 Q 26 52 13 58", PAPER)
    pen.dot(0, 45, 4, GOLD)
    _face(pen)
    pen.line("M -4 20 Q 3 24.5 11 19", RED, width=2.4)
    pen.fill("M -26 -24 L 26 -24 26 -8 Q 20 -14 17 -19 Q -4 -10 -18 -16 L -26 -2", house.hair)
    # The feather always leans away from what the jack holds.
    _cap(pen.at(0, 0, flip=house.faces_left), house)


def _face(pen: Pen, lashes: bool = False) -> None:
    """A face that is turned a little to the right."""
    pen.fill(_FACE, SKIN)
    pen.dot(-13, 11, 5, BLUSH, outline=None)
    pen.dot(17.5, 10, 3.8, BLUSH, outline=None)
    eyelid = "M -6 1 Q 0 -6 7 0"
    brow_width = 1.8
    if lashes:
        eyelid += " L 9 -2"
        brow_width = 1.1
    left_eye = pen.at(-9, -2, flip=True)
    right_eye = pen.at(14, -2, scale=0.92)
    for eye, glance in ((left_eye, -1), (right_eye, 1)):
        eye.fill("M -6 1 Q 0 -6 7 0 Q 0 5 -6 1", PAPER, outline=None)
        eye.dot(glance, -0.3, 2.9, NAVY, outline=None)
        eye.line(eyelid, width=1.7)
        eye.line("M -6 -7 Q 1 -11 8 -6.5", width=brow_width)
    pen.line("M 4 -3 Q 5 5 8.5 10 Q 6 13 1 12", width=1.3)


def _crown(pen: Pen, house: House) -> None:
    pen.fill(symmetric(house.crown), GOLD)
    pen.dot(0, -32, 3.2, PAPER)
    for side in pen.both_sides():
        side.dot(19, -29, 2.8, PAPER)
        side.dot(36, -26, 2.8, PAPER)
    pen.band("M -27 1 Q 0 -5 27 1", house.second, width=7)
    for x, y in ((-22, 0), (-11, -1.5), (0, -2), (11, -1.5), (22, 0)):
        pen.dot(x, y, 2, PAPER, outline=None)
    pen.fill(symmetric("M 0 -21 L 3.5 -15 0 -9"), RED, outline=None)


def _cap(pen: Pen, house: House) -> None:
    pen.fill(house.cap, house.first)
    pen.fill(
        "M -18 -27 C -22 -56 -44 -60 -59 -44 Q -50 -46 -47 -42 C -44 -30 -30 -26 -18 -27", PAPER
    )
    pen.line("M -18 -27 Q -32 -48 -50 -48", width=1.1)
    pen.band("M -28 -21 Q 0 -30 28 -23", GOLD, width=6)
    pen.dot(-19, -25, 5.5, house.second)
    pen.dot(-19, -25, 2, PAPER, outline=None)


HEADS = {"J": jack, "Q": queen, "K": king}
