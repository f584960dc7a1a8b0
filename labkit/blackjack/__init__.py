"""BlackJack: the rules, the game, its exact odds and a simulator."""

from labkit.blackjack.basic import basic_strategy, basic_strategy_for
from labkit.blackjack.chart import copy_the_dealer
from labkit.blackjack.game import Game
from labkit.blackjack.odds import dealer_odds, expected_values
from labkit.blackjack.returns import exact_return
from labkit.blackjack.rules import Rules
from labkit.blackjack.simulator import simulate

__all__ = [
    "Game",
    "Rules",
    "basic_strategy",
    "basic_strategy_for",
    "copy_the_dealer",
    "dealer_odds",
    "exact_return",
    "expected_values",
    "simulate",
]
