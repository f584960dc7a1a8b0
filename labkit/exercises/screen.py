"""Reads what a player would see in a student's game."""

import re
import unicodedata
from collections import Counter
from html import unescape
from typing import Any, NamedTuple

from labkit.cards.card import VALUE_WORDS, VALUES

CLEARED = "\x1b[2K\r"  # What clear_output prints when there is no page to clear.
DISPLAYED = "<IPython.display>"  # Stands for whatever was passed to `display`.

# With no notebook running, `display` prints its argument's repr.
_DISPLAYED = re.compile(r"<IPython\.|<PIL\.|<CardSurface>|\w\((value|children|description)=")
_PICTURE = re.compile(r"(?i)<(img|svg|canvas|object|iframe)|url\(|(?<!-)content\s*:")
_MAY_HIDE_TEXT = re.compile(
    r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|(opacity|font-size)\s*:\s*0(?!\.)|blur\(|"
    r"(?<!-)color\s*:\s*(transparent|rgba)|<details|<[^<>]*\shidden[\s=>]|position\s*:\s*absolute|"
    r"(color|background)\s*:\s*(?P<colour>[#\w]+)[^<>{}]*(color|background)\s*:\s*(?P=colour)\b"
)
_TAG = re.compile(r"(?is)<style.*?</style>|<!--.*?-->|</?[a-z][^<>]*>")
_VALUE_NAMES = {
    name: value
    for value, (letter, word) in enumerate(zip(VALUES.lower(), VALUE_WORDS, strict=True), start=2)
    for name in (word, letter, *(letter + suit for suit in "cdhs"))
}


class Screen(NamedTuple):
    """The text on show. With `has_more`, there is also something that cannot be read."""

    text: str
    has_more: bool

    def values(self) -> Counter[int]:
        """Every number and card value in it: TD, 10♦ and "ten of diamonds" each give 10."""
        text = re.sub("[🂡-🃞]", lambda card: f" {unicodedata.name(card[0], '')} ", self.text)
        words = re.findall(r"\d{1,9}|[a-z]+", text.lower())
        return Counter(int(w) if w.isdigit() else _VALUE_NAMES.get(w, 0) for w in words)


def read_screen(shown: list[Any], printed_into: dict[Any, str]) -> Screen:
    """What these widgets show, given what has been printed into each Output."""
    from ipywidgets import HTML, Box, Button, HTMLMath, Output

    from labkit.views.surface import CardSurface

    texts, pages, has_more = [], [], False
    for widget in shown:
        if isinstance(widget, CardSurface):
            texts += [widget.message, *map(" ".join, widget.shown_rows)]
        elif isinstance(widget, HTML | HTMLMath):
            pages += [widget.description, widget.value]
        elif isinstance(widget, Output):
            # A clear may be waiting for the next print, so the last text counts as still there.
            prints = list(filter(str.strip, printed_into.get(widget, "").split(CLEARED)))[-1:]
            added = [each.get("text", DISPLAYED) for each in widget.outputs]
            text = re.sub(r"\x1b\[[\d;]*m", " ", " ".join(prints + added))  # Colour codes.
            if _DISPLAYED.search(text):
                has_more = True
            else:
                texts.append(text)
        elif isinstance(widget, Button):
            texts += [widget.description, widget.icon]
        elif hasattr(widget, "description"):
            texts += [str(getattr(widget, n, "")) for n in ("description", "value", "options")]
        elif not isinstance(widget, Box):
            has_more = True
    page = " ".join(pages)
    if _MAY_HIDE_TEXT.search(page):
        return Screen("\n".join(texts), has_more=True)
    texts.append(unescape(_TAG.sub(" ", page)))
    return Screen("\n".join(texts), has_more or bool(_PICTURE.search(page)))
