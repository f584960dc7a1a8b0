"""Thousands of BlackJack tables, each with a shoe of its own, all dealt one card at a time."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from labkit.blackjack.hands import PIPS, Bools, full_shoe
from labkit.blackjack.machine import CLOSED, NEW_ROUND, NEW_ROUND_NO_DOUBLE, Machine

MOST_DECKS = 1000  # A place in the shoe then fits in 16 bits, which are the quickest to draw.

Cards = NDArray[np.int8]  # One card for each table, as its pips less 1.
Gains = NDArray[np.float32]


class Shoes:
    """A shoe for each table. `cards[place, table]` is one card."""

    def __init__(self, decks: int, tables: int, rng: np.random.Generator) -> None:
        if decks > MOST_DECKS:
            raise ValueError(f"A simulated shoe holds up to {MOST_DECKS} decks, not {decks}.")
        shoe = np.arange(len(PIPS), dtype=np.int8).repeat(full_shoe(decks).astype(int))
        self.cards = np.tile(shoe[:, None], tables)
        self._rng = rng

    def shuffle_and_deal(self) -> Iterator[Cards]:
        """The top card of every shoe, then the second, and so on.

        This is `fair_shuffle`, done only as far as the cards are wanted: each place is filled
        with a random card from those not yet placed.
        """
        size, tables = self.cards.shape
        flat, each_table = self.cards.reshape(-1), np.arange(tables)
        for place in range(size):
            places = self._rng.integers(place, size, tables, dtype=np.uint16)
            picks = places.astype(np.intp) * tables + each_table
            picked = flat.take(picks)
            flat[picks] = self.cards[place]
            self.cards[place] = picked
            yield picked
        # A single deck can run out in the middle of a round, which the discards then finish.
        yield from self.cards


def play_shoes(
    machine: Machine,
    deal: Iterable[Cards],
    cut: float,
    short_of_money: Callable[[], Bools] | None = None,
) -> Iterator[Gains]:
    """Play one shoe at each table. No round starts once `cut` cards have been dealt.

    After each card, this gives each table's gain if its round has just ended, and otherwise NaN.
    `short_of_money` tells which tables cannot afford to double.
    """
    states = np.array([machine.number[NEW_ROUND]])
    for dealt, cards in enumerate(deal):
        if dealt >= cut:
            states = np.where(machine.between_rounds.take(states), machine.number[CLOSED], states)
            if (states == machine.number[CLOSED]).all():
                return
        elif short_of_money:
            cannot_double = machine.between_rounds.take(states) & short_of_money()
            states = np.where(cannot_double, machine.number[NEW_ROUND_NO_DOUBLE], states)
        states = machine.after.take(states + cards)
        yield machine.gain.take(states)
