"""Proves a shuffle fair on a few cards, by trying every random choice that it could make."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import permutations
from typing import Any

from labkit.cards.card import CARDS
from labkit.measuring.shuffle_stats import order_of
from labkit.tracing.guard import Guard
from labkit.tracing.sorting.rearranger import Rearranger

_STEPS = 2000  # A shuffle that picks again until it likes a number might never get one here.


class _Choices:
    """Stands in for chance. The picks of run number n are the digits of n, each in its own base."""

    def __init__(self) -> None:
        self.start(0)

    def start(self, number: int) -> None:
        """Begin the run with this number."""
        self._number = number
        self.ways = 1  # Chance would make the picks so far one time in this many.

    def below(self, size: int) -> int:
        """The next pick, from 0 to size - 1."""
        self._number, pick = divmod(self._number, size)
        self.ways *= size
        return pick


@contextmanager
def _random_numbers_from(choices: _Choices) -> Iterator[None]:
    """randrange, randint, choice and sample all get their numbers from this one method."""
    generator: Any = getattr(random.randrange, "__self__", choices)
    generator._randbelow = choices.below
    try:
        yield
    finally:
        del generator._randbelow


def is_proved_fair(shuffle: Rearranger, size: int) -> bool:
    """Whether each order of `size` cards comes from picks that have just the right chance.

    A shuffle of another design may be fair too, but only many runs can show that.
    """
    count = math.factorial(size)
    orders = set()
    choices = _Choices()
    with Guard(shuffle, _STEPS) as guard, _random_numbers_from(choices):
        for number in range(count):
            choices.start(number)
            cards = list(CARDS[:size])
            if guard.call(cards).problem or choices.ways != count:
                return False
            orders.add(order_of(cards))
    return orders == set(permutations(range(size)))
