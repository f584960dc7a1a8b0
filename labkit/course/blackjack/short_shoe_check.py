"""Whether the student's game plays on when its shoe runs out. Any new cards will do."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from labkit.course.blackjack.playing import KIND, right_table, start_round
from labkit.course.blackjack.stages import in_words
from labkit.exercises.exercise import Failure, Mistake, Move, Script
from labkit.exercises.games.driver import CannotPlay, GameDriver
from labkit.exercises.games.replay import RightGame, replay_offer
from labkit.exercises.games.words import ANY_CARDS

_FULL_SHOE = 312
_TIED_ROUND = "KS TH QD TC "
_MOST_TIES = 6  # In a row. More than that, and no round is being played.
_NO_NEW_SHOE = Mistake(
    "no new shoe when the cards run out",
    "That can happen at any card, even in mid-round. If the shoe is empty, get a new_shoe(6).",
)


def short_shoe_failure(short: Script, game_class: Any) -> Failure | None:
    """How the game fails with this short shoe, if it also fails when these cards end a real one."""
    driver = _play(short, game_class)
    failure = driver.failure
    if failure is None:
        return None
    if not (failure.ran_away or _retry(_ending_a_full_shoe(short), game_class)):
        return None  # A cut card may count on the shoe's length.
    if _took_from_an_empty_shoe(failure):
        failure = replace(failure, mistake=_NO_NEW_SHOE)
    parted_at = len(driver.record) - 1
    if failure.problem is None:
        parted_at = _end_of(short, driver)
    moves = _moves(driver, parted_at)
    story = f"The shoe held only {len(driver.shoe)} cards, and the moves were: {in_words(moves)}."
    return replace(
        failure,
        what_happened=f"{story}\n{failure.what_happened}",
        retry=partial(_retry, short),
        offer=replay_offer(driver, _right_game(short, driver), parted_at, failure.what_happened),
    )


def _retry(short: Script, game_class: Any) -> Failure | None:
    failure = _play(short, game_class).failure
    return failure and replace(failure, retry=partial(_retry, short))


def _ending_a_full_shoe(short: Script) -> Script:
    rounds = (_FULL_SHOE - len(short.shoe())) // len(_TIED_ROUND.split())
    moves = ("Deal", "Stand") * rounds + short.moves
    return Script(_TIED_ROUND * rounds + short.cards, moves, is_short=True)


def _play(short: Script, game_class: Any) -> GameDriver:
    driver = GameDriver(KIND, game_class, short.shoe())
    with driver.playing():
        driver.start()
        for move in short.moves:
            _make(driver, move)
        bankroll = driver.record[-1].watched
        for _ in range(_MOST_TIES):
            _make(driver, "Deal")
            _make(driver, "Stand")
            if driver.record[-1].watched != bankroll:
                return driver
        text = f"In {_MOST_TIES} more rounds of Deal and Stand, the bankroll never changed."
        raise CannotPlay(Failure(text, _NO_NEW_SHOE))
    return driver


def _make(driver: GameDriver, move: Move) -> None:
    if move == "Deal":
        driver.play(10)  # The student's game may empty the box after each round.
        start_round(driver, 10)
    elif isinstance(move, str):
        driver.play(move)


def _took_from_an_empty_shoe(failure: Failure) -> bool:
    problem = failure.problem
    if problem is None or problem.line is None:
        return False
    is_taking = re.search(r"\.pop|next\(|shoe|deck", problem.line.text) is not None
    return is_taking and isinstance(problem.error, IndexError | StopIteration)


def _moves(driver: GameDriver, last_place: int) -> list[Move]:
    return [each.move for each in driver.record[: last_place + 1] if each.move is not None]


def _end_of(short: Script, driver: GameDriver) -> int:
    """The place in the record of the script's last move, which is always a Stand."""
    stands = [place for place, each in enumerate(driver.record) if each.move == "Stand"]
    if len(stands) < short.moves.count("Stand"):
        return len(driver.record) - 1
    return stands[short.moves.count("Stand") - 1]


def _right_game(short: Script, driver: GameDriver) -> RightGame:
    right: RightGame = {}
    for place in range(len(driver.record)):
        moves = [move for move in _moves(driver, place) if move in short.moves]
        table = right_table(short.cards, tuple(moves))
        if table.cards_taken > len(driver.shoe):
            right[place] = ANY_CARDS, None
            break
        right[place] = table.screen(), table.bankroll
    return right
