"""The orders that a shuffle gives over many runs, and statistical tests on them.

A right shuffle fails each test less than once in 20 million tries.
"""

import math
import operator
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, permutations, product
from statistics import fmean
from typing import Any, NamedTuple

from labkit.cards.card import CARDS, Card
from labkit.tracing.guard import Guard, Outcome
from labkit.tracing.sorting.rearranger import Rearranger

Order = tuple[int, ...]  # The place from which each card came.

SURPRISE = 17  # A chance of e⁻¹⁷ is one in 24 million.
SIGMAS = 5.5  # A normal variable is this far above its mean once in 50 million.
_FEWEST_EXPECTED = 8  # With fewer in each count, chi-squared is no guide.


@dataclass(frozen=True)
class ShuffleStats:
    """What the orders of many runs have in common. A card is at home if it ends where it began."""

    orders: list[Order]

    @property
    def runs(self) -> int:
        """How many times the cards were shuffled."""
        return len(self.orders)

    @property
    def size(self) -> int:
        """How many cards were shuffled."""
        return len(self.orders[0])

    @cached_property
    def ends(self) -> list[list[int]]:
        """`ends[start][end]` is how many runs took the card at `start` to `end`."""
        at_each_end = [Counter(starts) for starts in zip(*self.orders, strict=True)]
        ends = []
        for start in range(self.size):
            ends.append([starts[start] for starts in at_each_end])
        return ends

    @property
    def stays(self) -> list[int]:
        """For each card, how many runs left it at home."""
        return [self.ends[place][place] for place in range(self.size)]

    @property
    def at_home(self) -> float:
        """The mean number of cards at home. It is 1 for a fair shuffle."""
        return sum(self.stays) / self.runs

    @property
    def still_together(self) -> float:
        """The mean number of cards followed by the same card as before: about 1, if it is fair."""
        together = 0
        for order in self.orders:
            steps = map(operator.sub, order[1:], order)
            together += operator.countOf(steps, 1)
        return together / self.runs

    @property
    def margin(self) -> float:
        """How far from 1 chance can take those two means: Bernstein's bound on a Poisson total."""
        return (math.sqrt(2 * self.runs * SURPRISE) + SURPRISE) / self.runs

    @property
    def is_always_the_same(self) -> bool:
        """Whether every run gave one order."""
        return len(set(self.orders)) == 1

    @cached_property
    def order_counts(self) -> dict[Order, int]:
        """How often each possible order came. Ask this only of a few cards."""
        seen = Counter(self.orders)
        return {order: seen[order] for order in permutations(range(self.size))}

    @property
    def favours_some_orders(self) -> bool:
        """Whether some orders come more often than chance can explain."""
        return _is_uneven(list(self.order_counts.values()), freedom=len(self.order_counts) - 1)

    @property
    def favours_some_places(self) -> bool:
        """Whether some cards end in some places more often than chance can explain."""
        counts = list(chain.from_iterable(self.ends))
        # Each run fills every row and column once, which stretches chi-squared by n / (n - 1).
        return _is_uneven(counts, (self.size - 1) ** 2, stretch=self.size / (self.size - 1))

    @cached_property
    def oddest_landing(self) -> tuple[int, int]:
        """The start and end whose count is the hardest for chance to explain."""
        return max(product(range(self.size), range(self.size)), key=self._surprise_of)

    @property
    def has_an_odd_landing(self) -> bool:
        """Whether chance cannot explain that one count. Among so many, chi-squared can miss it."""
        return self._surprise_of(self.oddest_landing) > SURPRISE + math.log(2 * self.size**2)

    def _surprise_of(self, landing: tuple[int, int]) -> float:
        """Chernoff's bound, for a count that is too high or too low."""
        start, end = landing
        count = self.ends[start][end]
        fair = self.runs / self.size
        if count == 0:  # There is no log(0), but 0 × log(0) counts as 0.
            return fair
        return count * math.log(count / fair) - count + fair


def _is_uneven(counts: list[int], freedom: int, stretch: float = 1) -> bool:
    """Pearson's chi-squared, against the tail bound of Laurent and Massart (2000, lemma 1)."""
    expected = fmean(counts)
    chi_squared = sum((count - expected) ** 2 / expected for count in counts) / stretch
    bound = freedom + 2 * math.sqrt(freedom * SURPRISE) + 2 * SURPRISE
    return expected >= _FEWEST_EXPECTED and chi_squared > bound


def expected_at_home(swaps: int) -> float:
    """The exact mean number of a deck's cards at home, after that many swaps of random places."""
    return 1 + (len(CARDS) - 1) * (1 - 2 / len(CARDS)) ** swaps


class ShuffleRuns(NamedTuple):
    """The runs of a shuffle. If one raised or spoiled the cards, it was the last."""

    stats: ShuffleStats
    went_wrong: bool
    last_cards: list[Any]
    last_outcome: Outcome


def order_of(cards: list[Any]) -> Order:
    """The place in a new deck from which each card came, or -1 for anything but a card."""
    return tuple([card.rank if isinstance(card, Card) else -1 for card in cards])


def run_shuffle(
    shuffle: Rearranger,
    size: int,
    runs: int,
    steps: int,
    fewest_runs: int = 1,
) -> ShuffleRuns:
    """Shuffle the first `size` cards of a new deck again and again.

    It stops after `runs`, or as early as `fewest_runs` if they use up `steps`.
    """
    orders: list[Order] = []
    ranks = list(range(size))
    with Guard(shuffle) as guard:
        while True:
            cards = list(CARDS[:size])
            outcome = guard.call(cards)
            order = order_of(cards)
            if outcome.problem or sorted(order) != ranks:
                return ShuffleRuns(ShuffleStats(orders), True, cards, outcome)
            orders.append(order)
            steps -= outcome.steps
            if len(orders) == runs or (steps <= 0 and len(orders) >= fewest_runs):
                return ShuffleRuns(ShuffleStats(orders), False, cards, outcome)
