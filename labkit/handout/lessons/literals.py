"""Writes a value as the Python that makes it again."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

from labkit.cards.card import Card
from labkit.exercises.tables import Observed, Raises
from labkit.exercises.values import is_own_object

IMPORTS = """from decimal import Decimal
from fractions import Fraction

from labkit import Card
from labkit.exercises import Exercise, Mistake, Part, register
from labkit.exercises.tables import Observed, Raises, ResultTable, instance
"""


def literal(value: Any, is_result: bool = False) -> str:
    """Of an object of the teacher's own class, only a result's attributes can be written down.

    >>> literal({"hand": [Card(0)], "odds": (0.5,)})
    "{'hand': [Card(0)], 'odds': (0.5,)}"
    """
    if isinstance(value, Card):
        return f"Card({value.rank})"
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if value is None or type(value) in (bool, int, float, str, bytes, range, Decimal, Fraction):
        return repr(value)
    if isinstance(value, Raises):
        return repr(value)
    if isinstance(value, Observed):
        fields = [literal(value.value, True), *map(literal, value[1:])]
        return f"Observed({', '.join(fields)})"
    if isinstance(value, dict):
        pairs = [f"{literal(key)}: {literal(item, is_result)}" for key, item in value.items()]
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple | set | frozenset):
        return _collection(value, [literal(item, is_result) for item in value])
    if is_result and is_own_object(value):
        return f"instance({type(value).__name__!r}, {literal(vars(value), True)})"
    if callable(value):
        raise ValueError("a case or a step gives a function. Does a call lack its brackets?")
    raise ValueError(
        f"a {type(value).__name__} cannot be written down as a case or a result. Use a script, "
        "whose steps give numbers, text, cards, or lists and dictionaries of those."
    )


def _collection(value: Any, items: list[str]) -> str:
    if isinstance(value, list):
        return f"[{', '.join(items)}]"
    if isinstance(value, tuple):
        return f"({', '.join(items)}{',' if len(items) == 1 else ''})"
    kind = "set" if isinstance(value, set) else "frozenset"
    return f"{kind}([{', '.join(sorted(items))}])"
