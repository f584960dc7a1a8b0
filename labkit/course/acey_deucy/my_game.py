"""The MyAceyDeucy exercise: stacked cards, played through the student's own two buttons."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from labkit.acey_deucy import AceyDeucy
from labkit.cards.card import CARDS, Card, parse_cards
from labkit.course.acey_deucy.game_driver import DEAL, HIT, AceyDeucyDriver, WrongPlay
from labkit.course.blackjack.sample_round import sample_round
from labkit.exercises.exercise import CustomCheck, Exercise, Failure, Mistake
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import same, show
from labkit.exercises.widget_driver import hidden_widgets


class StackedGame(NamedTuple):
    """The first cards of a shoe, and the clicks. If `is_short`, there are no more cards."""

    cards: str
    moves: list[str]
    is_short: bool = False


_ROUND = [DEAL, HIT]
_GAMES = [
    # A win, a loss, the higher card first, each tie, and suits that disagree with the values.
    *(
        StackedGame(cards, _ROUND)
        for cards in ("5C 9C 7C", "5C 9C KC", "9C 5C 7C", "5C 9C 9H", "5C 9C 5H", "5S 9H 7C")
    ),
    StackedGame("6C 7D 2H 4S 4D TH 2C AD 8H QS 3D JH", _ROUND * 4),
    StackedGame("5C 9C 7C", [HIT, *_ROUND]),
    StackedGame("5C 9C 7C 8H 2D 6S", [*_ROUND, HIT, *_ROUND]),
    StackedGame("5C 9C KC 8H 2D 6S", [*_ROUND, HIT, *_ROUND]),
    StackedGame("5C 6C 2H KH", [DEAL, DEAL]),
    *(StackedGame(cards, _ROUND * 2, True) for cards in ("5C 9C 7C", "5C 9C 7C 2H KH")),
]

_BETWEEN_ROUNDS = Mistake(
    "Hit Me plays between rounds",
    "Remember on self whether two cards are waiting. If they are not, hit should return at once.",
)
_LEFT_OVER = Mistake(
    "the last round's cards are still showing",
    "A row stays until you show it again, or clear the surface.",
)
_FROM_THE_BACK = Mistake("deals from the back of the shoe", "The front of the shoe is place 0.")
_SCORE_UNSEEN = Mistake(
    "the score is not shown", "Put it in the surface's message, after you have changed it."
)


def _play(game: AceyDeucyDriver, move: str, model: AceyDeucy) -> None:
    """Make a move in the student's game and in labkit's. Raise WrongPlay if they then differ."""
    before = game.face_up()
    is_due = model.in_round == (move == HIT)
    game.click(move, is_due)
    seen, score = game.face_up(), game.attribute("score")
    if is_due:
        model.deal() if move == DEAL else model.hit()
        if sorted(seen) != sorted(model.table):
            text = f"The cards face up are {show(seen)}, but they should be {show(model.table)}."
            raise WrongPlay(text, _dealing_mistake(seen, before, model))
    elif move == DEAL and len(seen) != 2:  # Any two will do: it may refuse to deal again.
        raise WrongPlay(f"The cards face up are {show(seen)}, but there should be just two.")
    elif move == HIT and not set(seen) <= set(before):
        text = f"That last click should deal nothing, but the cards face up are now {show(seen)}."
        raise WrongPlay(text, _BETWEEN_ROUNDS)
    if not same(score, model.score):
        text = f"Your score is {show(score)}, but it should be {model.score}."
        raise WrongPlay(text, _BETWEEN_ROUNDS if move == HIT and not is_due else None)
    if move == HIT and is_due and not game.may_show(int(model.score)):
        raise WrongPlay(
            f"Your score is {show(score)}, but that number is not in sight.", _SCORE_UNSEEN
        )


def _dealing_mistake(seen: list[Card], before: list[Card], model: AceyDeucy) -> Mistake | None:
    if model.in_round and set(model.table) < set(seen) <= {*model.table, *before}:
        return _LEFT_OVER
    wrong = sorted(set(seen) - set(model.table))
    return _FROM_THE_BACK if wrong and wrong == model.deck[-len(wrong) :] else None


def _failure(stacked: StackedGame, game_class: Any) -> Failure | None:
    cards = parse_cards(stacked.cards)
    model = AceyDeucy()
    # A long shoe, in case the game gets a new one early.
    model.deck = cards if stacked.is_short else [*cards, *CARDS, *CARDS]
    moves: list[str] = []
    with hidden_widgets():
        try:
            game = AceyDeucyDriver(game_class, model.deck)
            game.face_up()  # So that a missing part is not blamed on a click.
            game.attribute("score")
            for move in stacked.moves:
                moves.append(move)
                if stacked.is_short:  # It may stop or reshuffle, but not crash.
                    game.click(move, is_due=False)
                else:
                    _play(game, move, model)
        except WrongPlay as stopped:
            failure = replace(stopped.failure, case=None, retry=partial(_failure, stacked))
            if not moves:
                return failure
            shoe = f"The shoe {'held only' if stacked.is_short else 'began'} {show(cards)}"
            text = f"{shoe}, and the moves were: {', '.join(moves)}.\n{failure.what_happened}"
            return replace(failure, what_happened=text, printed=game.printed)
    return None


def _extra_check(exercise: Exercise, game_class: Any) -> Failure | None:
    for stacked in _GAMES:
        if failure := _failure(stacked, game_class):
            return failure
    with hidden_widgets():
        try:
            game = AceyDeucyDriver(game_class, list(CARDS))
            for move in _ROUND:
                button = game.button(move)
                if button and (borrowed := calls_reference(exercise, button.click, ())):
                    return borrowed
        except WrongPlay as stopped:
            return stopped.failure
    return None


MY_ACEY_DEUCY = Exercise(
    name="MyAceyDeucy",
    points=0,
    solution=AceyDeucy,
    custom=CustomCheck(
        forbidden_calls=[Card.is_between],
        extra_check=_extra_check,
        sample_round=partial(sample_round, cards="5C QH 9D", after_deal=["Hit"]),
        slow_setup=580,
    ),
    hints=[
        "Start from a copy of CardTurner's __init__. Get Deal to work before you write hit.",
        "List what the game must remember between clicks: the shoe, the score, the two cards, and "
        "whether they are waiting for a third. Each is a self.something, first set in __init__.",
        "deal: if the shoe has fewer than three cards, return. Otherwise pop two, show them, and "
        "note that they are waiting. hit: if none are waiting, return. Otherwise pop a third, "
        "change the score, show all three and the score, and note that none are waiting.",
    ],
)
