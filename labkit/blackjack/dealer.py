"""The exact chance of each total that the dealer can finish on, for many shoes at once."""

from collections import Counter
from functools import cache

import numpy as np

from labkit.blackjack.hands import PIPS, Floats, one_card
from labkit.blackjack.rules import Rules, best_total, dealer_hits_total

DEALER_BUST = 22
FINAL_TOTALS = (17, 18, 19, 20, 21, DEALER_BUST)

_LOG_OF_ZERO = -1000.0  # exp() of this is 0. Minus infinity would not survive being times 0.
_SHOES_AT_ONCE = 256  # This keeps the table of chances to a few megabytes.


def hole_cards(shoes: Floats, upcard: int) -> Floats:
    """The cards of each shoe that can be the hole card, once the dealer has no blackjack."""
    return shoes * [best_total(upcard + card, 1 in (upcard, card))[0] != 21 for card in PIPS]


def final_chances(shoes: Floats, upcard: int, rules: Rules) -> Floats:
    """For each shoe, the chance of each of FINAL_TOTALS, given no dealer blackjack.

    A shoe's row is all NaN if the dealer could run out of cards.
    """
    drawn, orders = _endings(upcard, rules)
    # Drawing 5, 5, 9 in that order has the chance  fives × (fives - 1) × nines, divided by
    # cards × (cards - 1) × (cards - 2).  Logarithms turn that product into a sum, and a matrix
    # product does such sums for every shoe and every ending at once.
    logs, uses = [], []
    for left, taken in zip(shoes.T, drawn.T, strict=True):
        for gone in range(int(taken.max())):
            logs.append(np.where(left > gone, np.log(np.maximum(left - gone, 1)), _LOG_OF_ZERO))
            uses.append(taken > gone)
    cards_left, cards_taken = shoes.sum(axis=1), drawn.sum(axis=1)
    for gone in range(int(cards_taken.max())):
        logs.append(-np.log(np.maximum(cards_left - gone, 1)))
        uses.append(cards_taken > gone)

    factors, used = np.array(logs).T, np.array(uses, dtype=float)
    chances = np.empty((len(shoes), len(FINAL_TOTALS)))
    for first in range(0, len(shoes), _SHOES_AT_ONCE):
        rows = slice(first, first + _SHOES_AT_ONCE)
        sums = factors[rows] @ used
        chances[rows] = np.exp(sums, out=sums) @ orders

    no_blackjack = hole_cards(shoes, upcard).sum(axis=1) / cards_left
    chances /= no_blackjack[:, None]
    chances[chances.sum(axis=1) < 1 - 1e-10] = np.nan
    return chances


def _endings(upcard: int, rules: Rules) -> tuple[Floats, Floats]:
    # The number of decks does not change which hands the dealer stands on.
    return _list_endings(upcard, Rules(hit_soft_17=rules.hit_soft_17))


@cache
def _list_endings(upcard: int, rules: Rules) -> tuple[Floats, Floats]:
    """Every set of cards that the dealer can add to the upcard, short of a blackjack.

    The first table has each set's counts. The second has, under the set's final total, the
    number of orders in which the dealer could draw it.
    """
    finished: Counter[tuple[tuple[int, ...], int]] = Counter()
    drawing: dict[tuple[int, ...], int] = {(upcard,): 1}
    while drawing:
        still_drawing: Counter[tuple[int, ...]] = Counter()
        for hand, ways in drawing.items():
            for card in PIPS:
                bigger = tuple(sorted((*hand, card)))
                total, soft = best_total(sum(bigger), 1 in bigger)
                if dealer_hits_total(total, soft, rules):
                    still_drawing[bigger] += ways
                elif (len(bigger), total) != (2, 21):
                    finished[bigger, min(total, DEALER_BUST)] += ways
        drawing = still_drawing

    counts = np.array([[hand.count(card) for card in PIPS] for hand, _ in finished])
    orders = np.zeros((len(finished), len(FINAL_TOTALS)))
    for row, ((_, total), ways) in enumerate(finished.items()):
        orders[row, FINAL_TOTALS.index(total)] = ways
    return counts - one_card(upcard), orders
