"""The MyBlackJack exercise: its stages, each judged by the money and by what is on the table."""

from dataclasses import replace
from typing import Any

from labkit.blackjack.game import Game
from labkit.blackjack.rules import STARTING_BANKROLL
from labkit.cards.card import CARDS
from labkit.course.blackjack.playing import BUTTONS, KIND, Played, play_script, right_table
from labkit.course.blackjack.script_check import crash_failure, fault_failure, faults_in
from labkit.course.blackjack.short_shoe_check import short_shoe_failure
from labkit.course.blackjack.stages import STAGES, Stage, script_of
from labkit.course.blackjack.table_check import TableCheck
from labkit.exercises.controls import number_box
from labkit.exercises.exercise import Exercise, Failure, Finding, Move
from labkit.exercises.games.driver import NOT_IN_VIEW, CannotPlay, GameDriver
from labkit.exercises.games.replay import replay_offer
from labkit.exercises.games.words import stage_heading
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import same, show
from labkit.exercises.widget_driver import hidden_widgets, is_wired


def _missing_part(game_class: Any) -> Failure | None:
    """How a game fails the first stage, which needs no play."""
    driver = GameDriver(KIND, game_class, list(CARDS) * 6)
    with driver.playing():
        bankroll = driver.start().watched
        if not same(bankroll, STARTING_BANKROLL):
            text = f"A new game's bankroll is {show(bankroll)}, not {STARTING_BANKROLL}."
            raise CannotPlay(Failure(text))
        if number_box(driver.all_widgets()) is None:
            text = "Your view holds no number box for the bet, such as an IntText."
            raise CannotPlay(Failure(text, NOT_IN_VIEW))
        opening: list[Move] = []
        if is_wired(driver.require_button("Deal", [])):
            opening = [10, "Deal"]  # Hit and Stand may appear only in a round.
        for label in BUTTONS[1:]:
            driver.require_button(label, opening)
    failure = driver.failure
    if failure is None:
        return None
    right = {}
    for place in range(len(driver.record)):
        table = right_table("", (10, "Deal")[:place])
        right[place] = table.screen(), table.bankroll
    offer = replay_offer(driver, right, len(driver.record) - 1, failure.what_happened)
    return replace(failure, retry=_missing_part, offer=offer)


class _StageCheck:
    """Takes one game class through the stages, in their order."""

    def __init__(self, game_class: Any) -> None:
        self.game_class = game_class
        self.table = TableCheck(game_class)
        self.broken_stage: int | None = None  # Whose rule the latest failure broke, if known.
        self._history: list[Played] = []
        self._paid_for: set[str] = set()  # The kinds of fault that have cost a stage.

    def failure(self, stage: Stage) -> Failure | None:
        """How the game fails this stage."""
        self.broken_stage = None
        if not stage.scripts:
            return _missing_part(self.game_class)
        games = []
        for script in stage.scripts:
            played = play_script(self.game_class, script)
            if played.driver.failure:
                return crash_failure(played, played.driver.failure)
            games.append(played)
        self._history += games
        failure = self._first_fault(games, stage.tests_hole_card)
        for short in stage.short_shoes:
            failure = failure or short_shoe_failure(short, self.game_class)
        return failure

    def _first_fault(self, games: list[Played], tests_hole_card: bool) -> Failure | None:
        faulty = []
        for played in games:
            faults = faults_in(played, self.table, tests_hole_card and played is games[0])
            faults = [fault for fault in faults if fault.kind not in self._paid_for]
            if faults:
                faulty.append((played, faults))
        if not faulty:
            return None
        for played, faults in faulty:
            if not played.went_wrong:  # Wrong play also shows wrong cards, and is no excuse later.
                self._paid_for.update(fault.kind for fault in faults)
        # Wrong money says more than wrong cards do, so such a game comes first.
        played, faults = min(faulty, key=lambda pair: not pair[0].went_wrong)
        self.broken_stage = faults[0].stage
        return fault_failure(played, faults, self._history)


def _borrowed_work(game_class: Any) -> Failure | None:
    with hidden_widgets():
        failure = calls_reference(MY_BLACKJACK, game_class, (list(CARDS) * 6,))
    return failure and replace(failure, retry=_borrowed_work)


def _test(game_class: Any) -> Finding:
    check = _StageCheck(game_class)
    first = None
    points = 0
    for number, stage in enumerate(STAGES, start=1):
        failure = check.failure(stage)
        if failure is None:
            points += stage.points
            continue
        if first is None:
            titles = [each.title for each in STAGES]
            heading = stage_heading(titles, number, check.broken_stage or number)
            first = replace(failure, what_happened=f"{heading}\n{failure.what_happened}")
        if number == 1 or failure.ran_away:
            break
    if points and (failure := _borrowed_work(game_class)):
        return failure
    if first is None:
        return check.table.remark
    return replace(first, points=points)


MY_BLACKJACK = Exercise(
    name="MyBlackJack",
    points=sum(stage.points for stage in STAGES),
    solution=Game,
    test=_test,
    sample_round=script_of("7H 9C 5S 6D 8D 3S", "10 Deal Hit Stand"),
    slow_setup=150,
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
