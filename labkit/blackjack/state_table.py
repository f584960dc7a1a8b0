"""A round of BlackJack as a table to look up: this state and this card give that state."""

from collections import deque
from typing import NamedTuple

import numpy as np

from labkit.blackjack.chart import Chart, Situation, upcard_number
from labkit.blackjack.hands import PIPS
from labkit.blackjack.rules import (
    NATURAL_PAYS,
    Rules,
    best_total,
    dealer_hits_total,
    is_natural_total,
    showdown,
)

Total = tuple[int, bool]  # The best total, and whether it is soft.
NO_CARDS: Total = (0, False)


class State(NamedTuple):
    """All that matters in a round so far. What no longer matters is left out, to keep them few."""

    waiting_for: str  # What the next card will be.
    player: Total = NO_CARDS
    dealer: Total = NO_CARDS
    upcard: int = 0
    can_double: bool = False
    stake: int = 1
    gain: float | None = None  # Set only in the state that a round ends in.


NEW_ROUND = State("first card", can_double=True)
NEW_ROUND_NO_DOUBLE = State("first card")
CLOSED = State("nothing")


class StateTable:
    """Every state that a chart's rounds can come to, numbered so that NumPy can look them up.

    States are numbered 0, 10, 20, … so `after[state + pips - 1]` is the state that a card leads
    to. `gain[state]` is the result of a round that has just ended, and otherwise NaN.
    """

    def __init__(self, chart: Chart, rules: Rules) -> None:
        self._chart = chart
        self._rules = rules
        waiting = deque([NEW_ROUND, NEW_ROUND_NO_DOUBLE, CLOSED])
        self.number = {state: len(PIPS) * row for row, state in enumerate(waiting)}
        after = []
        while waiting:
            state = waiting.popleft()
            for card in PIPS:
                following = self._after(state, card)
                if following not in self.number:
                    self.number[following] = len(PIPS) * len(self.number)
                    waiting.append(following)
                after.append(self.number[following])

        states = list(self.number)
        self.after = np.array(after, dtype=np.intp)
        self.gain = np.array([state.gain for state in states], np.float32).repeat(len(PIPS))
        between = [state.waiting_for in ("first card", "nothing") for state in states]
        self.between_rounds = np.repeat(between, len(PIPS))

    def _after(self, state: State, card: int) -> State:
        waiting_for, player, dealer, upcard, can_double, stake, _ = state
        match waiting_for:
            case "first card":
                return State("upcard", _add(player, card), can_double=can_double)
            case "upcard":
                upcard = upcard_number(card)
                return State("second card", player, _add(dealer, card), upcard, can_double)
            case "second card":
                return State("hole card", _add(player, card), dealer, upcard, can_double)
            case "hole card":
                return self._peek(player, _add(dealer, card), upcard, can_double)
            case "hit":
                return self._players_turn(_add(player, card), dealer, upcard, can_double=False)
            case "double":
                return self._dealers_turn(_add(player, card)[0], dealer, stake=2)
            case "dealer's card":
                return self._dealers_turn(player[0], _add(dealer, card), stake)
        return CLOSED

    def _peek(self, player: Total, dealer: Total, upcard: int, can_double: bool) -> State:
        player_has_natural = is_natural_total(player[0], 2)
        dealer_has_natural = is_natural_total(dealer[0], 2)
        if player_has_natural and dealer_has_natural:
            return _ended(0)
        if player_has_natural:
            return _ended(NATURAL_PAYS)
        if dealer_has_natural:
            return _ended(-1)
        return self._players_turn(player, dealer, upcard, can_double)

    def _players_turn(self, player: Total, dealer: Total, upcard: int, can_double: bool) -> State:
        total, soft = player
        if total <= 21:
            move = self._chart[Situation(total, soft, upcard, can_double)]
            if move == "hit":
                return State("hit", player, dealer, upcard)
            if move == "double":
                return State("double", player, dealer)
        return self._dealers_turn(total, dealer, stake=1)

    def _dealers_turn(self, player_total: int, dealer: Total, stake: int) -> State:
        if player_total <= 21 and dealer_hits_total(*dealer, self._rules):
            return State("dealer's card", (player_total, False), dealer, stake=stake)
        return _ended(stake * showdown(player_total, dealer[0]))


def _add(hand: Total, card: int) -> Total:
    total, soft = hand
    low_total = total - 10 if soft else total
    return best_total(low_total + card, soft or card == 1)


def _ended(gain: float) -> State:
    return State("first card", can_double=True, gain=gain)
