"""The exact chance of each total that the dealer can finish on, for many shoes at once."""

from collections import Counter
from functools import cache

import numpy as np

from labkit.blackjack.hands import PIPS, Floats, Ints, counts_of_each
from labkit.blackjack.rules import Rules, best_total, dealer_hits_total, is_natural_total

DEALER_BUST = 22
FINAL_TOTALS = (17, 18, 19, 20, 21, DEALER_BUST)

# Thousands of shoes differ in only a few ways within each of these groups of kinds.
_GROUPS = (slice(0, 2), slice(2, 5), slice(5, 10))
_SHOES_AT_ONCE = 32  # Few enough for their chances to stay in the processor's cache.


def hole_cards(shoes: Floats, upcard: int) -> Floats:
    """The cards of each shoe that can be the hole card, once the dealer has no blackjack."""
    totals = [best_total(upcard + card, 1 in (upcard, card))[0] for card in PIPS]
    makes_blackjack = [is_natural_total(total, 2) for total in totals]
    return np.where(makes_blackjack, 0, shoes)


def final_chances(shoes: Floats, upcard: int, rules: Rules) -> Floats:
    """For each shoe, the chance of each of FINAL_TOTALS, given no dealer blackjack.

    A shoe's row is all NaN if the dealer could run out of cards.
    """
    # The number of decks does not change which hands the dealer stands on.
    drawn, orders, totals = _endings(upcard, Rules(hit_soft_17=rules.hit_soft_17))
    cards_left = shoes.sum(axis=1)
    # Drawing 5, 5, 9 in that order has the chance  fives × (fives - 1) × nines, divided by
    # cards × (cards - 1) × (cards - 2).
    factors = [_ways_to_draw(drawn[:, kinds], shoes[:, kinds]) for kinds in _GROUPS]
    divisors, divisor_for = _ways_to_draw(drawn.sum(axis=1, keepdims=True), cards_left[:, None])
    weights = orders / np.maximum(divisors, 1)

    chances = np.empty((len(shoes), len(FINAL_TOTALS)))
    where_totals_start = np.searchsorted(totals, FINAL_TOTALS)
    for first in range(0, len(shoes), _SHOES_AT_ONCE):
        batch = slice(first, first + _SHOES_AT_ONCE)
        of_each_ending = weights[divisor_for[batch]]
        for table, row_for in factors:
            of_each_ending *= table[row_for[batch]]
        chances[batch] = np.add.reduceat(of_each_ending, where_totals_start, axis=1)

    no_blackjack = hole_cards(shoes, upcard).sum(axis=1) / cards_left
    chances /= no_blackjack[:, None]
    chances[chances.sum(axis=1) < 1 - 1e-10] = np.nan
    return chances


def _ways_to_draw(drawn: Ints, shoes: Floats) -> tuple[Floats, Ints]:
    """The number of ways to draw each set of cards, in one order, from each shoe.

    Shoes that are alike share a row of the table, so with it comes the row for each shoe.
    """
    different, row_for = np.unique(shoes, axis=0, return_inverse=True)
    table = np.ones((len(different), len(drawn)))
    for left, taken in zip(different.T, drawn.T, strict=True):
        ways = [np.ones_like(left)]  # 1, left, left × (left - 1), and so on.
        for gone in range(taken.max()):
            ways.append(ways[-1] * np.maximum(left - gone, 0))
        table *= np.transpose(ways).take(taken, axis=1)
    return table, row_for.ravel()


@cache
def _endings(upcard: int, rules: Rules) -> tuple[Ints, Ints, Ints]:
    """Every set of cards that the dealer can add to the upcard, short of a blackjack.

    Each has its counts, the number of orders in which the dealer could draw it, and its final
    total. They are sorted by that total.
    """
    finished: Counter[tuple[int, tuple[int, ...]]] = Counter()
    drawing: dict[tuple[int, ...], int] = {(upcard,): 1}
    while drawing:
        still_drawing: Counter[tuple[int, ...]] = Counter()
        for hand, ways in drawing.items():
            for card in PIPS:
                bigger = tuple(sorted((*hand, card)))
                total, soft = best_total(sum(bigger), 1 in bigger)
                if dealer_hits_total(total, soft, rules):
                    still_drawing[bigger] += ways
                elif not is_natural_total(total, len(bigger)):
                    finished[min(total, DEALER_BUST), bigger] += ways
        drawing = still_drawing

    endings = sorted(finished)
    counts = counts_of_each([hand for _, hand in endings])
    counts[:, upcard - 1] -= 1
    orders = np.array([finished[ending] for ending in endings])
    return counts, orders, np.array([total for total, _ in endings])
