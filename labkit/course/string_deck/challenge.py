"""The challenge: dealing round the table."""

from collections.abc import Iterator

from labkit.cards.card import CARDS, Card
from labkit.exercises.exercise import Case, Exercise


def deal_hands(cards: list[Card], players: int) -> list[list[Card]]:
    """Each player's hand, when the cards go round one at a time."""
    return [cards[player::players] for player in range(players)]


def _cases() -> Iterator[Case]:
    for count in (4, 6, 5, 7, 2, 52, 0):
        for players in (2, 3, 4, 1):
            yield list(CARDS[:count]), players


DEAL_HANDS = Exercise(
    name="deal_hands",
    points=0,
    optional=True,
    solution=deal_hands,
    cases=_cases,
    explain=lambda cards, players: (
        "The first card goes to the first player, the next to the next, and so on round the "
        "table. Each player has a list, even if no card comes."
    ),
    hints=[
        "With three players, who gets the cards at places 0, 3 and 6? And those at 1, 4 and 7?",
        "place % players says who gets the card at that place.",
        "Use one loop to make an empty hand for each player. Use another to append each card to "
        "the hand that it belongs in.",
    ],
)
