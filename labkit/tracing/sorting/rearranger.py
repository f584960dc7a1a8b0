"""A sort or a shuffle may change the list that it is given, or return a new one."""

from collections.abc import Callable
from typing import Any

from labkit.cards.card import Card

Rearranger = Callable[[list[Card]], object]

ONLY_A_COPY = "It returns a new list, and the list that it was given did not change."
MOVE_THEM = "Move the cards within that list."


def is_list_of_cards(value: object) -> bool:
    """Whether it is a list that starts with a card."""
    return isinstance(value, list) and bool(value) and isinstance(value[0], Card)


def result_of(given: list[Card], returned: Any) -> list[Any]:
    """The list of cards that a call returned, or else the list that it was given."""
    return returned if is_list_of_cards(returned) else given


def is_only_a_copy(deal: list[Card], given: list[Card], returned: object) -> bool:
    """Whether a call returned the cards in a new order, but left its own list as it was dealt."""
    return is_list_of_cards(returned) and given == deal and deal != returned
