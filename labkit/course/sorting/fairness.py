"""What is wrong with the orders that a shuffle gives.

A check makes fewer than twenty tests, so it fails a right shuffle less than once in a million.
"""

import math

from labkit.cards.card import CARDS
from labkit.cards.ordering import LAB_SWAPS
from labkit.course.sorting.rearranging import SAME_ORDER
from labkit.exercises.exercise import Failure, Mistake
from labkit.exercises.values import show
from labkit.measuring.shuffle_stats import SIGMAS, SURPRISE, Order, ShuffleStats, expected_at_home

_LAB_AT_HOME = expected_at_home(LAB_SWAPS)
_LAB_SPREAD = 2.5  # Just above the standard deviation of the number at home.

SEEDED = Mistake(
    "the same order comes again",
    "A shuffle needs new random numbers each time.",
)
STUCK_CARD = Mistake(
    "a card never moves", "Every place must be able to get another card, from 0 to len(cards) - 1."
)
SLUGGISH_CARD = Mistake(
    "a card moves too rarely", "Both places of a swap should be random, from 0 to len(cards) - 1."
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
    "To fill a place fairly, give the same chance to each of the cards that are not yet placed.",
)
ONE_SIDED = (SAME_ORDER, SEEDED, STUCK_CARD, NEVER_STAYS)


def lab_shuffle_failure(stats: ShuffleStats) -> Failure | None:
    """How these orders differ from those of 26 or more random swaps."""
    if failure := _plain_failure(stats):
        return failure
    stayed = f"On average {stats.at_home:.1f} cards stayed where they began."
    if stats.at_home > _LAB_AT_HOME + SIGMAS * _LAB_SPREAD / math.sqrt(stats.runs):
        text = f"{stayed} {LAB_SWAPS} random swaps leave only {_LAB_AT_HOME:.1f}."
        return Failure(text, TOO_LITTLE)
    # Hoeffding's inequality bounds how often a card stays, at each of the 52 places.
    usual = _LAB_AT_HOME / 52
    margin = math.sqrt((SURPRISE + math.log(52)) / (2 * stats.runs))
    most = max(stats.stays)
    if most / stats.runs > usual + margin:
        place = stats.stays.index(most)
        return Failure(
            f"{show(CARDS[place])}, at place {place}, stayed there {most / stats.runs:.0%} "
            f"of the time. With {LAB_SWAPS} random swaps it would be {usual:.0%}.",
            SLUGGISH_CARD,
        )
    return None


def fair_shuffle_failure(stats: ShuffleStats) -> Failure | None:
    """How these orders differ from those of a fair shuffle."""
    if failure := _plain_failure(stats):
        return failure
    if stats.at_home == 0:
        return Failure("No card ever ended where it began.", NEVER_STAYS)
    if stats.size <= 5:
        if stats.favours_some_orders:
            return Failure(_uneven_orders(stats), BIASED)
        return None
    if abs(stats.at_home - 1) > stats.margin:
        stayed = f"On average {stats.at_home:.1f} cards stayed where they began."
        return Failure(f"{stayed} A fair shuffle leaves 1.", BIASED)
    if abs(stats.still_together - (stats.size - 1) / stats.size) > stats.margin:
        together = f"On average {stats.still_together:.1f} cards were still followed by the same"
        return Failure(f"{together} card as before. After a fair shuffle, about 1 is.", BIASED)
    if stats.favours_some_places or stats.has_an_odd_landing:
        return Failure(_uneven_places(stats), BIASED)
    return None


def _plain_failure(stats: ShuffleStats) -> Failure | None:
    if stats.at_home == stats.size:
        return Failure("The list always ended as it began.", SAME_ORDER)
    if stats.is_always_the_same:
        return Failure(f"It gave {_shown(stats.orders[0])} every time.", SEEDED)
    if stats.runs in stats.stays:
        place = stats.stays.index(stats.runs)
        return Failure(f"{show(CARDS[place])}, at place {place}, never moved.", STUCK_CARD)
    return None


def _uneven_orders(stats: ShuffleStats) -> str:
    counts = stats.order_counts
    least, *_, most = sorted(counts, key=lambda order: counts[order])
    return (
        f"{_shown(most)} came out {counts[most]:,} times, and {_shown(least)} {counts[least]:,} "
        f"times. Each order should come about {stats.runs / len(counts):,.0f} times."
    )


def _uneven_places(stats: ShuffleStats) -> str:
    start, end = stats.oddest_landing
    return (
        f"{show(CARDS[start])} landed at place {end} in {stats.ends[start][end]:,} of them, "
        f"where about {stats.runs / stats.size:.0f} would be fair."
    )


def _shown(order: Order) -> str:
    return show([CARDS[start] for start in order])
