"""What a whole strategy is worth, exactly, off the top of a full shoe."""

from functools import lru_cache

import numpy as np

from labkit.blackjack.chart import (
    MOVES,
    TOTALS,
    Chart,
    Situation,
    Strategy,
    chart_of,
    upcard_number,
)
from labkit.blackjack.dealer import hole_cards
from labkit.blackjack.hands import BUST, PIPS, Bools, Floats, Ints, all_hands, full_shoe, one_card
from labkit.blackjack.odds import Odds
from labkit.blackjack.rules import HOUSE_RULES, Rules, is_natural_total, require_rules


class Column:
    """One column of a chart: all the rounds in which the dealer shows one kind of upcard."""

    def __init__(self, upcard: int, rules: Rules) -> None:
        shoe = full_shoe(rules.decks)
        hands = all_hands()
        unseen = shoe - one_card(upcard)
        self._odds = Odds(hands.counts[0], upcard, unseen, rules)

        # The chance of this upcard together with each hand of two cards.
        dealt = np.zeros(len(hands.size))
        for first in PIPS:
            left = unseen - one_card(first)
            chance = shoe[upcard - 1] / shoe.sum() * unseen[first - 1] / unseen.sum()
            dealt[hands.after[hands.after[0, first - 1]]] += chance * left / left.sum()

        # A blackjack on either side ends the round. The other deals are played.
        left = unseen - hands.counts
        no_blackjack = hole_cards(left, upcard).sum(axis=1) / left.sum(axis=1)
        self._played = dealt * no_blackjack * ~hands.natural
        won = dealt * no_blackjack * hands.natural * self._odds.stand
        lost = dealt * (1 - no_blackjack) * ~hands.natural
        self._from_blackjacks = float(won.sum() - lost.sum())

        # The rows of the hands that a strategy cannot tell apart.
        self._rows: dict[Situation, Ints] = {}
        for total, soft in TOTALS:
            alike = (hands.total == total) & (hands.soft == soft) & self._odds.possible
            if not is_natural_total(total, 2):
                on_two_cards = Situation(total, soft, upcard_number(upcard), can_double=True)
                self._rows[on_two_cards] = np.flatnonzero(alike & (hands.size == 2))
            on_more_cards = Situation(total, soft, upcard_number(upcard), can_double=False)
            self._rows[on_more_cards] = np.flatnonzero(alike & (hands.size > 2))

    def share_of_return(self, chart: Chart) -> float:
        """What these rounds add to the chart's expected return."""
        return self._from_blackjacks + float((self._played * self._worth(chart)).sum())

    def move_values(self, chart: Chart) -> dict[Situation, dict[str, float]]:
        """What each move in each situation would add to the return, if the rest stayed as it is."""
        odds = self._odds
        worth = {"hit": odds.hit(self._worth(chart)), "stand": odds.stand, "double": odds.double}
        # The speck gives a best move even to a hand that this chart never comes to.
        met = self._chance_of_meeting(chart) + 1e-18
        values = {}
        for situation, rows in self._rows.items():
            values[situation] = {move: float(met[rows] @ worth[move][rows]) for move in MOVES}
        return values

    def _makes(self, move: str, chart: Chart) -> Bools:
        """Which hands the chart makes this move on."""
        chosen = np.zeros(len(self._played), dtype=bool)
        for situation, rows in self._rows.items():
            chosen[rows] = chart[situation] == move
        return chosen

    def _worth(self, chart: Chart) -> Floats:
        """The worth of each hand to a player who follows the chart, from big hands to small."""
        odds = self._odds
        hits = self._makes("hit", chart)
        worth = np.where(self._makes("double", chart), odds.double, odds.stand)
        for rows in reversed(odds.hands.layers):
            worth[rows] = np.where(hits[rows], odds.hit(worth, rows), worth[rows])
        return worth

    def _chance_of_meeting(self, chart: Chart) -> Floats:
        """The chance of having to choose a move for each hand, from small hands to big."""
        odds = self._odds
        hits = self._makes("hit", chart)
        met: Floats = self._played.copy()
        for rows in odds.hands.layers:
            after = odds.hands.after[rows]
            onward = (met[rows] * hits[rows])[:, None] * odds.next_card[rows]
            np.add.at(met, after[after != BUST], onward[after != BUST])
        return met


@lru_cache(maxsize=3)  # A set of columns takes about five megabytes.
def columns(rules: Rules) -> list[Column]:
    """The ten columns under these rules."""
    return [Column(upcard, rules) for upcard in PIPS]


def chart_return(chart: Chart, rules: Rules) -> float:
    """The expected return of a round that is played by the chart."""
    return sum(column.share_of_return(chart) for column in columns(rules))


def exact_return(strategy: Strategy, rules: Rules = HOUSE_RULES) -> float:
    """The expected return of a round, for each dollar bet, off the top of a full shoe."""
    require_rules(rules)
    return chart_return(chart_of(strategy), rules)
