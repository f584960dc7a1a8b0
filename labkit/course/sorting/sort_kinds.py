"""Tells a bubble sort from a selection sort, by how it moves and compares the cards."""

import math
import random
from types import FrameType
from typing import Any

from labkit.cards.card import CARDS, Card
from labkit.exercises.values import are_same_cards
from labkit.tracing.guard import run
from labkit.tracing.sorting.counting_cards import Comparison, counting_cards


def kind_of_sort(answer: Any, deal: list[Card]) -> str | None:
    """The name of the sort that the answer plainly is, if either."""
    if any(gap > 1 for gap in _gaps_compared(answer, sorted(deal))):
        return "selection_sort"
    changes = _changes(answer, deal)
    if "far swap" in changes or ("carry" in changes and "several" not in changes):
        return "selection_sort"
    # A selection sort makes at most one move for each card.
    return "bubble_sort" if changes.count("neighbours") > len(deal) else None


def skips_cards(answer: Any) -> bool:
    """Whether a sort compares far fewer pairs than selection does, as insertion and merging do."""
    deal = random.Random(0).sample(CARDS, 24)
    comparisons: list[Comparison] = []
    run(answer, counting_cards(deal, comparisons))
    # With fewer than one for each card, it compares in a way that cannot be counted.
    return len(deal) <= len(comparisons) < 0.7 * math.comb(len(deal), 2)


def unsorts(answer: Any, deal: list[Card]) -> bool:
    """Whether a sort swaps cards in a list that is in order."""
    changes = _changes(answer, sorted(deal))
    return "neighbours" in changes or "far swap" in changes


def _changes(answer: Any, deal: list[Card]) -> list[str]:
    """The kind of each change to the list, or to any copy that the student's code sorts."""
    changes: list[str] = []
    orders: dict[int, tuple[list[Card], list[Card]]] = {}  # Holding a list keeps its id unique.

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        for cards in frame.f_locals.values():
            if are_same_cards(cards, deal):
                _, before = orders.get(id(cards), (cards, cards))
                orders[id(cards)] = cards, list(cards)
                if cards != before:
                    changes.append(_kind_of_change(before, cards))

    run(answer, list(deal), watch=watch)
    return changes


def _kind_of_change(before: list[Card], after: list[Card]) -> str:
    moved = [place for place, card in enumerate(after) if card != before[place]]
    if len(moved) == 2:
        return "neighbours" if moved[1] - moved[0] == 1 else "far swap"
    stretch = slice(moved[0], moved[-1] + 1)
    first, *middle, last = before[stretch]
    carried_left = [last, first, *middle]
    carried_right = [*middle, last, first]
    return "carry" if after[stretch] in (carried_left, carried_right) else "several"


def _gaps_compared(answer: Any, in_order: list[Card]) -> list[int]:
    """How far apart each compared pair is. The cards are in order, so none of them moves."""
    comparisons: list[Comparison] = []
    run(answer, counting_cards(in_order, comparisons))
    return [max(each.cards) - min(each.cards) for each in comparisons]
