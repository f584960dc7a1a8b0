"""BlackJack: the rules and the game."""

from labkit.blackjack.game import Game
from labkit.blackjack.rules import Rules

__all__ = ["Game", "Rules"]
