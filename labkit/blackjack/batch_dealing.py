"""Thousands of BlackJack tables, each with a shoe of its own, all dealt one card at a time."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from labkit.blackjack.hands import PIPS, Bools, Ints, full_shoe
from labkit.blackjack.state_table import CLOSED, NEW_ROUND, NEW_ROUND_NO_DOUBLE, StateTable
from labkit.errors import BadValue

MOST_DECKS = 1000

Cards = NDArray[np.int8]  # One card for each table, as its pips less 1.
Gains = NDArray[np.float32]


class Shoes:
    """A shoe for each table. `cards[place, table]` is one card."""

    def __init__(self, decks: int, tables: int, rng: np.random.Generator) -> None:
        if decks > MOST_DECKS:
            raise BadValue(f"A simulated shoe holds up to {MOST_DECKS} decks, not {decks}.")
        shoe = np.arange(len(PIPS), dtype=np.int8).repeat(full_shoe(decks).astype(int))
        self.cards = np.tile(shoe[:, None], tables)
        self._rng = rng

    def shuffle_and_deal(self) -> Iterator[Cards]:
        """The top card of every shoe, then the second, and so on.

        This is `fair_shuffle`, done only as far as the cards are wanted: each place is filled
        with a random card from those not yet placed.
        """
        size, tables = self.cards.shape
        each_table = np.arange(tables)
        for place in range(size):
            unplaced = self.cards[place:].reshape(-1)  # The same cards, seen as one long row.
            picks = random_below(size - place, tables, self._rng) * tables + each_table
            picked = unplaced.take(picks)
            unplaced[picks] = self.cards[place]
            self.cards[place] = picked
            yield picked
        # A single deck can run out in the middle of a round, which the discards then finish.
        yield from self.cards


def random_below(limit: int, count: int, rng: np.random.Generator) -> Ints:
    """Numbers from 0 to `limit` - 1, all equally likely: `rng.integers`, but quicker."""
    words = rng.bit_generator.random_raw((count + 1) // 2).view(np.uint32)[:count]
    # Each number gets an equal share of the 32-bit words. The few words over would bias them.
    numbers = words // ((2**32 - 1) // limit)
    if numbers.max() >= limit:
        return rng.integers(limit, size=count)
    return numbers.astype(np.intp)


def play_shoes(
    state_table: StateTable,
    deal: Iterable[Cards],
    cut: float,
    short_of_money: Callable[[], Bools] | None = None,
) -> Iterator[Gains]:
    """Play one shoe at each table. No round starts once `cut` cards have been dealt.

    After each card, this gives each table's gain if its round has just ended, and otherwise NaN.
    `short_of_money` tells which tables cannot afford to double.
    """
    states = np.array([state_table.number[NEW_ROUND]])
    for dealt, cards in enumerate(deal):
        if dealt >= cut:
            states = np.where(
                state_table.between_rounds.take(states), state_table.number[CLOSED], states
            )
            if (states == state_table.number[CLOSED]).all():
                return
        elif short_of_money:
            cannot_double = state_table.between_rounds.take(states) & short_of_money()
            states = np.where(cannot_double, state_table.number[NEW_ROUND_NO_DOUBLE], states)
        states = state_table.after.take(states + cards)
        yield state_table.gain.take(states)
