"""Finds where the student's game first parts from labkit's in one script, and says so."""

from dataclasses import replace
from functools import partial
from typing import Any

from labkit.cards.card import parse_cards
from labkit.course.blackjack.bankroll_check import bankroll_faults, blocked_click, play_fault
from labkit.course.blackjack.playing import Fault, Played, play_script, right_table
from labkit.course.blackjack.shown_hands import HOLE_SHOWN, NOT_DRAWN
from labkit.course.blackjack.stages import in_words
from labkit.course.blackjack.table_check import TableCheck
from labkit.course.blackjack.wrong_games import known_mistake
from labkit.exercises.exercise import Failure, Script
from labkit.exercises.games.replay import RightGame, replay_offer
from labkit.exercises.values import show


def faults_in(played: Played, table: TableCheck, tests_hole_card: bool) -> list[Fault]:
    """All that is wrong in a game, earliest first."""
    faults = [*table.card_faults(played), *bankroll_faults(played)]
    if tests_hole_card and not faults and not played.driver.failure:
        faults += table.hole_card_leaks(played)
    if blocked := blocked_click(played):  # That explains whatever else is wrong from then on.
        faults = [each for each in faults if each.turn.number < blocked.turn.number]
        faults.append(blocked)
    elif played.went_wrong:
        faults.append(play_fault(played))
    # A round that has ended early shows its hole card, but that is not the mistake.
    return sorted(faults, key=lambda fault: (fault.turn.number, fault.kind == "hole card"))


def crash_failure(played: Played, failure: Failure) -> Failure:
    """The failure of a game whose code did not finish, with the moves that led there."""
    place = len(played.driver.record) - 1
    return _with_story(played, failure, len(played.moves), place, tests_hole_card=False)


def fault_failure(played: Played, faults: list[Fault], history: list[Played]) -> Failure:
    """The first move with a fault, in words. `history` is all that the game has played."""
    first = faults[0]
    turn = first.turn
    lines = [f"After {turn.seen.caption}, {first.text}"]
    for fault in faults[1:]:
        if fault.turn is turn and first.kind != "early payment":
            lines.append(fault.text[0].upper() + fault.text[1:])
    mistake = first.mistake
    if played.went_wrong and mistake in (NOT_DRAWN, HOLE_SHOWN):
        mistake = None  # It may be showing just what it holds, and playing wrongly.
    if played.went_wrong and first.kind in ("cards", "play") and mistake is None:
        mistake = known_mistake(played, history)
    failure = Failure("\n".join(lines), mistake, printed=played.driver.printed())
    return _with_story(played, failure, turn.number, turn.place, first.kind == "hole card")


def _with_story(
    played: Played, failure: Failure, move_count: int, place: int, tests_hole_card: bool
) -> Failure:
    script = played.script
    moves = played.moves[:move_count]
    why_illegal = right_table(script.cards, tuple(moves)).why_illegal
    cards = show(parse_cards(script.cards))
    story = f"The shoe began {cards}, and the moves were: {in_words(moves)}{why_illegal}."
    # A blocked click is a fault only once the money has gone wrong.
    if not played.driver.record[place].was_made:
        move_count = len(played.moves)
    so_far = script._replace(moves=script.moves[:move_count])
    return replace(
        failure,
        what_happened=f"{story}\n{failure.what_happened}",
        retry=partial(_retry, so_far, tests_hole_card),
        offer=replay_offer(played.driver, _right_game(played), place, failure.what_happened),
    )


def _retry(script: Script, tests_hole_card: bool, game_class: Any) -> Failure | None:
    played = play_script(game_class, script)
    retry = partial(_retry, script, tests_hole_card)
    if played.driver.failure:
        return replace(played.driver.failure, retry=retry)
    if played.went_wrong or faults_in(played, TableCheck(game_class), tests_hole_card):
        return Failure("", retry=retry)
    return None


def _right_game(played: Played) -> RightGame:
    places = [turn.place for turn in played.turns]
    if played.driver.failure:
        places.append(len(played.driver.record) - 1)
    right: RightGame = {}
    for number, place in enumerate(places):
        table = right_table(played.script.cards, tuple(played.moves[:number]))
        right[place] = table.screen(), table.bankroll
    return right
