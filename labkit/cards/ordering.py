"""The shuffles and sorts of the course. Each rearranges the list that it is given."""

import random

from labkit.cards.card import Card

LAB_SWAPS = 26


def shuffle_deck(cards: list[Card], swaps: int = LAB_SWAPS) -> None:
    """Swap two random cards, again and again."""
    for _ in range(swaps if cards else 0):
        i = random.randrange(len(cards))
        j = random.randrange(len(cards))
        cards[i], cards[j] = cards[j], cards[i]


def fair_shuffle(cards: list[Card]) -> None:
    """Fill each place with a random card from those not yet placed (Fisher and Yates)."""
    for i in range(len(cards) - 1):
        j = random.randrange(i, len(cards))
        cards[i], cards[j] = cards[j], cards[i]


def selection_sort(cards: list[Card]) -> None:
    """Fill each place with the lowest card from those not yet placed."""
    for i in range(len(cards) - 1):
        lowest = i
        for j in range(i + 1, len(cards)):
            if cards[j].rank < cards[lowest].rank:
                lowest = j
        cards[i], cards[lowest] = cards[lowest], cards[i]


def bubble_sort(cards: list[Card]) -> None:
    """Swap neighbours that are out of order, until a whole pass finds none."""
    for end in range(len(cards) - 1, 0, -1):
        swapped = False
        for i in range(end):
            if cards[i].rank > cards[i + 1].rank:
                cards[i], cards[i + 1] = cards[i + 1], cards[i]
                swapped = True
        if not swapped:
            return
