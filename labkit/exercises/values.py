"""Copies, compares and shows the values that go in and out of a student's function."""

import copy
import math
import operator
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from enum import Enum
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from labkit.cards.card import Card, symbol_name
from labkit.cards.pictures import Picture, is_picture, is_readable
from labkit.exercises.tables import Raises
from labkit.text import shortened
from labkit.tracing.authorship import is_student_class
from labkit.tracing.plain_errors import type_in_words
from labkit.tracing.problems import brief

_ITEMS_SHOWN = (13, 13, 3)  # Of a list, of a list inside it, and so on.
_PLURALS = {Card: "cards", list: "lists", str: "strings", int: "numbers", float: "numbers"}
_LONGEST_SHOWN = 1000
_UNCHANGING = (Card, int, float, str, Path)


def fresh(value: Any) -> Any:
    """A copy that the student may change. Cards cannot change, so they stay the same objects."""
    if type(value) is list:
        return [item if isinstance(item, Card) else fresh(item) for item in value]
    if type(value) is dict:
        return {key: fresh(item) for key, item in value.items()}
    if isinstance(value, _UNCHANGING):
        return value
    if is_picture(value):
        return value.copy()
    try:
        return copy.deepcopy(value)
    except TypeError:  # Such as an open file.
        return value


def is_number(value: object) -> bool:
    """Whether it is an ordinary number: not True or False, infinite or "nan"."""
    if isinstance(value, Integral):
        return not isinstance(value, bool)
    return isinstance(value, Real | Decimal) and math.isfinite(value)


def is_yes_or_no(value: object) -> bool:
    """Whether it is True or False, or the 1 or 0 that stands for one."""
    return (isinstance(value, int) or type(value).__module__ == "numpy") and _is_bit(value)


def _is_bit(value: Any) -> bool:
    return not getattr(value, "shape", ()) and value in (0, 1)


def are_cards(value: Any) -> bool:
    """Whether it is a list of cards."""
    return isinstance(value, list) and all(isinstance(item, Card) for item in value)


def are_same_cards(value: Any, cards: Sequence[Card]) -> bool:
    """Whether it is a list of just these cards, in any order."""
    if not are_cards(value):
        return False
    return Counter(card.rank for card in value) == Counter(card.rank for card in cards)


def same(got: Any, expected: Any) -> bool:
    """Whether the student gave the expected value, allowing for the rounding of floats."""
    if got is expected and isinstance(got, _UNCHANGING):  # Most cases end here, or at the next.
        return True
    is_list = type(got) is list and type(expected) is list and len(got) == len(expected)
    if is_list and all(map(operator.is_, got, expected)):
        return True
    if isinstance(expected, Raises) or isinstance(got, Raises):
        return type(got) is type(expected) and bool(got == expected)
    if isinstance(expected, list | tuple):
        kind = list if isinstance(expected, list) else tuple
        if not isinstance(got, kind) or len(got) != len(expected):
            return False
        return all(map(same, got, expected))
    if isinstance(expected, bool):
        return is_yes_or_no(got) and bool(got) == expected
    if is_number(expected):
        if not is_number(got):
            return False
        if isinstance(expected, int):  # However large it is, it must be exact.
            is_near = max(abs(got), abs(expected)) < 1e6 and abs(got - expected) < 1e-9
            return bool(got == expected or is_near)
        return bool(abs(got) < 1e300) and math.isclose(got, expected, abs_tol=1e-12)
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(same(got[key], expected[key]) for key in expected)
        )
    if is_picture(expected):
        return is_picture(got) and is_readable(got) and _pixels(got) == _pixels(expected)
    if got is expected:
        return True
    if is_own_object(expected):
        return _has_same_attributes(got, expected)
    if not isinstance(got, type(expected)):
        return False
    if hasattr(expected, "tolist"):  # A NumPy array's == compares item by item.
        return same(got.tolist(), expected.tolist())
    equals: Any = type(expected).__eq__
    if equals(expected, got) is NotImplemented and getattr(expected, "__dict__", None):
        return same(vars(got), vars(expected))
    return bool(got == expected or (got != got and expected != expected))  # Only "nan" does that.


