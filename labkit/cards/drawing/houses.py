"""What the jack, queen and king of one suit have in common."""

from dataclasses import dataclass

from labkit.cards.drawing.inks import BLUE, BROWN, COPPER, GOLD, GREEN, NAVY, RED, STEEL, WINE


@dataclass(frozen=True)
class House:
    """Two colours to wear, the right halves of a crown and the king's beard, and the jack's cap."""

    suit: str
    first: str
    second: str
    hair: str
    faces_left: bool
    crown: str
    beard: str
    cap: str


HOUSES = {
    "C": House(
        suit="C",
        first=GREEN,
        second=NAVY,
        hair=BROWN,
        faces_left=False,
        crown="M 0 -31 Q 13 -24 9 -13 Q 17 -14 20 -27 Q 27 -20 24 -12 Q 32 -14 36 -25 L 28 0",
        beard="M 0 15 Q 20 14 25 0 C 33 24 26 46 13 52 Q 4 48 0 41",
        cap="M -29 -22 Q -22 -50 -4 -56 Q 16 -46 48 -24 Q 30 -20 20 -24",
    ),
    "D": House(
        suit="D",
        first=RED,
        second=BLUE,
        hair=COPPER,
        faces_left=True,
        crown="M 0 -32 L 9 -14 18 -29 24 -13 36 -26 28 0",
        beard="M 0 15 Q 20 14 25 0 C 30 24 16 42 0 55",
        cap="M -27 -22 L -32 -48 Q 2 -60 36 -49 L 27 -23",
    ),
    "H": House(
        suit="H",
        first=RED,
        second=WINE,
        hair=GOLD,
        faces_left=False,
        crown="M 0 -31 C 3 -10 16 -10 19 -28 C 20 -10 30 -12 36 -24 L 28 0",
        beard="M 0 15 Q 20 14 25 0 C 34 26 22 47 0 47",
        cap="M -28 -22 C -44 -48 0 -60 30 -48 C 52 -40 44 -24 27 -23",
    ),
    "S": House(
        suit="S",
        first=NAVY,
        second=BLUE,
        hair=STEEL,
        faces_left=True,
        crown="M 0 -32 L 6 -24 6 -14 14 -14 14 -22 19 -29 23 -21 22 -13 28 -13 35 -26 28 0",
        beard="M 0 15 Q 20 14 25 0 Q 31 24 22 50 Q 12 54 0 54",
        cap="M -29 -22 C -30 -44 -12 -50 0 -57 C 12 -50 30 -44 29 -23",
    ),
}
