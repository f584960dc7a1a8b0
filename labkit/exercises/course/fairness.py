"""Statistical tests on the orders that a shuffle gives.

A right shuffle fails each test less than once in 20 million checks. A check makes fewer than
twenty tests, so it fails a right shuffle less than once in a million.
"""

import math
from collections import Counter
from itertools import permutations
from statistics import fmean

from labkit.cards.card import CARDS
from labkit.cards.ordering import LAB_SWAPS
from labkit.exercises.course.rearranging import NOTHING_MOVED
from labkit.exercises.exercise import Failure, Mistake
from labkit.exercises.values import show
from labkit.tracing.sorting.landings import expected_at_home

Order = tuple[int, ...]  # The place from which each card came.

_SURPRISE = 17  # A chance of e⁻¹⁷ is one in 24 million.
_SIGMAS = 5.5  # A normal variable is this far above its mean once in 50 million.
_FEWEST_EXPECTED = 8  # With fewer in each count, chi-squared is no guide.
_LAB_AT_HOME = expected_at_home(LAB_SWAPS)
_LAB_SPREAD = 2.5  # Just above the standard deviation of the number at home.

SEEDED = Mistake(
    "the same order comes again",
    "A shuffle needs new random numbers each time. A seed, as in random.seed(1), repeats them.",
)
STUCK_CARD = Mistake(
    "a card never moves", "Can your random places reach both ends, 0 and len(cards) - 1?"
)
SLUGGISH_CARD = Mistake(
    "a card moves too rarely", "Both places of a swap are random, from 0 up to len(cards) - 1."
)
TOO_LITTLE = Mistake(
    "too little mixing",
    f"It takes at least {LAB_SWAPS} swaps, each of two places newly picked from the whole deck.",
)
NEVER_STAYS = Mistake(
    "no card can stay where it was",
    "In a fair shuffle a card may land where it began. Let place i be able to swap with itself.",
)
BIASED = Mistake(
    "biased: it favours some orders",
    "Give each place one turn, and swap it only with itself or a place that has not had its turn.",
)
ONE_SIDED = (NOTHING_MOVED, SEEDED, STUCK_CARD, NEVER_STAYS)


def lab_shuffle_failure(orders: list[Order]) -> Failure | None:
    """How these orders differ from those of 26 or more random swaps."""
    if failure := _plain_failure(orders):
        return failure
    at_home = fmean(map(_at_home, orders))
    if at_home > _LAB_AT_HOME + _SIGMAS * _LAB_SPREAD / math.sqrt(len(orders)):
        return Failure(
            f"On average {at_home:.1f} cards stayed where they began. "
            f"{LAB_SWAPS} random swaps leave only {_LAB_AT_HOME:.1f}.",
            TOO_LITTLE,
        )
    return _sluggish_card(orders)


def _sluggish_card(orders: list[Order]) -> Failure | None:
    """Hoeffding's inequality bounds how often a card stays, at each of the 52 places."""
    stays = Counter(place for order in orders for place, card in enumerate(order) if place == card)
    usual, margin = _LAB_AT_HOME / 52, math.sqrt((_SURPRISE + math.log(52)) / (2 * len(orders)))
    for place, count in stays.most_common(1):
        if count / len(orders) > usual + margin:
            return Failure(
                f"{show(CARDS[place])}, at place {place}, stayed there {count / len(orders):.0%} "
                f"of the time. With {LAB_SWAPS} random swaps it would be {usual:.0%}.",
                SLUGGISH_CARD,
            )
    return None


def fair_shuffle_failure(orders: list[Order]) -> Failure | None:
    """How these orders differ from those of a fair shuffle."""
    if failure := _plain_failure(orders):
        return failure
    if not any(map(_at_home, orders)):
        return Failure("No card ever ended where it began.", NEVER_STAYS)
    if len(orders[0]) <= 5:
        return _uneven_orders(orders)
    return _too_many_at_home(orders) or _uneven_places(orders)


def _plain_failure(orders: list[Order]) -> Failure | None:
    size, different = len(orders[0]), len(set(orders))
    if different == 1 and _at_home(orders[0]) == size:
        return Failure("The list never changed.", NOTHING_MOVED)
    if different == 1:
        return Failure(f"It gave {show([CARDS[i] for i in orders[0]])} every time.", SEEDED)
    for place in range(size):
        if all(order[place] == place for order in orders):
            text = f"{show(CARDS[place])}, at place {place}, never moved."
            return Failure(text, STUCK_CARD)
    return None


def _at_home(order: Order) -> int:
    return sum(place == origin for place, origin in enumerate(order))


def _is_uneven(chi_squared: float, freedom: int) -> bool:
    """The tail bound of Laurent and Massart (2000, lemma 1)."""
    return chi_squared > freedom + 2 * math.sqrt(freedom * _SURPRISE) + 2 * _SURPRISE


def _chi_squared(counts: list[int]) -> float:
    expected = fmean(counts)
    if expected < _FEWEST_EXPECTED:
        return 0
    return sum((count - expected) ** 2 / expected for count in counts)


def _uneven_orders(orders: list[Order]) -> Failure | None:
    seen = Counter(orders)
    counts = {order: seen[order] for order in permutations(range(len(orders[0])))}
    if not _is_uneven(_chi_squared(list(counts.values())), len(counts) - 1):
        return None
    ranked = sorted(counts, key=lambda order: counts[order])
    most, least = ([CARDS[origin] for origin in order] for order in (ranked[-1], ranked[0]))
    return Failure(
        f"{show(most)} came out {counts[ranked[-1]]:,} times, and {show(least)} "
        f"{counts[ranked[0]]:,} times. Each order should come about "
        f"{len(orders) / len(counts):,.0f} times.",
        BIASED,
    )


def _too_many_at_home(orders: list[Order]) -> Failure | None:
    """The total at home is close to Poisson, whose tail Bernstein's inequality bounds."""
    runs, total = len(orders), sum(map(_at_home, orders))
    if total <= runs + math.sqrt(2 * runs * _SURPRISE) + _SURPRISE:
        return None
    text = f"On average {total / runs:.1f} cards stayed where they began. A fair shuffle leaves 1."
    return Failure(text, BIASED)


def _uneven_places(orders: list[Order]) -> Failure | None:
    size = len(orders[0])
    seen = Counter(pair for order in orders for pair in enumerate(order))
    counts = [seen[place, origin] for place in range(size) for origin in range(size)]
    # Each run fills every row and column once, which stretches chi-squared by n / (n - 1).
    if not _is_uneven(_chi_squared(counts) * (size - 1) / size, (size - 1) ** 2):
        return None
    (place, origin), count = seen.most_common(1)[0]
    return Failure(
        f"{show(CARDS[origin])} landed at place {place} in {count:,} of them, where about "
        f"{len(orders) / size:.0f} would be fair.",
        BIASED,
    )