def is_own_object(value: object) -> bool:
    """Whether its class is a lesson's or a student's, and keeps its attributes in the usual way."""
    kind = type(value)
    is_own = kind.__module__ == "__main__" or is_student_class(kind)
    return is_own and hasattr(value, "__dict__") and not isinstance(value, Enum | type)


def public_attributes(value: object) -> dict[str, Any]:
    """Those whose names do not start with an underscore."""
    return {name: part for name, part in vars(value).items() if not name.startswith("_")}


def _has_same_attributes(got: Any, expected: Any) -> bool:
    """The student's class is never the solution's, but it has the same name."""
    if all(kind.__name__ != type(expected).__name__ for kind in type(got).__mro__):
        return False
    for name, part in public_attributes(expected).items():
        if not (hasattr(got, name) and same(getattr(got, name), part)):
            return False
    return True


def differing_pictures(got: Any, expected: Any) -> tuple[Picture, ...]:
    """The student's picture and the right one, if a picture is all that is wrong with a result."""
    if isinstance(got, dict) and isinstance(expected, dict) and got.keys() == expected.keys():
        for key in got:
            if pictures := differing_pictures(got[key], expected[key]):
                return pictures
        return ()
    can_be_shown = is_picture(got) and is_readable(got) and got.width * got.height > 0
    if can_be_shown and is_picture(expected) and not same(got, expected):
        return got, expected
    return ()


def _pixels(image: Picture) -> tuple[tuple[int, int], bytes]:
    return image.size, image.convert("RGBA").tobytes()


def show(value: Any, depth: int = 0) -> str:
    """The value as feedback shows it, with cards as cards: "[A♠ 10♦]"."""
    if isinstance(value, Card):
        return symbol_name(value)
    if is_picture(value):
        name = value.info.get("name") or Path(getattr(value, "filename", "")).stem
        return f"<picture {name}>" if name else f"<picture, {value.width} × {value.height}>"
    if isinstance(value, Raises):
        return f"<{value.kind} is raised>"
    if is_own_object(value) and depth == 0 and not hasattr(value, "view"):
        return f"<{type(value).__name__} with {show(public_attributes(value), 1)}>"
    if isinstance(value, Path):
        return "folder"
    if isinstance(value, list) and depth < 3:
        separator = " " if all(isinstance(item, Card) for item in value) else ", "
        count = _ITEMS_SHOWN[depth]
        items = [show(item, depth + 1) for item in value[:count]]
        if len(value) > count:
            items.append(f"… {len(value)} in all")
        return "[" + shortened(separator.join(items), _LONGEST_SHOWN) + "]"
    if isinstance(value, list):
        return "[…]"
    if isinstance(value, dict) and depth < 3:
        pairs = []
        for key, item in list(value.items())[:3]:
            pairs.append(f"{show(key, 3)}: {show(item, depth + 1)}")
        if len(value) > 3:
            pairs.append("…")
        return "{" + ", ".join(pairs) + "}"
    if is_number(value) and not isinstance(value, int):
        if value % 1 != 0 or abs(value) < 1e10:
            return f"{float(value):.10g}"
        return brief(float(value))
    return brief(value)


def kind_of(value: Any) -> str:
    """Such as "a number" or "a list of cards". It is "" for what could be of any kind."""
    if value is None or isinstance(value, Raises) or (type(value) is list and not value):
        return ""
    if type(value) is list:
        first = type(value[0])
        is_uniform = all(type(item) is first for item in value)
        return f"a list of {_PLURALS[first]}" if is_uniform and first in _PLURALS else ""
    if is_number(value):
        return "a number"
    if is_picture(value):
        return "a picture"
    return type_in_words(type(value).__name__)


def show_call(name: str, args: Sequence[Any]) -> str:
    """A call as feedback shows it: "hand_value([A♠ K♦])"."""
    return f"{name}({', '.join(show(arg) for arg in args)})"
