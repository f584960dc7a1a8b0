"""The BlackJack hands that checks try, and the wrong ways in which people count them."""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product

from labkit.blackjack.rules import best_total, pips
from labkit.cards.card import CARDS, VALUES, Card, parse_cards
from labkit.exercises.exercise import Mistake

Hand = Sequence[Card]

_POINT_VALUES = "A23456789T"


def _hand(values: Sequence[str]) -> list[Card]:
    cards = []
    for place, value in enumerate(values):
        suit = 3 - place % 4
        cards.append(CARDS[13 * suit + VALUES.index(value)])
    return cards


def _low_total(values: Sequence[str]) -> int:
    return sum(_POINT_VALUES.index(value) + 1 for value in values)


def all_hands() -> list[list[Card]]:
    """Hands of up to three cards in every order, then longer ones with aces first and last."""
    hands: list[Sequence[str]] = [*VALUES, *product(VALUES, repeat=2)]
    hands += product(_POINT_VALUES, repeat=3)
    for face in "JQK":
        for rest in ("AA", "A6", "6A", "56", "KQ"):
            hands.append(face + rest)
    for size in (4, 5, 6):
        most_before_last_card = 21 if size == 4 else 11
        for values in combinations_with_replacement(_POINT_VALUES, size):
            if _low_total(values[:-1]) <= most_before_last_card:
                hands.append(values)
                if "A" in values:
                    hands.append(values[::-1])
    hands += ["A" * count for count in (7, 11, 12, 17)]
    return [_hand(values) for values in hands]


def final_hands() -> list[list[Card]]:
    """One of each kind of hand that a round can end with."""
    names = (
        "KS 9H, KS QH, KS 8H, KS 7H, KS 6H, 9S 3H, 2S 3H, AS 9H, AS 6H, AS AH, 9S 2H, "
        "AS KH, TS AH, JS AH, AS QH, 7S 7H 7D, AS KH QD, AS 5H 5D, KS 9H AD, AS AH 9D, "
        "5S 5H 9D, AS 6H KD, KS QH 2D, KS 6H 7D, KS QH JD, 2S 3H 4D 5C 6S, AS KH 5D 6C"
    )
    return [parse_cards(hand) for hand in names.split(",")]


def aces(cards: Hand) -> int:
    """How many aces the hand has."""
    return sum(pips(card) == 1 for card in cards)


def low(cards: Hand) -> int:
    """The total with every ace as 1."""
    return sum(map(pips, cards))


def high(cards: Hand) -> int:
    """The total with every ace as 11."""
    return low(cards) + 10 * aces(cards)


def _aces_decided_in_turn(cards: Hand) -> int:
    total = 0
    for card in cards:
        if pips(card) == 1 and total <= 10:
            total += 11
        else:
            total += pips(card)
    return total


def _faces_at_their_value(cards: Hand) -> int:
    total = 0
    for card in cards:
        if card.value == 14:
            total += 1
        else:
            total += card.value
    best, _ = best_total(total, aces(cards) > 0)
    return best


WRONG_TOTALS = [
    Mistake(
        "only one ace is counted down to 1",
        "What if the total is still over 21 after that?",
        lambda cards: high(cards) - 10 * (high(cards) > 21 and aces(cards) > 0),
    ),
    Mistake(
        "aces are all 1 or all 11",
        "One ace can count 11 while the others count 1. Count them down one at a time.",
        lambda cards: high(cards) if high(cards) <= 21 else low(cards),
    ),
    Mistake(
        "the total has every ace as 11",
        "An ace drops to 1 when 11 would take the hand over 21.",
        high,
    ),
    Mistake(
        "the total has every ace as 1",
        "An ace counts 11 when that keeps the hand at 21 or under.",
        low,
    ),
    Mistake(
        "an ace is settled too early",
        "A later card can force an ace down to 1. Add up all the cards first, and then decide.",
        _aces_decided_in_turn,
    ),
    Mistake(
        "an ace is settled too early",
        "The aces still to come can force this one down to 1. Add them all, and then decide.",
        lambda cards: _aces_decided_in_turn(sorted(cards, key=pips, reverse=True)),
    ),
    Mistake(
        "off by one at 21",
        "A total of exactly 21 is not bust, so an ace may count 11 to reach it.",
        lambda cards: low(cards) + 10 * (aces(cards) > 0 and low(cards) < 11),
    ),
    Mistake(
        "picture cards count more than 10",
        "A jack's value is 11, but in BlackJack the jack, queen and king all count 10.",
        _faces_at_their_value,
    ),
    Mistake(
        "an ace counts as a picture card",
        "An ace's value is the number 14. Test for that, ahead of the picture cards.",
        lambda cards: sum(min(card.value, 10) for card in cards),
    ),
    Mistake(
        "adds up each card's value as it is",
        "value goes up to 14. In BlackJack the picture cards count 10, and an ace 11 or 1.",
        lambda cards: sum(card.value for card in cards),
    ),
]
