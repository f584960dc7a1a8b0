"""The MyBlackJack exercise: its stages, each judged by the money and by what is on the table."""

from dataclasses import replace
from functools import partial
from typing import Any

from labkit.blackjack.game import Game
from labkit.cards.card import CARDS
from labkit.course.blackjack.bankroll_check import bankroll_failure
from labkit.course.blackjack.game_driver import CannotPlay, GameDriver
from labkit.course.blackjack.playing import Played, play_scenario
from labkit.course.blackjack.sample_round import sample_round
from labkit.course.blackjack.short_shoe_check import fails_with_full_shoe, short_shoe_failure
from labkit.course.blackjack.stages import STAGES, Scenario, Stage
from labkit.course.blackjack.table_check import TableCheck
from labkit.exercises.exercise import CustomCheck, Exercise, Failure, Finding
from labkit.exercises.technique import calls_reference
from labkit.exercises.widget_driver import hidden_widgets


def _stage_failure(stage: Stage, table: TableCheck, history: list[Played]) -> Failure | None:
    """How a game fails a stage. It raises CannotPlay if its code does not finish."""
    game_class = table.game_class
    if not stage.scenarios:
        GameDriver(game_class, list(CARDS) * 6).require_parts()
        return None
    games = [play_scenario(game_class, scenario) for scenario in stage.scenarios]
    history += games
    if wrong := next((each for each in games if each.went_wrong), None):
        return replace(bankroll_failure(wrong, history), retry=partial(_retry_money, stage))
    for short in stage.short_shoes:
        failure = short_shoe_failure(game_class, short)
        if failure and (failure.ran_away or fails_with_full_shoe(game_class, short)):
            return replace(failure, retry=partial(_retry_short_shoe, short))
    if failure := table.new_failure(games):
        return replace(failure, retry=partial(_retry_table, stage))
    return None


def _retry_money(stage: Stage, game_class: Any) -> Failure | None:
    """Whether another game fails this stage. It stops at the first wrong round."""
    with hidden_widgets():
        try:
            if not stage.scenarios:
                GameDriver(game_class, list(CARDS) * 6).require_parts()
            for scenario in stage.scenarios:
                if play_scenario(game_class, scenario).went_wrong:
                    just_this = stage._replace(scenarios=(scenario,))
                    return Failure("", retry=partial(_retry_money, just_this))
        except CannotPlay as stopped:
            return replace(stopped.failure, retry=partial(_retry_money, stage))
    return None


def _retry_short_shoe(short: Scenario, game_class: Any) -> Failure | None:
    with hidden_widgets():
        failure = short_shoe_failure(game_class, short)
    return failure and replace(failure, retry=partial(_retry_short_shoe, short))


def _retry_table(stage: Stage, game_class: Any) -> Failure | None:
    with hidden_widgets():
        try:
            games = (play_scenario(game_class, scenario) for scenario in stage.scenarios)
            failure = TableCheck(game_class).new_failure(games)
        except CannotPlay as stopped:
            failure = stopped.failure
    return failure and replace(failure, retry=partial(_retry_table, stage))


def _extra_check(exercise: Exercise, game_class: Any) -> Finding:
    failures: list[tuple[int, Failure]] = []
    history: list[Played] = []
    table, points = TableCheck(game_class), 0
    with hidden_widgets():
        for number, stage in enumerate(STAGES, start=1):
            try:
                failure = _stage_failure(stage, table, history)
            except CannotPlay as stopped:
                failure = replace(stopped.failure, retry=partial(_retry_money, stage))
            if failure is None:
                points += stage.points
                continue
            failures.append((number, failure))
            if number == 1 or failure.ran_away:
                break
        if points and (failure := calls_reference(exercise, game_class, (list(CARDS) * 6,))):
            return failure
    if not failures:
        return table.remark
    number, failure = failures[0]
    done = {1: "", 2: "✓ Stage 1 is done. "}.get(number, f"✓ Stages 1 to {number - 1} are done. ")
    heading = f"{done}Stage {number} of {len(STAGES)} is next: {STAGES[number - 1].title}."
    return replace(failure, what_happened=f"{heading}\n{failure.what_happened}", points=points)


MY_BLACKJACK = Exercise(
    name="MyBlackJack",
    points=sum(stage.points for stage in STAGES),
    solution=Game,
    custom=CustomCheck(
        extra_check=_extra_check,
        sample_round=partial(
            sample_round, cards="7H 9C 5S 6D 8D 3S", after_deal=["Hit", "Stand"], bet=10
        ),
        slow_setup=2800,
    ),
    hints=[
        "Work on one stage at a time, and run the check after each. It names the next stage.",
        "List what the game has to remember between clicks: the shoe, the bankroll, the bet, both "
        "hands, and whether a round is on. Each is a self.something, first set in __init__.",
        "Give each button a method that takes (self, button), and hand it to on_click. "
        "self.shoe.pop(0) takes the next card.",
        "A round can end in three places: a natural after Deal, a bust after Hit, and after "
        "Stand. Write one method that settles the bet and ends the round, and call it from all.",
        "Deal: if a round is on or the bet is illegal, return. Otherwise store the bet, deal four "
        "cards, and end the round if either hand is 21. Hit: if no round is on, return. Otherwise "
        "add a card, and end the round if it is bust. Stand: if no round is on, return. Otherwise "
        "draw while dealer_hits says so, and end the round.",
    ],
)
