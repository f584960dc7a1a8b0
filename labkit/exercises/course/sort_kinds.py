"""Tells a bubble sort from a selection sort, by how it moves and compares the cards."""

from types import FrameType
from typing import Any

from labkit.cards.card import Card
from labkit.exercises.shapes import are_same_cards
from labkit.tracing.guard import run


def kind_of_sort(answer: Any, deal: list[Card]) -> str | None:
    """The name of the sort that the answer plainly is, if either."""
    gaps = _gaps_moved(answer, deal)
    # A bubble sort may move nothing that can be seen here, if it builds new lists as it goes.
    if any(gap > 1 for gap in gaps + _gaps_compared(answer, sorted(deal))):
        return "selection_sort"
    return "bubble_sort" if len(gaps) > len(deal) else None


def _gaps_moved(answer: Any, deal: list[Card]) -> list[int]:
    """How far apart the ends of each single move were, in her list or any copy that she sorts."""
    gaps: list[int] = []
    orders: dict[int, tuple[list[Card], list[Card]]] = {}  # Holding a list keeps its id unique.

    def watch(frame: FrameType, event: str, arg: Any) -> None:
        for cards in frame.f_locals.values():
            if are_same_cards(cards, deal):
                _, before = orders.get(id(cards), (cards, cards))
                orders[id(cards)] = cards, list(cards)
                moved = [i for i, card in enumerate(cards) if card != before[i]]
                if moved and _is_one_move(before, cards, moved[0], moved[-1]):
                    gaps.append(moved[-1] - moved[0])

    run(answer, list(deal), watch=watch)
    return gaps


def _is_one_move(before: list[Card], after: list[Card], first: int, last: int) -> bool:
    """Whether two cards swapped, or one was taken out and put in elsewhere."""
    start, *middle, end = before[first : last + 1]
    return after[first : last + 1] in (
        [end, *middle, start],
        [end, start, *middle],
        [*middle, end, start],
    )


def _gaps_compared(answer: Any, in_order: list[Card]) -> list[int]:
    """How far apart each compared pair is. The cards are in order, so none of them moves."""
    gaps: list[int] = []
    places = {card.rank: place for place, card in enumerate(in_order)}

    def noting(comparison: Any) -> Any:
        def compare(rank: int, other: object) -> Any:
            if isinstance(other, Rank):
                gaps.append(abs(places[rank] - places[other]))
            return comparison(rank, other)

        return compare

    class Rank(int):
        __lt__, __le__ = noting(int.__lt__), noting(int.__le__)
        __gt__, __ge__ = noting(int.__gt__), noting(int.__ge__)

    run(answer, [Card(Rank(card.rank)) for card in in_order])
    return gaps
