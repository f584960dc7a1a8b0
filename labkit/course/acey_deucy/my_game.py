"""The MyAceyDeucy exercise: stacked cards, played through the student's own two buttons."""

import re
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from labkit.acey_deucy import AceyDeucy
from labkit.cards.card import CARDS, Card, parse_cards
from labkit.exercises.exercise import Exercise, Failure, Mistake, Script
from labkit.exercises.games.driver import NOT_WIRED, CannotPlay, GameDriver, GameKind, Snapshot
from labkit.exercises.games.replay import RightGame, replay_offer
from labkit.exercises.games.words import ANY_CARDS, cards_in_words, stage_heading
from labkit.exercises.screen import Screen, ScreenPart, row_of
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import same, show
from labkit.exercises.widget_driver import is_wired

_KIND = GameKind("MyAceyDeucy", ("Deal", "Hit"), "score")
_ROUND = ("Deal", "Hit")
# A win, a loss, the higher card first, each tie, and suits that disagree with the values.
_ROUNDS = ("5C 9C 7C", "5C 9C KC", "9C 5C 7C", "5C 9C 9H", "5C 9C 5H", "5S 9H 7C")
_STAGES = {
    "the look": [Script("", ())],
    "Deal": [Script("5C 6C 2H KH", ("Deal", "Deal"))],
    "Hit Me": [
        *(Script(cards, _ROUND) for cards in _ROUNDS),
        Script("6C 7D 2H 4S 4D TH 2C AD 8H QS 3D JH", _ROUND * 4),
    ],
    "no cheating, no crashing": [
        Script("5C 9C 7C", ("Hit", *_ROUND)),
        Script("5C 9C 7C 8H 2D 6S", (*_ROUND, "Hit", *_ROUND)),
        Script("5C 9C KC 8H 2D 6S", (*_ROUND, "Hit", *_ROUND)),
        Script("5C 9C 7C", _ROUND * 2, is_short=True),
        Script("5C 9C 7C 2H KH", _ROUND * 2, is_short=True),
    ],
}

_BETWEEN_ROUNDS = Mistake(
    "Hit Me plays between rounds",
    "Remember on self whether two cards are waiting. If they are not, hit should return at once.",
)
_LEFT_OVER = Mistake(
    "the last round's cards are still showing",
    "A row stays until you show it again, and a list keeps its cards until you start a new one.",
)
_FROM_THE_BACK = Mistake("deals from the back of the shoe", "The front of the shoe is place 0.")
_SCORE_UNSEEN = Mistake(
    "the score is not shown", "Put it in the surface's message, after you have changed it."
)


class _RightCards(NamedTuple):
    """labkit's game after one move. A move that is not due leaves it as it was."""

    is_due: bool
    cards: list[Card]
    score: float


@cache
def _right_tables(script: Script) -> list[_RightCards]:
    game = AceyDeucy()
    game.deck = script._replace(is_short=False).shoe()
    tables = [_RightCards(True, [], 0)]
    for move in script.moves:
        is_due = game.in_round == (move == "Hit")
        if move == "Deal":
            game.deal()
        elif is_due:
            game.hit()
        tables.append(_RightCards(is_due, list(game.table), game.score))
    return tables


def _play(script: Script, game_class: Any) -> GameDriver:
    """The student's game, played until it parts from labkit's."""
    driver = GameDriver(_KIND, game_class, script.shoe())
    with driver.playing():
        driver.start()
        if not script.moves:
            _require_parts(driver)
        for move, right in zip(script.moves, _right_tables(script)[1:], strict=True):
            before = driver.record[-1].screen.face_up()
            snapshot = driver.play(move)
            # When the cards run out, a game may stop or reshuffle, but not crash.
            if not script.is_short and (fault := _fault(snapshot, right, before, driver.shoe)):
                raise CannotPlay(fault)
    return driver


def _require_parts(driver: GameDriver) -> None:
    first = driver.record[0]
    if not first.screen.of_kind("message"):
        raise CannotPlay(Failure("Your view shows no CardSurface."))
    if not same(first.watched, 0):
        raise CannotPlay(Failure(f"A new game's score is {show(first.watched)}, not 0."))
    for label, opening in (("Deal", []), ("Hit", ["Deal"])):
        button = driver.require_button(label, opening)
        if not is_wired(button):
            raise CannotPlay(Failure(f"Clicking {button.description} runs nothing.", NOT_WIRED))


