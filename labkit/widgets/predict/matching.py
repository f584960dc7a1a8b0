"""Whether what a student has typed or chosen is the result."""

import math
import re
from collections.abc import Sequence
from typing import Any

from labkit.cards.card import Card, parse_cards
from labkit.errors import BadValue
from labkit.exercises.values import is_number, same

_WORD_OR_BRACKET = re.compile(r"[\[\]()]|[^\s,;\[\]()'\"“”‘’]+")


def is_typed(text: str, result: Any) -> bool:
    """Whether the text says the result. Quotes, commas and the outer brackets may be left out."""
    if is_number(result):
        return math.isclose(_number(text), result, abs_tol=1e-9)
    if isinstance(result, Card):
        return parse_cards(text) == [result]
    wanted = _words(repr(result))
    if isinstance(result, list | tuple) and _words(text) == wanted[1:-1]:
        return True
    return _words(text) == wanted


def is_chosen(choice: Any, choices: Sequence[Any], result: Any) -> bool:
    """Whether it is the result. Among numbers, the nearest counts."""
    if is_number(result) and all(map(is_number, choices)):
        return bool(abs(choice - result) == min(abs(each - result) for each in choices))
    return same(choice, result)


def _number(text: str) -> float:
    top, slash, bottom = text.replace("−", "-").partition("/")
    try:
        return float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        raise BadValue(f"{text!r} is not a number. Type one such as 7, 0.25 or 1/4.") from None


def _words(text: str) -> list[object]:
    words: list[object] = []
    for word in _WORD_OR_BRACKET.findall(text.replace(" and ", " ")):
        try:
            words += parse_cards(word) or [word]
        except BadValue:
            words.append(word.lower())
    return words
