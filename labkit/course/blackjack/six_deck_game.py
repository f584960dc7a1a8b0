"""The six_deck_game exercise: the one call that starts the student's game from another notebook."""

from collections import Counter
from dataclasses import replace
from types import FrameType
from typing import Any

from labkit.cards.card import CARDS, Card
from labkit.exercises.common_mistakes import RETURNS_NOTHING
from labkit.exercises.comparing import call_once, problem_failure
from labkit.exercises.exercise import Exercise, Failure, Mistake
from labkit.exercises.values import show
from labkit.exercises.widget_driver import hidden_widgets
from labkit.tracing.authorship import code_of, global_names, namespace_of
from labkit.tracing.guard import Guard
from labkit.tracing.problems import arguments_of
from labkit.tracing.starters import is_starter

_CALL = "six_deck_game()"

_THE_CLASS = Mistake(
    "returns the class", "Brackets after a class's name make a game. The shoe goes between them."
)
_THE_VIEW = Mistake("returns the view", "Return the whole game. Its caller can ask it for view.")
_NOT_CALLED = Mistake(
    "new_shoe is not called", "Put the number of decks in brackets after new_shoe."
)
_SAME_GAME = Mistake("the game is not new", "Make the game inside the function, at each call.")


def _check(answer: Any) -> Failure | None:
    if failure := _failure(answer):
        return replace(failure, replay=_failure)
    return None


def _failure(answer: Any) -> Failure | None:
    notebook = namespace_of(answer)
    if code := code_of(answer):
        for name in global_names(code):
            if name in ("new_shoe", "MyBlackJack") and is_starter(notebook.get(name)):
                return Failure(f"{_CALL} needs your {name}. Write that first, and run its cell.")
    game_class: Any = notebook.get("MyBlackJack")
    start = code_of(game_class.__init__)
    shoes: list[Any] = []
    games = []

    def note_shoe(frame: FrameType, event: str, value: Any) -> None:
        if event == "call" and frame.f_code is start:
            arguments = arguments_of(frame)
            if len(arguments) > 1:
                shoe = arguments[1]
                if isinstance(shoe, list):
                    shoe = list(shoe)  # A copy, since the game will deal from it.
                shoes.append(shoe)

    with hidden_widgets(), Guard(answer, watch=note_shoe) as guard:
        for _ in range(2):
            call = call_once(guard, ())
            if shoes and callable(shoes[-1]) and shoes[-1] is notebook.get("new_shoe"):
                return Failure("Your game was given the function new_shoe itself.", _NOT_CALLED)
            if call.problem:
                return problem_failure(_CALL, call)
            if failure := _not_a_game(call.value, game_class):
                return failure
            games.append(call.value)
    if games[0] is games[1]:
        return Failure(f"Two calls of {_CALL} did not make two games.", _SAME_GAME)
    return _shoe_failure(shoes)


def _not_a_game(value: Any, game_class: Any) -> Failure | None:
    from ipywidgets import Widget

    if type(value) is game_class:
        return None
    # By name, since a game that was made earlier belongs to an earlier run of the class's cell.
    if any(kind.__name__ == "MyBlackJack" for kind in type(value).__mro__):
        return None
    wanted = "but it should return a MyBlackJack game."
    if isinstance(value, type) and value is game_class:
        return Failure(f"{_CALL} returned the class itself, {wanted}", _THE_CLASS)
    if isinstance(value, Widget):
        return Failure(f"{_CALL} returned a widget, {wanted}", _THE_VIEW)
    mistake = RETURNS_NOTHING if value is None else None
    return Failure(f"{_CALL} returned {show(value)}, {wanted}", mistake)


def _shoe_failure(shoes: list[Any]) -> Failure | None:
    if len(shoes) < 2:
        return Failure(f"Each call of {_CALL} should hand a shoe to MyBlackJack, but did not.")
    shoe = shoes[0]
    if not (isinstance(shoe, list) and all(isinstance(card, Card) for card in shoe)):
        return Failure(f"Your game was given {show(shoe)}, but it needs a list of cards.")
    if Counter(shoe) != Counter([*CARDS] * 6):
        return Failure(f"Your game was given {len(shoe)} cards, which are not six whole decks.")
    if shoes[-1] == shoe[len(shoe) - len(shoes[-1]) :]:
        return Failure("Two games got their cards in the same order. Each needs a shuffled shoe.")
    return None


SIX_DECK_GAME = Exercise(
    name="six_deck_game",
    points=0,
    solution=None,
    test=_check,
    hints=[
        "You have written both parts already: one makes a shoe, and one makes a game from a shoe.",
        "A class is called like a function. MyBlackJack(shoe) makes a game.",
        "Call new_shoe for six decks. Hand that shoe to MyBlackJack, and return the game.",
    ],
)
