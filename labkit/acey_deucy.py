"""Acey-Deucy: will the next card fall between the two on the table?"""

import random
from collections.abc import Callable

from labkit.cards.card import CARDS, Card
from labkit.errors import BadValue

POINTS = {"win": 1, "loss": -1, "pass": 0}
CARDS_IN_A_ROUND = 3


def is_between(card: Card, first: Card, second: Card) -> bool:
    """Whether `card` wins against the two on the table."""
    return card.is_between(first, second)


def total_score(results: list[str]) -> int:
    """The score after these rounds: a point for a win, and a point off for a loss."""
    return sum(POINTS[result] for result in results)


def win_chance(first: Card, second: Card, remaining: list[Card]) -> float:
    """The share of the remaining cards that would win, from 0 to 1."""
    return sum(is_between(card, first, second) for card in remaining) / len(remaining)


class AceyDeucy:
    """A game, whose rules may be the student's. If a rule raises, the move changes nothing."""

    def __init__(
        self,
        is_between: Callable[[Card, Card, Card], bool] = is_between,
        total_score: Callable[[list[str]], float] = total_score,
        win_chance: Callable[[Card, Card, list[Card]], float] = win_chance,
    ) -> None:
        self._is_between, self._total_score, self._win_chance = is_between, total_score, win_chance
        self._random = random.Random()  # The student's code may seed the shared one.
        self.deck = self._shuffled_deck()
        self.table: list[Card] = []
        self.results: list[str] = []
        self.in_round = False
        self.reshuffled = False

    @property
    def score(self) -> float:
        """The score so far. It is never kept, since the student may change its rule at any time."""
        return self._total_score(list(self.results))

    def deal(self) -> None:
        """Turn two cards face up. Dealing over two that are waiting passes on them."""
        if self.in_round:
            self.pass_round()
        self.reshuffled = len(self.deck) < CARDS_IN_A_ROUND
        if self.reshuffled:
            self.deck = self._shuffled_deck()
        self.table = [self.deck.pop(0), self.deck.pop(0)]
        self.in_round = True

    def hit(self) -> None:
        """Turn the third card, and win or lose."""
        first, second = self._waiting_cards()
        self._finish("win" if self._is_between(self.deck[0], first, second) else "loss")
        self.table.append(self.deck.pop(0))

    def pass_round(self) -> None:
        """Let these two cards go, for no points."""
        self._waiting_cards()
        self._finish("pass")

    def chance(self) -> float:
        """The chance that hitting now wins."""
        first, second = self._waiting_cards()
        # Sorted, so that the function cannot peek at the next card.
        return self._win_chance(first, second, sorted(self.deck))

    def _waiting_cards(self) -> list[Card]:
        if not self.in_round:
            raise BadValue("There are no cards to play on. Deal first.")
        return self.table

    def _finish(self, result: str) -> None:
        self._total_score([*self.results, result])  # If it raises, the round goes on.
        self.results.append(result)
        self.in_round = False

    def _shuffled_deck(self) -> list[Card]:
        return self._random.sample(CARDS, len(CARDS))
