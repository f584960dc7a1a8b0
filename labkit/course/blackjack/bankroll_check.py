"""Whether the student's game plays legally, keeps the right bankroll, and shows the right one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from labkit.blackjack.rules import STARTING_BANKROLL, hand_value
from labkit.course.blackjack.playing import Fault, Played, Turn, has_wrong_bankroll
from labkit.exercises.exercise import Mistake
from labkit.exercises.values import same, show

_NUMBER = re.compile(r"\d{1,9}(?:,\d{3})*(?:\.\d+)?")
# 1000 alone may be the largest bet, or what a player starts with.
_FIRST_BANKROLL = re.compile(
    r"(?i)(?<!starting )(?<!initial )"
    r"(bankroll|balance|money|chips|cash|you have)( is)?\W{1,4}1,?000"
)

_STALE = Mistake(
    "the bankroll on show is out of date", "Write it on the table after you have changed it."
)
_NO_DEAL = Mistake("Deal is off between rounds", "However a round ends, bring Deal back.")
_OUT_OF_TURN = Mistake(
    "a click out of turn changes the game",
    "Remember whether a round is on. Deal needs there to be none, and Hit and Stand need one.",
)
_BAD_BET = Mistake("an illegal bet is taken", "Deal only if the bet is from 1 to the bankroll.")


def blocked_click(played: Played) -> Fault | None:
    """The first legal click that could not be made, in a game that then went wrong."""
    if not played.went_wrong:
        return None
    for turn in played.turns:
        # A game may stand on 21 by itself.
        has_stood = turn.move == "Stand" and hand_value(turn.right.player) == 21
        is_due = isinstance(turn.move, str) and not turn.right.why_illegal and not has_stood
        if is_due and not turn.seen.was_made:
            is_later_deal = turn.move == "Deal" and turn.right.cards_taken > 4
            text = "nothing happened: that button was greyed out or hidden."
            return Fault(turn, text, "play", _NO_DEAL if is_later_deal else None)
    return None


def play_fault(played: Played) -> Fault:
    """The last move of a game whose money went wrong, or that dealt when it should not."""
    before, last = played.turns[-2:]
    if not last.right.why_illegal:
        bankroll = show(last.seen.watched)
        text = f"your bankroll was {bankroll}, but it should be {last.right.bankroll:g}."
        return Fault(last, text, "play")
    change = "your game dealt a card"
    if has_wrong_bankroll(last):
        change = f"your bankroll went from {last.right.bankroll:g} to {show(last.seen.watched)}"
    elif last.move == "Deal":
        change = "your game dealt cards"
    # A game that has taken an illegal bet thinks that the next click is in turn.
    is_bad_bet = any(_is_bad_bet(turn) for turn in (before, last))
    mistake = _BAD_BET if is_bad_bet else _OUT_OF_TURN
    return Fault(last, f"{change}, but that click should change nothing.", "play", mistake, stage=7)


def _is_bad_bet(turn: Turn) -> bool:
    return turn.move == "Deal" and bool(turn.right.why_illegal) and not turn.right.in_round


def bankroll_faults(played: Played) -> Iterator[Fault]:
    """A bet that is settled while the round is on, or an old bankroll that is left on show."""
    for before, turn in pairwise(played.turns):
        right = turn.right
        bankroll = turn.seen.watched
        if right.is_players_turn:
            if not (same(bankroll, right.bankroll) or same(bankroll, right.bankroll - right.bet)):
                text = (
                    f"your bankroll was {show(bankroll)}, but the player has "
                    f"{hand_value(right.player)} and has not stood, so nothing is won or lost yet."
                )
                yield Fault(turn, text, "early payment")
        elif stale := _old_bankroll_on_show(before.right.bankroll, turn):
            text = f"your game showed {stale:g}, but the bankroll had become {right.bankroll:g}."
            yield Fault(turn, text, "old bankroll", _STALE, stage=2)


def _old_bankroll_on_show(old: float, turn: Turn) -> float | None:
    if turn.right.bankroll == old or not same(turn.seen.watched, turn.right.bankroll):
        return None
    screen = turn.seen.screen
    words = screen.words()
    found = _NUMBER.findall(f"{words} {screen.printed}")
    numbers = [float(number.replace(",", "")) for number in found]
    if screen.has_more or any(abs(number - turn.right.bankroll) < 1 for number in numbers):
        return None
    if old == STARTING_BANKROLL and not _FIRST_BANKROLL.search(words):
        return None
    for stale in (old, old - turn.right.bet):  # A game may have been holding the stake.
        if stale > turn.right.bet and stale in numbers:
            return stale
    return None
