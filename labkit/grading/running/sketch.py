"""Draws a widget with Pillow, where there is no browser. Sizes and styles are only approximate."""

import re
from contextlib import suppress
from functools import cache
from html import unescape
from io import BytesIO
from textwrap import wrap
from typing import Any

import ipywidgets as widgets
from PIL import Image, ImageColor, ImageDraw, ImageFont

from labkit.cards.pictures import Picture, shared_picture
from labkit.exercises.screen import read_screen
from labkit.exercises.widget_driver import shown_widgets
from labkit.views.surface import CardSurface

WIDTH, TALLEST, GAP = 440, 800, 6
CARD_SIZE = (55, 77)
MOST_PARTS, MOST_LINES = 60, 16  # Of one box or row, and of one text.
INK, FAINT, CLOTH, GOLD = "#1f2328", "#8a939c", "#14573a", "#ffd977"
BUTTON_COLOURS = {
    "primary": "#1976d2",
    "success": "#388e3c",
    "info": "#0097a7",
    "warning": "#f57c00",
    "danger": "#d32f2f",
}

_LINE_END = re.compile(r"(?i)<br\b[^<>]*>|</(p|div|h\d|li|tr)>")
_TAG = re.compile(r"(?is)<style.*?</style>|<!--.*?-->|</?[a-z][^<>]*>")


