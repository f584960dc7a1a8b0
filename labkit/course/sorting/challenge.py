"""The challenge: a perfect riffle."""

from labkit.cards.card import CARDS, Card
from labkit.exercises.exercise import Exercise


def perfect_riffle(cards: list[Card]) -> None:
    """Cut the list in half, and take a card from each half in turn."""
    middle = (len(cards) + 1) // 2
    cards[::2], cards[1::2] = cards[:middle], cards[middle:]


PERFECT_RIFFLE = Exercise(
    name="perfect_riffle",
    points=0,
    optional=True,
    solution=perfect_riffle,
    in_place=True,
    cases=lambda: [(list(CARDS[:count]),) for count in (4, 6, 8, 5, 3, 7, 2, 1, 52, 0)],
    explain=lambda cards: (
        f"The first half is the first {(len(cards) + 1) // 2} cards. They go to places 0, 2, 4 and "
        "so on, and the others go between them."
    ),
    hints=[
        "A slice is a copy, so the two halves are safe while you write over the list.",
        "The card at place i of the first half goes to place 2 * i. Where does the second half's?",
        "The first half has (len(cards) + 1) // 2 cards. Slice both halves. Loop over each, and "
        "put every card in its new place in cards.",
    ],
)
