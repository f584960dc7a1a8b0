"""A choice that a player faces in a game, and what each option is worth."""

from functools import cached_property

from labkit.blackjack.chart import MOVES, Situation, upcard_number
from labkit.blackjack.game import Game
from labkit.blackjack.hands import counts_of
from labkit.blackjack.odds import Advice, advise
from labkit.blackjack.rules import pips, total_and_soft


class Decision:
    """What the player can see before a move, kept so that it can be judged afterwards.

    The hole card is just one of `game.unseen`. The odds are worked out when first wanted, and
    raise ValueError if the cards could run out.
    """

    def __init__(self, game: Game) -> None:
        self._hand = game.player
        self._upcard = game.dealer[0]
        self._rules = game.rules
        self._unseen = counts_of(game.unseen)
        self.bet = game.bet
        upcard = upcard_number(pips(self._upcard))
        self.situation = Situation(*total_and_soft(self._hand), upcard, game.can_double)

    @cached_property
    def advice(self) -> Advice:
        """The exact odds."""
        return advise(self._hand, self._upcard, self._unseen, self._rules)

    @property
    def options(self) -> dict[str, float]:
        """The expected return of each move that is legal, for each dollar bet."""
        legal = [move for move in MOVES if move != "double" or self.situation.can_double]
        return {move: getattr(self.advice.values, move) for move in legal}

    @property
    def best(self) -> str:
        """The legal move with the highest expected return."""
        return max(self.options, key=self.options.__getitem__)

    def cost(self, move: str) -> float:
        """How many dollars less a move makes than the best one, on average."""
        shortfall = self.options[self.best] - self.options[move]
        return self.bet * shortfall if shortfall > 1e-12 else 0  # Any less is rounding error.
