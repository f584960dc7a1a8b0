"""The starting orders that a sort can be tried on."""

import random

from labkit.cards.card import CARDS, Card

ORDERS = ("Shuffled", "Sorted", "Reversed", "Nearly sorted")
_TWO_OF_HEARTS = 26


def make_deal(size: int, order: str, chance: random.Random) -> list[Card]:
    """That many cards in that order. A few are all hearts, whose order is easy to see."""
    start = min(_TWO_OF_HEARTS, len(CARDS) - size)
    cards = list(CARDS[start:][:size])
    if order == "Shuffled":
        chance.shuffle(cards)
    elif order == "Reversed":
        cards.reverse()
    elif order == "Nearly sorted":
        swaps = min(size - 1, 1 + size // 8)
        for i in chance.sample(range(size - 1), swaps):
            cards[i], cards[i + 1] = cards[i + 1], cards[i]
    return cards
