"""Reads what a player would see in a student's game, as plain data."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from html import unescape
from typing import Any, NamedTuple

from labkit.cards.card import CARDS, VALUE_WORDS, VALUES, Card

CLEARED = "\x1b[2K\r"  # What clear_output prints when there is no page to clear.
DISPLAYED = "<IPython.display>"  # Stands for whatever was passed to `display`.
_MOST_SCREENS = 4
_MOST_PARTS = 60

# With no notebook running, `display` prints its argument's repr.
_DISPLAYED = re.compile(r"<IPython\.|<PIL\.|<CardSurface>|\w\((value|children|description)=")
_PICTURE = re.compile(r"(?i)<(img|svg|canvas|object|iframe)|url\(|(?<!-)content\s*:")
_MAY_HIDE_TEXT = re.compile(
    r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|(opacity|font-size)\s*:\s*0(?!\.)|blur\(|"
    r"(?<!-)color\s*:\s*(transparent|rgba)|<details|<[^<>]*\shidden[\s=>]|position\s*:\s*absolute|"
    r"(color|background)\s*:\s*(?P<colour>[#\w]+)[^<>{}]*(color|background)\s*:\s*(?P=colour)\b"
)
_LINE_END = re.compile(r"(?i)<br\b[^<>]*>|</(p|div|h\d|li|tr)>")
_TAG = re.compile(r"(?is)<style.*?</style>|<!--.*?-->|</?[a-z][^<>]*>")
_CARDS_BY_NAME = {str(card): card for card in CARDS}
_VALUE_NAMES = {
    name: value
    for value, (letter, word) in enumerate(zip(VALUES.lower(), VALUE_WORDS, strict=True), start=2)
    for name in (word, letter, *(letter + suit for suit in "cdhs"))
}


class ScreenPart(NamedTuple):
    """One thing on show. The `text` of a row is the names of its cards, such as "9H back"."""

    kind: str  # "row" or "message" of a CardSurface, "text", "button", "box" or "unread".
    label: str = ""
    text: str = ""
    note: str = ""
    is_enabled: bool = True

    def face_up(self) -> list[Card]:
        """The cards of a row that a player can read."""
        return [_CARDS_BY_NAME[name] for name in self.text.split() if name in _CARDS_BY_NAME]


class Screen(NamedTuple):
    """What is on show, from top to bottom, and what the latest move printed outside the view."""

    parts: tuple[ScreenPart, ...] = ()
    printed: str = ""

    @property
    def has_more(self) -> bool:
        """Whether there is also something that cannot be read."""
        return bool(self.of_kind("unread"))

    def of_kind(self, *kinds: str) -> list[ScreenPart]:
        """The parts of these kinds."""
        return [part for part in self.parts if part.kind in kinds]

    def face_up(self) -> list[Card]:
        """The cards that a player can read, in all the rows."""
        return [card for row in self.of_kind("row") for card in row.face_up()]

    def words(self) -> str:
        """All that is written, apart from the cards in rows."""
        lines = [f"{row.label} {row.note}" for row in self.of_kind("row")]
        for part in self.of_kind("message", "text", "button", "box"):
            lines.append(f"{part.label} {part.text} {part.note}")
        return "\n".join(lines)

    def values(self) -> Counter[int]:
        """Every number and card value in it: TD, 10♦ and "ten of diamonds" each give 10."""
        text = re.sub("[🂡-🃞]", lambda card: f" {unicodedata.name(card[0], '')} ", self.words())
        words = re.findall(r"\d{1,9}|[a-z]+", text.lower())
        values = Counter(int(w) if w.isdigit() else _VALUE_NAMES.get(w, 0) for w in words)
        values.update(card.value for card in self.face_up())
        return values


Screens = tuple[tuple[str, Screen], ...]  # Each under its caption.


def screens_from(data: Any, clean: Callable[[str], str] = str) -> Screens:
    """Screens from their JSON, which may hold anything. Each text goes through `clean`."""
    screens = []
    for caption, (parts, printed) in data[:_MOST_SCREENS]:
        kept = []
        for kind, label, text, note, is_enabled in parts[:_MOST_PARTS]:
            kept.append(
                ScreenPart(clean(kind), clean(label), clean(text), clean(note), bool(is_enabled))
            )
        screens.append((clean(caption), Screen(tuple(kept), clean(printed))))
    return tuple(screens)


def row_of(label: str, cards: list[Card], face_down: int = 0) -> ScreenPart:
    """A row of cards, of which the last `face_down` are hidden."""
    names = [str(card) for card in cards[: len(cards) - face_down]]
    return ScreenPart("row", label, " ".join(names + ["back"] * face_down))


def read_parts(shown: list[Any], printed_into: dict[Any, str]) -> tuple[ScreenPart, ...]:
    """What these widgets show, given what has been printed into each Output."""
    from ipywidgets import HTML, Box, Button, HTMLMath, Label, Output

    from labkit.views.surface import CardSurface

    # The style in one widget can hide the text of another.
    all_html = " ".join(widget.value for widget in shown if isinstance(widget, (HTML, HTMLMath)))
    may_hide_text = bool(_MAY_HIDE_TEXT.search(all_html))
    parts = []
    for widget in shown:
        if isinstance(widget, Button):
            parts.append(
                ScreenPart("button", widget.description, "", widget.icon, not widget.disabled)
            )
        elif isinstance(widget, CardSurface):
            for label, note, names in widget.shown_rows:
                parts.append(ScreenPart("row", label, names, note))
            parts.append(ScreenPart("message", text=widget.message))
        elif isinstance(widget, HTML | HTMLMath):
            parts += _html_parts(f"{widget.description} {widget.value}", may_hide_text)
        elif isinstance(widget, Label):
            parts.append(ScreenPart("text", widget.description, widget.value))
        elif isinstance(widget, Output):
            parts.append(_output_part(widget, printed_into.get(widget, "")))
        elif hasattr(widget, "description"):
            value = str(getattr(widget, "value", ""))
            options = str(getattr(widget, "options", ""))
            is_enabled = not getattr(widget, "disabled", False)
            parts.append(ScreenPart("box", str(widget.description), value, options, is_enabled))
        elif not isinstance(widget, Box):
            parts.append(ScreenPart("unread", type(widget).__name__))
    return tuple(parts)


def _html_parts(html: str, may_hide_text: bool) -> list[ScreenPart]:
    lines = []
    for line in _TAG.sub(" ", _LINE_END.sub("\0", html)).split("\0"):
        if line.strip():
            lines.append(" ".join(unescape(line).split()))
    text = "\n".join(lines)
    if may_hide_text:
        return [ScreenPart("unread", "HTML, whose style may hide some of this", text)]
    if _PICTURE.search(html):
        return [ScreenPart("text", text=text), ScreenPart("unread", "a picture")]
    return [ScreenPart("text", text=text)]


def _output_part(output: Any, printed: str) -> ScreenPart:
    # A clear may be waiting for the next print, so the last text counts as still there.
    prints = [text for text in printed.split(CLEARED) if text.strip()]
    added = [each.get("text", DISPLAYED) for each in output.outputs]
    text = re.sub(r"\x1b\[[\d;]*m", " ", " ".join(prints[-1:] + added))  # Colour codes.
    if _DISPLAYED.search(text):
        return ScreenPart("unread", "what was passed to display")
    return ScreenPart("text", text=text)
