"""Turns the student's values into plain data that a page can draw. None of that code runs."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import PurePath
from types import ModuleType, SimpleNamespace
from typing import Any, Literal, NamedTuple

from labkit.cards.card import Card, parse_cards, symbol_name
from labkit.cards.deck import Deck
from labkit.cards.pictures import Picture, is_picture
from labkit.cards.png import data_url
from labkit.text import shortened
from labkit.tracing.authorship import is_student_class
from labkit.tracing.problems import brief

_ALL_SHOWN = 54  # A deck is shown whole, and a shoe is not.
_FIRST_SHOWN = 10
_DEEPEST = 4
_MOST_BOXES = 100  # Lists and objects, in one drawing.
_LONGEST_IN_WORDS = 120
_PICTURE_BOX = (200, 70)
_WIDGET_PARTS = ("description", "value", "message", "disabled")
_BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", Deck: "[]"}


class Drawn(NamedTuple):
    """A value at one moment. `parts` has a label and a drawing for each item or attribute."""

    kind: Literal["text", "card", "picture", "items", "pairs", "same"]
    text: str  # For items, their brackets. For pairs, the name of the type.
    parts: tuple[tuple[str, "Drawn"], ...] = ()
    note: str = ""  # What is left out, or a picture's pixels.

    def in_words(self) -> str:
        """The value in a sentence."""
        if self.kind == "card":
            return symbol_name(parse_cards(self.text)[0])
        if self.kind == "items":
            words = [part.in_words() for _, part in self.parts[:_FIRST_SHOWN]]
            if self.note or len(self.parts) > _FIRST_SHOWN:
                words.append("…")
            return self.text[0] + shortened(", ".join(words), _LONGEST_IN_WORDS) + self.text[1]
        if self.kind == "pairs":
            return f"<{self.text}>"
        return self.text


class Drawing:
    """Draws the variables of one moment. A list or an object is drawn under its first name."""

    def __init__(self) -> None:
        self._first_names: dict[int, tuple[str, int]] = {}
        self._calls_drawn = 0
        self._boxes_drawn = 0

    def variables(self, variables: Mapping[str, object]) -> dict[str, Drawn]:
        """The variables of one call. The newest call must come first."""
        self._calls_drawn += 1
        return {name: self.value(value, name) for name, value in variables.items()}

    def value(self, value: Any, name: str = "", depth: int = 0) -> Drawn:
        """One value, which the student's code reaches as `name`."""
        if isinstance(value, Card):
            return Drawn("card", Card.__repr__(value))
        if is_picture(value):
            return _picture(value)
        is_items = type(value) in _BRACKETS
        if not (is_items or isinstance(value, dict) or _has_attributes(value)):
            return Drawn("text", _as_text(value))
        if same := self._drawn_before(value, name):
            return same
        self._boxes_drawn += 1
        if depth == _DEEPEST or self._boxes_drawn > _MOST_BOXES:
            return Drawn("text", "…")
        if is_items:
            return self._items(value, name, depth)
        return self._pairs(value, name, depth)

    def _drawn_before(self, value: object, name: str) -> Drawn | None:
        if isinstance(value, tuple | frozenset) or not name:
            return None  # What cannot change may as well be a copy.
        if id(value) not in self._first_names:
            self._first_names[id(value)] = name, self._calls_drawn
            return None
        first, call = self._first_names[id(value)]
        place = "" if call == self._calls_drawn else " above"
        return Drawn("same", f"the same {type(value).__name__} as {first}{place}")

    def _items(self, items: Collection[object], name: str, depth: int) -> Drawn:
        count, note = _how_many(items)
        parts = []
        for place, item in enumerate(islice(items, count)):
            label = "" if isinstance(items, set | frozenset) else str(place)
            parts.append((label, self.value(item, name and f"{name}[{place}]", depth + 1)))
        return Drawn("items", _BRACKETS[type(items)], tuple(parts), note)

    def _pairs(self, owner: Any, name: str, depth: int) -> Drawn:
        pairs = owner if isinstance(owner, dict) else _attributes(owner)
        count, note = _how_many(pairs)
        parts = []
        for key, item in islice(pairs.items(), count):
            label, path = key, f"{name}.{key}"
            if pairs is owner:
                label = Drawing().value(key).in_words()
                path = f"{name}[{label}]"
            parts.append((label, self.value(item, name and path, depth + 1)))
        return Drawn("pairs", type(owner).__name__, tuple(parts), note)


def in_words(value: object) -> str:
    """Any value, for a sentence."""
    return Drawing().value(value).in_words()


def is_data(value: object) -> bool:
    """False for a function, a class or a module."""
    return not (callable(value) or isinstance(value, ModuleType))


def _how_many(things: Collection[object]) -> tuple[int, str]:
    if len(things) <= _ALL_SHOWN:
        return len(things), ""
    return _FIRST_SHOWN, f"… {len(things):,} in all"


def _is_widget(value: object) -> bool:
    return hasattr(type(value), "_view_name")


def _has_attributes(value: object) -> bool:
    if value is None or isinstance(value, int | float | str):
        return False
    if isinstance(value, SimpleNamespace) or _is_widget(value):
        return True
    kind = type(value)
    return kind.__dictoffset__ != 0 and (kind.__module__ == "__main__" or is_student_class(kind))


def _attributes(owner: Any) -> dict[str, object]:
    if not _is_widget(owner):
        return dict(vars(owner))
    attributes = {}
    for name in _WIDGET_PARTS:
        value = getattr(owner, name, "")
        if value != "" and not (name == "disabled" and value is False):
            attributes[name] = value
    return attributes


def _as_text(value: object) -> str:
    if isinstance(value, PurePath):
        return f"<path …/{value.name}>" if value.suffix else "<folder>"
    if isinstance(value, range):
        return repr(value)
    if callable(value) and hasattr(value, "__name__"):
        return f"<function {value.__name__}>"
    return brief(value)


def _picture(picture: Picture) -> Drawn:
    text = f"<picture, {picture.width} × {picture.height}>"
    # Reading the pixels of a file that is still unread would hide the fault of closing it too soon.
    pixels = vars(picture).get("_im", vars(picture).get("im"))
    is_read = type(pixels).__name__ == "ImagingCore" and not getattr(picture, "tile", None)
    if not is_read or 0 in picture.size:
        return Drawn("text", text)
    url = _url_of(picture.size, picture.convert("RGBA").tobytes())
    return Drawn("picture", text, note=url)


@lru_cache(maxsize=8)
def _url_of(size: tuple[int, int], pixels: bytes) -> str:
    from PIL import Image

    return data_url(Image.frombytes("RGBA", size, pixels), _PICTURE_BOX)
