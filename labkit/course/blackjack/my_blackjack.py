"""The MyBlackJack exercise: stacked shoes, played through her own buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from labkit.blackjack.game import Game
from labkit.blackjack.rules import STARTING_BANKROLL, dealer_hits, hand_value, settle
from labkit.cards.card import CARDS, parse_cards
from labkit.course.blackjack.game_driver import CannotPlay, GameDriver
from labkit.course.blackjack.settling import WRONG_SETTLEMENTS
from labkit.course.blackjack.stages import STAGES, Action, Scenario, Stage, in_words, play
from labkit.exercises.exercise import CustomCheck, Exercise, Failure, Mistake
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import same, show
from labkit.exercises.widget_driver import hidden_widgets

_NATURAL = Mistake(
    "a natural does not end the round",
    "If either hand is 21 after the first four cards, settle the bet at once.",
)


class Played(NamedTuple):
    """A scenario as her game played it. A bet is what her box held after it was typed."""

    scenario: Scenario
    moves: list[Action]
    bankroll: Any
    printed: str


def _play_student_game(game_class: Any, scenario: Scenario) -> Played:
    table = GameDriver(game_class, scenario.shoe())
    moves: list[Action] = []
    for move in scenario.steps():
        if not isinstance(move, str):
            held = table.type_bet(move)
            # Her box may refuse an illegal bet, but it has to take an ordinary one.
            moves.append(move if 1 <= move <= 100 else held)
        elif table.is_wired(move):
            table.click(move)
            moves.append(move)
        else:
            advice = "Hand it one of your methods with on_click, with no brackets after the name."
            text = f"Clicking {move} runs nothing."
            raise CannotPlay(Failure(text, Mistake("a button is not wired", advice)))
    return Played(scenario, moves, table.bankroll, table.printed)


def _play_reference(played: Played, **functions: Any) -> Game:
    return play(played.scenario.shoe(), played.moves, **functions)


def _with(**functions: Any) -> Callable[[Played], float]:
    return lambda played: _play_reference(played, **functions).bankroll


def _two_cards_each(played: Played) -> float:
    first, second, third, *rest = played.scenario.shoe()
    return play([first, third, second, *rest], played.moves).bankroll


_WRONG_GAMES: list[tuple[str, str, Callable[[Played], float]]] = [
    (
        "the bankroll never changes",
        "When a round ends, add what settle returns to self.bankroll.",
        lambda played: STARTING_BANKROLL,
    ),
    (
        "the cards are dealt in another order",
        "They go one at a time: player, dealer, player, dealer.",
        _two_cards_each,
    ),
    (
        "deals from the back of the shoe",
        "pop() takes the last card. The front of the shoe is place 0.",
        lambda played: play(played.scenario.shoe()[::-1], played.moves).bankroll,
    ),
    (
        "the dealer never draws",
        "After Stand, the dealer takes cards for as long as dealer_hits says so.",
        _with(dealer_hits=lambda cards: False),
    ),
    (
        "the dealer draws only once",
        "The dealer may need several cards, so keep asking dealer_hits.",
        _with(dealer_hits=lambda cards: len(cards) == 2 and dealer_hits(cards)),
    ),
    (
        "the dealer stands on soft 17",
        "At this table the dealer hits a 17 in which an ace counts 11.",
        _with(dealer_hits=lambda cards: hand_value(cards) < 17),
    ),
    (
        "the bet is taken twice",
        "settle gives the whole gain or loss. If Deal takes the bet, give it back at the end.",
        _with(settle=lambda player, dealer, bet: settle(player, dealer, bet) - bet),
    ),
    *((name, advice, _with(settle=wrong)) for name, advice, wrong in WRONG_SETTLEMENTS),
]


def _wrong_bankroll(played: Played, history: list[Played]) -> Failure:
    game = _play_reference(played)
    moves = in_words(played.moves)
    text = (
        f"The shoe began {show(parse_cards(played.scenario.cards))}, and the moves were: {moves}.\n"
        f"That ends with {show(game.player)} for the player and {show(game.dealer)} for the "
        f"dealer, and a bankroll of {game.bankroll:g}. Yours was {show(played.bankroll)}."
    )
    matches = {
        name: Mistake(name, advice)
        for name, advice, bankroll in _WRONG_GAMES
        if all(same(each.bankroll, bankroll(each)) for each in history)
    }
    if len(matches) == 1:
        return Failure(text, matches.popitem()[1], printed=played.printed)
    unpaid = len(played.moves) == 2 and played.bankroll in (
        STARTING_BANKROLL,
        STARTING_BANKROLL - game.bet,
    )
    return Failure(text, _NATURAL if unpaid else played.scenario.tests, printed=played.printed)


def _stage_failure(game_class: Any, stage: Stage, history: list[Played]) -> Failure | None:
    if not stage.scenarios:
        GameDriver(game_class, list(CARDS) * 6).require_parts()
    rounds = [_play_student_game(game_class, scenario) for scenario in stage.scenarios]
    history += rounds
    wrong = [each for each in rounds if not same(each.bankroll, _play_reference(each).bankroll)]
    return _wrong_bankroll(wrong[0], history) if wrong else None


def _retry(stage: Stage, game_class: Any) -> Failure | None:
    """Whether another game fails this stage. It stops at the first wrong round."""
    retry = partial(_retry, stage)
    with hidden_widgets():
        try:
            if not stage.scenarios:
                GameDriver(game_class, list(CARDS) * 6).require_parts()
            for scenario in stage.scenarios:
                played = _play_student_game(game_class, scenario)
                if not same(played.bankroll, _play_reference(played).bankroll):
                    return Failure("", retry=partial(_retry, stage._replace(scenarios=(scenario,))))
        except CannotPlay as stopped:
            return replace(stopped.failure, retry=retry)
    return None


def _extra_check(exercise: Exercise, game_class: Any) -> Failure | None:
    failures: list[tuple[int, Failure]] = []
    history: list[Played] = []
    points = 0
    with hidden_widgets():
        for number, stage in enumerate(STAGES, start=1):
            try:
                failure = _stage_failure(game_class, stage, history)
            except CannotPlay as stopped:
                failure = stopped.failure
                if number == 1 or failure.ran_away:
                    failures.append((number, failure))
                    break
            if failure is None:
                points += stage.points
            else:
                failures.append((number, failure))
        if points and (failure := calls_reference(exercise, game_class, (list(CARDS) * 6,))):
            return failure
    if not failures:
        return None
    number, failure = failures[0]
    done = {1: "", 2: "✓ Stage 1 is done. "}.get(number, f"✓ Stages 1 to {number - 1} are done. ")
    heading = f"{done}Stage {number} of {len(STAGES)} is next: {STAGES[number - 1].title}."
    text, retry = f"{heading}\n{failure.what_happened}", partial(_retry, STAGES[number - 1])
    return replace(failure, what_happened=text, points=points, retry=retry)


MY_BLACKJACK = Exercise(
    name="MyBlackJack",
    points=sum(stage.points for stage in STAGES),
    solution=Game,
    custom=CustomCheck(extra_check=_extra_check, slow_setup=2800),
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