def _fault(
    snapshot: Snapshot, right: _RightCards, before: list[Card], shoe: list[Card]
) -> Failure | None:
    """How the two games differ after a move."""
    seen = snapshot.screen.face_up()
    after = f"After {snapshot.caption}"
    showed = f"{after}, your game showed {cards_in_words(seen)}"
    between_rounds = _BETWEEN_ROUNDS if snapshot.move == "Hit" and not right.is_due else None
    if right.is_due and not snapshot.was_made:
        return Failure(f"{snapshot.caption} was greyed out or hidden, so it could not be clicked.")
    if between_rounds:
        if not set(seen) <= set(before):
            return Failure(f"{showed}, but that click should deal nothing.", between_rounds)
    # A game may refuse a second Deal, and keep its two cards.
    elif sorted(seen) != sorted(right.cards) and (right.is_due or len(seen) != 2):
        text = f"{showed}, but it should show {cards_in_words(right.cards)}."
        return Failure(text, _dealing_mistake(seen, right.cards, before, shoe))
    score = f"{after}, your score was {show(snapshot.watched)}"
    if not same(snapshot.watched, right.score):
        return Failure(f"{score}, but it should be {right.score}.", between_rounds)
    if snapshot.move == "Hit" and right.is_due and not _may_show(snapshot.screen, right.score):
        return Failure(f"{score}, but that number was not in sight.", _SCORE_UNSEEN)
    return None


def _may_show(screen: Screen, score: float) -> bool:
    numbers = re.findall(r"\d{1,9}", f"{screen.words()} {screen.printed}")
    return screen.has_more or abs(score) in map(float, numbers)


def _dealing_mistake(
    seen: list[Card], right: list[Card], before: list[Card], shoe: list[Card]
) -> Mistake | None:
    if len(right) == 2 and set(right) < set(seen) <= {*right, *before}:
        return _LEFT_OVER
    wrong = sorted(set(seen) - set(right))
    if wrong and wrong == shoe[-len(wrong) :]:
        return _FROM_THE_BACK
    return None


def _retry(script: Script, game_class: Any) -> Failure | None:
    failure = _play(script, game_class).failure
    return failure and replace(failure, retry=partial(_retry, script))


def _explained(script: Script, driver: GameDriver, failure: Failure) -> Failure:
    """The failure with the moves that led to it, and the ways to play them again."""
    parted_at = len(driver.record) - 1
    right: RightGame = {}
    for place, table in enumerate(_right_tables(script)):
        controls = (ScreenPart("button", "Deal"), ScreenPart("button", "Hit Me"))
        message = ScreenPart("message", text=f"Your score is {table.score}.")
        right[place] = Screen((row_of("Cards", table.cards), message, *controls)), table.score
    if script.is_short:
        right[len(_ROUND) + 1] = right[len(_ROUND) + 2] = ANY_CARDS, None
    text = failure.what_happened
    offer = replay_offer(driver, right, parted_at, text)
    if script.moves:
        moves = ", ".join(snapshot.caption for snapshot in driver.record[1:])
        began = "held only" if script.is_short else "began"
        cards = show(parse_cards(script.cards))
        text = f"The shoe {began} {cards}, and the moves were: {moves}.\n{text}"
    retry = partial(_retry, script._replace(moves=script.moves[:parted_at]))
    return replace(failure, what_happened=text, retry=retry, offer=offer)


def _test(game_class: Any) -> Failure | None:
    for number, scripts in enumerate(_STAGES.values(), start=1):
        for script in scripts:
            driver = _play(script, game_class)
            if driver.failure:
                failure = _explained(script, driver, driver.failure)
                broken = 2 if failure.mistake is _LEFT_OVER else number
                heading = stage_heading(list(_STAGES), number, broken)
                return replace(failure, what_happened=f"{heading}\n{failure.what_happened}")
    return _borrowed_work(game_class)


def _borrowed_work(game_class: Any) -> Failure | None:
    driver = GameDriver(_KIND, game_class, list(CARDS))
    with driver.playing():
        driver.start()
        for label in _ROUND:
            button = driver.usable_button(label)
            if button and (failure := calls_reference(MY_ACEY_DEUCY, button.click, ())):
                return replace(failure, retry=_borrowed_work)
            driver.look()
    return None


MY_ACEY_DEUCY = Exercise(
    name="MyAceyDeucy",
    points=0,
    solution=AceyDeucy,
    must_not_call=[Card.is_between],
    test=_test,
    sample_round=Script("5C QH 9D", _ROUND),
    slow_setup=150,
    hints=[
        "Start from a copy of CardTurner's __init__. Get Deal to work before you write hit.",
        "List what the game must remember between clicks: the shoe, the score, the two cards, and "
        "whether they are waiting for a third. Each is a self.something, first set in __init__.",
        "deal: if the shoe has fewer than three cards, return. Otherwise pop two, show them, and "
        "note that they are waiting. hit: if none are waiting, return. Otherwise pop a third, "
        "change the score, show all three and the score, and note that none are waiting.",
    ],
)
