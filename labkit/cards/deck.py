"""A deck of cards."""

from collections.abc import Sequence
from typing import TypeVar, overload

from labkit.cards.card import CARDS, Card
from labkit.cards.ordering import fair_shuffle
from labkit.errors import BadValue

T = TypeVar("T")


class Deck(Sequence[Card]):
    """The 52 cards, in order until you shuffle them. The top card is `deck[0]`.

    >>> deck = Deck()
    >>> deck.deal(), len(deck), deck[:3]
    (2C, 51, [3C, 4C, 5C])
    """

    def __init__(self) -> None:
        self._cards = list(CARDS)

    def __len__(self) -> int:
        return len(self._cards)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> list[Card]: ...
    def __getitem__(self, index: int | slice) -> Card | list[Card]:
        return self._cards[index]

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards>"

    def shuffle(self) -> None:
        """Put the cards in a random order."""
        fair_shuffle(self._cards)

    def sort(self) -> None:
        """Put the cards back in order of rank."""
        self._cards.sort()

    def deal(self) -> Card:
        """The top card, which leaves the deck."""
        if not self._cards:
            raise BadValue("The deck is empty: there is no card left to deal.")
        return self._cards.pop(0)


def in_rows(cards: Sequence[T], per_row: int) -> list[list[T]]:
    """The cards, cut into rows of `per_row`. The last row may be shorter."""
    return [list(cards[start : start + per_row]) for start in range(0, len(cards), per_row)]
