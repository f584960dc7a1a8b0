"""A whole card. Everything is measured in pixels from the card's centre."""

from PIL import Image, ImageDraw

from labkit.cards.drawing.back import draw_back
from labkit.cards.drawing.courts import draw_court
from labkit.cards.drawing.inks import CREAM, EDGE, GOLD, PAPER
from labkit.cards.drawing.pen import Pen
from labkit.cards.drawing.symbols import SUIT_INKS, index, pip

WIDTH, HEIGHT = 250, 350
CORNER_RADIUS = 16
# Pillow draws jagged edges, so we draw this many times too large, and then shrink.
ZOOM = 4

_SIDE, _END = 43, 114
_FOUR = [(-_SIDE, -_END), (-_SIDE, _END), (_SIDE, -_END), (_SIDE, _END)]
_SIX = [*_FOUR, (-_SIDE, 0), (_SIDE, 0)]
_EIGHT = _FOUR + [(x, y // 3) for x, y in _FOUR]
PIP_PLACES = {
    "2": [(0, -_END), (0, _END)],
    "3": [(0, -_END), (0, 0), (0, _END)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -57)],
    "8": [*_SIX, (0, -57), (0, 57)],
    "9": [*_EIGHT, (0, 0)],
    "T": [*_EIGHT, (0, -76), (0, 76)],
}


def draw(name: str) -> Image.Image:
    """The picture for "2C" … "AS" or "back"."""
    sheet = Image.new("RGB", (WIDTH * ZOOM, HEIGHT * ZOOM), EDGE)
    _round_card(sheet, PAPER, inset=2)
    pen = Pen(sheet, unit=ZOOM).at(WIDTH / 2, HEIGHT / 2)
    if name == "back":
        draw_back(pen)
    else:
        _draw_face(pen, value=name[0], suit=name[1])
    outline = Image.new("L", sheet.size)
    _round_card(outline, "white", inset=0)
    card = sheet.reduce(ZOOM)
    card.putalpha(outline.reduce(ZOOM))
    return card


def _round_card(sheet: Image.Image, colour: str, inset: int) -> None:
    gap = inset * ZOOM
    box = (gap, gap, sheet.width - gap - 1, sheet.height - gap - 1)
    ImageDraw.Draw(sheet).rounded_rectangle(box, CORNER_RADIUS * ZOOM - gap, fill=colour)


def _draw_face(pen: Pen, value: str, suit: str) -> None:
    if value == "A":
        _draw_ace(pen, suit)
    elif value in PIP_PLACES:
        height = 49 if value in "9T" else 54
        for x, y in PIP_PLACES[value]:
            turn = 180 if y > 0 else 0
            pip(pen.at(x, y, turn=turn), suit, height)
    else:
        draw_court(pen, value, suit)
    for end in pen.both_ends():
        index(end.at(-96, -157), value, suit)


def _draw_ace(pen: Pen, suit: str) -> None:
    if suit != "S":
        pip(pen, suit, height=112)
        return
    # By tradition the ace of spades is the grand one.
    pip(pen, suit, height=176)
    for side in pen.both_sides():
        side.line("M 0 -71 C 24 -36 68 -14 68 21 C 68 54 24 60 9 25", GOLD, width=2.4)
        side.line("M 0 18 C 10 -16 50 -8 50 20 C 50 40 25 40 25 24 C 25 14 38 14 38 22", GOLD, 2.4)
        side.fill("M 5 -10 Q 8 -28 25 -25 Q 21 -11 5 -10", GOLD, outline=None)
    pip(pen.at(0, -34), "D", height=28, colour=CREAM)
    pen.dot(0, 34, 3, GOLD, outline=SUIT_INKS[suit])
