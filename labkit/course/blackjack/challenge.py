"""The challenge: the exact chance that the dealer busts."""

from collections.abc import Iterator

from labkit.blackjack.rules import dealer_hits, hand_value
from labkit.cards.card import Card, parse_cards
from labkit.exercises.exercise import Case, Exercise


def dealer_bust_chance(hand: list[Card], shoe: list[Card]) -> float:
    """The chance that the dealer goes over 21, drawing from these cards in any order."""
    if not dealer_hits(hand):
        return float(hand_value(hand) > 21)
    total = 0.0
    for place, card in enumerate(shoe):
        total += dealer_bust_chance([*hand, card], shoe[:place] + shoe[place + 1 :])
    return total / len(shoe)


def _cases() -> Iterator[Case]:
    for shoe in ("5C KH 9S", "2C 4H 9S KD", "AC 2H 3S 6D TC TH"):
        for hand in ("KS 6H", "KS 7H", "KS 6H QD", "KS 2H", "AS 6H", "4S 3H"):
            yield parse_cards(hand), parse_cards(shoe)


DEALER_BUST_CHANCE = Exercise(
    name="dealer_bust_chance",
    points=0,
    optional=True,
    solution=dealer_bust_chance,
    cases=_cases,
    hints=[
        "If the dealer takes no more cards, the chance is 1 or 0.",
        "Otherwise each card in the shoe is as likely to come next as any other. After it has "
        "come, you have the same question again, with a longer hand and a shorter shoe.",
        "For each place in the shoe, call the function with that card added to a copy of the "
        "hand, and left out of a copy of the shoe. Return the average.",
    ],
)
