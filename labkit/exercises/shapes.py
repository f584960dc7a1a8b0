"""The kinds of result that panels can show."""

from collections import Counter
from typing import Any

from PIL.Image import Image

from labkit.cards.card import Card
from labkit.exercises.exercise import Shape
from labkit.exercises.values import is_number, is_yes_or_no


def are_cards(value: Any) -> bool:
    """Whether it is a list of cards."""
    return isinstance(value, list) and all(isinstance(item, Card) for item in value)


def are_same_cards(value: Any, cards: list[Card]) -> bool:
    """Whether it is a list of just these cards, in any order."""
    return are_cards(value) and Counter(c.rank for c in value) == Counter(c.rank for c in cards)


TEXT = Shape("a string", lambda call: isinstance(call.value, str))
NUMBER = Shape("a number", lambda call: is_number(call.value) and abs(call.value) < 1e15)
YES_OR_NO = Shape("True or False", lambda call: is_yes_or_no(call.value))
PICTURE = Shape("a picture", lambda call: isinstance(call.value, Image) and all(call.value.size))
SAME_CARDS = Shape(
    "the same cards, each once", lambda call: are_same_cards(call.after[0], call.args[0])
)
