"""The make_toggle exercise."""

from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from labkit.exercises.common_mistakes import RETURNS_NOTHING
from labkit.exercises.comparing import guarded_call, problem_failure
from labkit.exercises.exercise import Exercise, Failure, Mistake
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import same, show
from labkit.exercises.widget_driver import click, hidden_widgets, is_wired

_LABELS = {True: "Hide Deck", False: "Show Deck"}

_NOT_WIRED = Mistake(
    "the button is not wired",
    "Nothing is set to run on a click. Hand your function to button.on_click, with no brackets "
    "after its name.",
)
_CALLED_AT_ONCE = Mistake(
    "the handler is called, not handed over",
    "on_click(flip(button)) runs flip now. on_click(flip) runs it at each click.",
)
_ONE_WAY = Mistake(
    "it turns the cards only one way",
    "A toggle goes back and forth: each click undoes the one before.",
)
_LABEL = Mistake(
    "the label does not follow the cards",
    "The label says what the next click will do. Set button.description after each flip.",
)


def make_toggle(table: Any) -> Any:
    """labkit's answer, which a panel uses until the student's is written."""
    from ipywidgets import Button

    def flip(button: Button) -> None:
        table.face_up = not table.face_up
        button.description = _LABELS[table.face_up]

    button = Button(description=_LABELS[table.face_up])
    button.on_click(flip)
    return button


def _test(answer: Any) -> Failure | None:
    with hidden_widgets():
        if failure := _toggle_failure(answer):
            return replace(failure, retry=_test)
        if failure := calls_reference(MAKE_TOGGLE, answer, (_table(),)):
            return replace(failure, replay=_test)
    return None


def _table() -> SimpleNamespace:
    return SimpleNamespace(face_up=True)


def _toggle_failure(answer: Any) -> Failure | None:
    from ipywidgets import Button

    table = _table()
    made = guarded_call(answer, table)
    if made.problem is not None:
        return problem_failure("make_toggle(table)", made)
    button = made.value
    if not isinstance(button, Button):
        text = f"make_toggle(table) returned {show(button)}, but it should return a Button."
        mistake = RETURNS_NOTHING if button is None else None
        return Failure(text, mistake, printed=made.printed)
    if not is_wired(button):
        mistake = _CALLED_AT_ONCE if None in button._click_handlers.callbacks else _NOT_WIRED
        return Failure("Clicking your button runs nothing.", mistake)
    for clicks in range(5):
        if failure := _state_failure(clicks, button, table):
            return failure
        call = click(button)
        if call.problem is not None:
            return problem_failure("A click on your button", call)
    return None


def _state_failure(clicks: int, button: Any, table: Any) -> Failure | None:
    when = _after_clicks(clicks)
    face_up = clicks % 2 == 0
    if not same(table.face_up, face_up):
        text = f"{when}, table.face_up is {show(table.face_up)}, but it should be {face_up}."
        if clicks == 2 and same(table.face_up, False):
            return Failure(text, _ONE_WAY)
        return Failure(text)
    if button.description != _LABELS[face_up]:
        side = "up" if face_up else "down"
        text = (
            f"{when}, the cards are face {side} and your button reads "
            f"{show(button.description)}, but it should read {show(_LABELS[face_up])}."
        )
        if clicks > 0 and button.description == _LABELS[not face_up]:
            return Failure(text, _LABEL)
        return Failure(text)
    return None


def _after_clicks(clicks: int) -> str:
    if clicks == 0:
        return "Before any click"
    if clicks == 1:
        return "After one click"
    return f"After {clicks} clicks"


MAKE_TOGGLE = Exercise(
    name="make_toggle",
    points=7,
    solution=make_toggle,
    test=_test,
    slow_setup=500,
    hints=[
        "There are three steps: make a Button, say what a click does, and return the button.",
        "Define a function inside make_toggle, with one parameter. It can reach table, and turn "
        "it over with table.face_up = not table.face_up.",
        'Make the button with description "Hide Deck". In the inner function, flip table.face_up, '
        "then use if and else to set button.description. Hand that function to "
        "button.on_click, and return the button.",
    ],
)
