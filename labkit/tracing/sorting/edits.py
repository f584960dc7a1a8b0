"""How one row of cards became another. A row is a list of numbers, one for each card."""

import operator
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

MAIN = 0  # The number of the row that the student's function was given.


class Edit(NamedTuple):
    """`rows[row][start:stop] = cards`."""

    row: int
    start: int
    stop: int
    cards: list[int]


def edits_between(row: int, old: list[int], new: list[int]) -> list[Edit]:
    """Edits that turn `old` into `new`. Moving a card or two takes two, however long the row."""
    if len(old) != len(new):
        start = _shared_length(old, new)
        tail = _shared_length(old[start:][::-1], new[start:][::-1])
        return [Edit(row, start, len(old) - tail, new[start : len(new) - tail])]
    has_changed = map(operator.ne, old, new)
    places = list(compress(range(len(old)), has_changed))
    if len(places) > 2:
        for source, target in (places[0], places[-1]), (places[-1], places[0]):
            rest = old[:source] + old[source + 1 :]
            if [*rest[:target], old[source], *rest[target:]] == new:
                return [Edit(row, source, source + 1, []), Edit(row, target, target, [old[source]])]
    return [Edit(row, place, place + 1, [new[place]]) for place in places]


def fewest_swaps(before: Sequence[object], after: Sequence[object]) -> int:
    """How many swaps of two cards it takes to turn one order into the other."""
    cards = list(before)
    swaps = 0
    for place, wanted in enumerate(after):
        if cards[place] != wanted:
            cards[cards.index(wanted, place)] = cards[place]
            swaps += 1
    return swaps


def _shared_length(first: list[int], second: list[int]) -> int:
    shorter = min(len(first), len(second))
    for place in range(shorter):
        if first[place] != second[place]:
            return place
    return shorter
