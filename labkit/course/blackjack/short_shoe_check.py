"""Whether the student's game plays on when its shoe runs out. Any new cards will do."""

from dataclasses import replace
from typing import Any

from labkit.cards.card import Card, parse_cards
from labkit.course.blackjack.game_driver import CannotPlay, GameDriver
from labkit.course.blackjack.stages import Action, Scenario, in_words
from labkit.exercises.exercise import Failure, Mistake

_FULL_SHOE = 312
_TIED_ROUND = parse_cards("KS TH QD TC")
_MOST_TIES = 6  # In a row. More than that, and no round is being played.
_NO_NEW_SHOE = Mistake(
    "no new shoe when the cards run out",
    "That can happen at any card, even in mid-round. If the shoe is empty, get a new_shoe(6).",
)


def short_shoe_failure(game_class: Any, short: Scenario) -> Failure | None:
    """How the student's game fails with this short shoe."""
    return _failure(game_class, short.shoe(), short.steps())


def fails_with_full_shoe(game_class: Any, short: Scenario) -> bool:
    """Whether it fails when these cards end a real shoe. A cut card may count on its length."""
    rounds = (_FULL_SHOE - len(short.shoe())) // len(_TIED_ROUND)
    moves: list[Action] = [10, *["Deal", "Stand"] * rounds, *short.steps()]
    return _failure(game_class, _TIED_ROUND * rounds + short.shoe(), moves) is not None


def _failure(game_class: Any, shoe: list[Card], moves: list[Action]) -> Failure | None:
    made: list[Action] = []
    try:
        game = GameDriver(game_class, shoe)
        for move in moves:
            made.append(move)
            _make(game, move)
        bankroll = game.bankroll
        for _ in range(_MOST_TIES):
            for move in ("Deal", "Stand"):
                made.append(move)
                _make(game, move)
            if game.bankroll != bankroll:
                return None
        text = f"In {_MOST_TIES} more rounds of Deal and Stand, the bankroll never changed."
        failure = Failure(text, _NO_NEW_SHOE, printed=game.printed)
        made = moves
    except CannotPlay as stopped:
        failure = stopped.failure
        if failure.problem and isinstance(failure.problem.error, IndexError | StopIteration):
            failure = replace(failure, mistake=_NO_NEW_SHOE)
    story = f"The shoe held only {len(shoe)} cards, and the moves were: {in_words(made)}."
    return replace(failure, what_happened=f"{story}\n{failure.what_happened}")


def _make(game: GameDriver, move: Action) -> None:
    if move == "Deal":
        game.type_bet(10)  # The student's game may empty the box after each round.
        game.start_round(10)
    elif isinstance(move, str):
        game.click(move)