def sketch(view: Any, printed_into: dict[Any, str], caption: str) -> Picture:
    """The view on white, under a caption. `printed_into` has the text of each Output."""
    shown = set(shown_widgets(view))

    def draw(widget: Any, room: int) -> Picture:
        if not isinstance(widget, widgets.Box):
            return _leaf(widget, room, printed_into)
        children = [child for child in widget.children if child in shown][:MOST_PARTS]
        flow = widget.layout.flex_flow or ""
        is_column = isinstance(widget, widgets.VBox | widgets.Accordion | widgets.Tab)
        if "column" in flow or (is_column and "row" not in flow):
            parts = [draw(child, room) for child in children]
            return _column(parts, widget.layout.align_items == "center")
        # A surface is as wide as it may be, so it must leave room for what is beside it.
        tables = [any(isinstance(w, CardSurface) for w in shown_widgets(each)) for each in children]
        share = max(150, room // max(1, sum(tables) + (not all(tables))) - GAP)
        parts = [draw(c, share if t else room) for c, t in zip(children, tables, strict=True)]
        row = _row(parts, room)
        is_centred = widget.layout.justify_content == "center"
        return _column([row], True, room) if is_centred else row

    parts = [_text(caption, WIDTH, "#59636e"), *([draw(view, WIDTH)] if view in shown else [])]
    return _framed(_column(parts, width=WIDTH), "white", 8, 8, radius=0).convert("RGB")


def _leaf(widget: Any, room: int, printed_into: dict[Any, str]) -> Picture:
    label, value = getattr(widget, "description", ""), getattr(widget, "value", "")
    if isinstance(widget, CardSurface):
        return _surface(widget, room)
    if isinstance(widget, widgets.Button | widgets.ToggleButton):
        return _button(widget, room)
    if isinstance(widget, widgets.HTML | widgets.HTMLMath):
        lines = _TAG.sub(" ", _LINE_END.sub("\0", f"{label} {value}"[:20_000])).split("\0")
        text = "\n".join(" ".join(unescape(line).split()) for line in lines if line.strip())
        return _text(text + " [picture]" * len(re.findall("(?i)<(img|svg)", value)), room)
    if isinstance(widget, widgets.Label):
        return _text(f"{label} {value}".strip(), room)
    if isinstance(widget, widgets.Output):
        screen = read_screen([widget], printed_into)
        return _text(screen.text.strip() + " [displayed output]" * screen.has_more, room)
    if isinstance(widget, widgets.Image):
        with suppress(Exception), Image.open(BytesIO(widget.value)) as file:
            file.thumbnail((room, 110))
            return file.convert("RGBA")
    if isinstance(widget, widgets.Image) or not widget.has_trait("value"):
        return _text(f"[{type(widget).__name__}]", room, FAINT)
    ink = FAINT if getattr(widget, "disabled", False) else INK
    content = _column([_text(str(getattr(widget, "label", value)), room - 16, ink)], width=50)
    return _row([_text(label, room, ink), _framed(content, "white", 8, 5, outline=ink)], room)


def _button(button: Any, room: int) -> Picture:
    colour = BUTTON_COLOURS.get(button.button_style, "#e6e9e7")
    with suppress(ValueError):  # Pillow does not know every colour that a browser does.
        own = getattr(button.style, "button_color", None) or colour
        colour = "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(own))
    ink = INK if Image.new("L", (1, 1), colour).tobytes()[0] > 150 else "white"
    picture = _framed(_text(button.description or " ", room - 28, ink), colour, 14, 6, FAINT)
    if button.disabled:
        picture.putalpha(picture.getchannel("A").point(lambda alpha: alpha * 0.4))
    return picture


def _surface(surface: Any, room: int) -> Picture:
    inside, parts = room - 20, []
    for label, note, names in surface.shown_rows[:MOST_PARTS]:
        heading = f"{label} ({note})" if note else label
        cards = [_card(name, surface.pictures) for name in names.split()[:MOST_PARTS]]
        parts += [_text(heading, inside, "white"), _row(cards, inside)]
    parts.append(_text(surface.message, inside, GOLD))
    return _framed(_column(parts, True, inside), CLOTH, 10, 10)


@cache
def _card(name: str, as_picture: bool) -> Picture:
    if name == "empty":
        return _blank(*CARD_SIZE)
    if as_picture or name == "back":
        return shared_picture(name).resize(CARD_SIZE)
    return _framed(_text(name, WIDTH), "white", 12, 29)


@cache
def _font() -> tuple[Any, dict[int, int]]:
    """A font, and letters to put for any suit signs that it lacks."""
    for name in "DejaVuSans.ttf", "arial.ttf", "Arial.ttf":
        with suppress(OSError):
            return ImageFont.truetype(name, 14), {}
    return ImageFont.load_default(14), str.maketrans("♣♦♥♠", "CDHS")


def _text(text: str, room: int, ink: str = INK) -> Picture:
    font, letters = _font()
    paragraphs = text[:2000].translate(letters).splitlines()
    lines = [line for each in paragraphs for line in wrap(each, max(1, room // 8)) or [""]]
    lines = lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], "..."]
    picture = _blank(int(max(map(font.getlength, lines), default=0)) + 1, 18 * len(lines))
    for number, line in enumerate(lines):
        ImageDraw.Draw(picture).text((0, 18 * number), line, ink, font)
    return picture


def _column(parts: list[Picture], is_centred: bool = False, width: int = 0) -> Picture:
    parts = [part for part in parts if part.height]
    width = min(WIDTH, max([width, *(part.width for part in parts)]))
    picture, top = _blank(width, min(TALLEST, sum(p.height + GAP for p in parts) - GAP)), 0
    for part in parts:
        picture.paste(part, ((width - part.width) // 2 * is_centred, top))
        top += part.height + GAP
    return picture


def _row(parts: list[Picture], room: int) -> Picture:
    """The parts side by side, going on to another line when there is no more room."""
    parts = [part for part in parts if part.height]
    lefts: list[int] = []
    right = -GAP
    for part in parts:
        if lefts and right + GAP + part.width > room:
            break
        lefts.append(right + GAP)
        right += GAP + part.width
    line = _blank(right, max((part.height for part in parts[: len(lefts)]), default=0))
    for left, part in zip(lefts, parts, strict=False):
        line.paste(part, (left, (line.height - part.height) // 2))
    return _column([line, _row(rest, room)]) if (rest := parts[len(lefts) :]) else line


def _framed(
    content: Picture, fill: str, side: int, top: int, outline: str | None = None, radius: int = 6
) -> Picture:
    picture = _blank(content.width + 2 * side, content.height + 2 * top)
    corners = (0, 0, picture.width - 1, picture.height - 1)
    ImageDraw.Draw(picture).rounded_rectangle(corners, radius, fill, outline)
    picture.alpha_composite(content, (side, top))
    return picture


def _blank(width: int, height: int) -> Picture:
    return Image.new("RGBA", (max(0, width), max(0, height)))
