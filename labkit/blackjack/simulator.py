"""What a strategy wins when it really plays: the average round, and the fate of a bankroll."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from labkit.blackjack.batch_dealing import Shoes, play_shoes
from labkit.blackjack.chart import Chart, Strategy, chart_of
from labkit.blackjack.rules import CUT_CARD, HOUSE_RULES, STARTING_BANKROLL, Rules, require_rules
from labkit.blackjack.state_table import StateTable
from labkit.errors import BadValue

_TABLES = 4096  # Enough to keep NumPy busy, and few enough to stay in the processor's cache.
_DECKS_IN_PLAY = 40_000  # Very big shoes get fewer tables, so that memory stays small.


@dataclass(frozen=True)
class Simulation:
    """The average return of a round, for each dollar bet, and the standard error of that."""

    mean: float
    stderr: float
    rounds: int


def simulate(
    strategy: Strategy,
    rounds: int,
    rules: Rules = HOUSE_RULES,
    seed: int | None = None,
    fresh_shoe: bool = False,
) -> Simulation:
    """Play that many rounds, shuffling at the cut card, or before every round if `fresh_shoe`."""
    is_number = isinstance(rounds, Real) and not isinstance(rounds, bool)
    if not (is_number and 1 <= rounds < math.inf and rounds == int(rounds)):
        raise BadValue(f"rounds must be a whole number, 1 or more, not {rounds!r}.")
    require_rules(rules)
    for so_far in running_results(chart_of(strategy), int(rounds), rules, seed, fresh_shoe):
        result = so_far
    return result


def running_results(
    chart: Chart, rounds: int, rules: Rules, seed: int | None = None, fresh_shoe: bool = False
) -> Iterator[Simulation]:
    """The result so far, after each batch of shoes. Only three sums are kept between batches."""
    state_table = StateTable(chart, rules)
    shoes = Shoes(rules.decks, min(_TABLES, _DECKS_IN_PLAY // rules.decks), _generator(seed))
    cut = 1 if fresh_shoe else CUT_CARD * len(shoes.cards)
    one_row = np.dtype((np.float32, shoes.cards.shape[1]))
    played = 0
    total = 0.0
    squares = 0.0
    while played < rounds:
        gains = np.fromiter(play_shoes(state_table, shoes.shuffle_and_deal(), cut), one_row)
        ended = ~np.isnan(gains)
        if played + np.count_nonzero(ended) > rounds:
            # Take whole shoes first, so that even a short run reaches the cut card.
            wanted = gains.T[ended.T][: rounds - played].astype(float)
        else:
            wanted = gains.compress(ended.ravel()).astype(float)
        del gains, ended  # Or the next batch would need its megabytes beside these.
        played += len(wanted)
        total += float(wanted.sum())
        squares += float(np.square(wanted).sum())
        variance = math.inf
        if played > 1:
            variance = (squares - total**2 / played) / (played - 1)
        yield Simulation(total / played, math.sqrt(max(variance, 0) / played), played)


def bankrolls(
    chart: Chart, rules: Rules, players: int, rounds: int, bet: int, seed: int | None = None
) -> NDArray[np.float32]:
    """Each player's money at the start and after each round: a row for each player.

    All bet the same every round, at tables of their own. One who cannot afford the bet stops.
    """
    state_table = StateTable(chart, rules)
    shoes = Shoes(rules.decks, players, _generator(seed))
    money = np.full(players, float(STARTING_BANKROLL))
    history = np.full((players, rounds + 1), money[0], np.float32)  # Exact for half dollars.
    played = np.zeros(players, dtype=np.intp)
    cut = CUT_CARD * len(shoes.cards)
    while played.min() < rounds:
        deal = shoes.shuffle_and_deal()
        for gains in play_shoes(state_table, deal, cut, short_of_money=lambda: money < 2 * bet):
            ended = np.flatnonzero(~np.isnan(gains) & (played < rounds))
            money[ended] += np.where(money[ended] >= bet, bet * gains[ended], 0)
            played[ended] += 1
            history[ended, played[ended]] = money[ended]
    return history


def _generator(seed: int | None) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise BadValue(f"seed must be a whole number, 0 or more, not {seed!r}.") from None
