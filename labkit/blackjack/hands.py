"""Hands and shoes as ten counts, because suits and the order of cards do not change the odds."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from labkit.blackjack.rules import best_total, is_natural_total, pips
from labkit.cards.card import CARDS, Card

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

PIPS = range(1, 11)  # The ten kinds of card: ace, two, … nine, and all that count ten.
BUST = -1  # Stands for a row of `Hands` when the hand has gone over 21.


def counts_of(cards: Iterable[Card]) -> Floats:
    """How many aces, twos, … and tens there are among the cards."""
    kinds = [pips(card) - 1 for card in cards]
    return np.array([kinds.count(kind) for kind in range(len(PIPS))], dtype=float)


def counts_of_each(hands: list[tuple[int, ...]]) -> Ints:
    """A row of counts for each hand, where a hand is given as its cards' pips."""
    places = []
    for row, hand in enumerate(hands):
        for card in hand:
            places.append(len(PIPS) * row + card - 1)
    return np.bincount(places, minlength=len(PIPS) * len(hands)).reshape(-1, len(PIPS))


def full_shoe(decks: int) -> Floats:
    """The counts of a shoe from which nothing has been dealt."""
    return counts_of(CARDS) * float(decks)


def one_card(card_pips: int) -> Floats:
    """The counts of a single card."""
    return np.array([kind == card_pips for kind in PIPS], dtype=float)


@dataclass(frozen=True)
class Hands:
    """All 3,072 hands that are not bust, one to a row. Row 0 is the hand with no cards."""

    counts: Floats
    size: Ints
    total: Ints
    soft: Bools
    natural: Bools
    after: Ints  # after[row, pips - 1] is the row of the hand with that card added, or BUST.
    layers: list[slice]  # layers[n] is the rows of the hands that have n cards.

    def row_of(self, cards: Iterable[Card]) -> int:
        """The row of a hand that is not bust."""
        row = 0
        for card in cards:
            row = int(self.after[row, pips(card) - 1])
        return row


@cache
def all_hands() -> Hands:
    """Every hand, found by adding each card that fits to each hand found so far."""
    no_cards: tuple[int, ...] = ()  # A hand is its cards' pips, in order.
    rows = {no_cards: 0}
    waiting = deque([no_cards])  # First in, first out, so small hands come first.
    after = []
    while waiting:
        hand = waiting.popleft()
        next_rows = [BUST] * len(PIPS)
        for card in PIPS[: 21 - sum(hand)]:
            bigger = tuple(sorted((*hand, card)))
            if bigger not in rows:
                rows[bigger] = len(rows)
                waiting.append(bigger)
            next_rows[card - 1] = rows[bigger]
        after.append(next_rows)

    found = list(rows)
    size = np.array([len(hand) for hand in found])
    totals = [best_total(sum(hand), 1 in hand) for hand in found]
    total, soft = zip(*totals, strict=True)
    starts = np.searchsorted(size, range(size[-1] + 2))
    return Hands(
        counts=counts_of_each(found).astype(float),
        size=size,
        total=np.array(total),
        soft=np.array(soft),
        natural=np.array(list(map(is_natural_total, total, size))),
        after=np.array(after),
        layers=[slice(starts[n], starts[n + 1]) for n in range(size[-1] + 1)],
    )
