"""Holds a cell's results back until the student has said what they will be."""

import sys
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from labkit.errors import BadType, UserError
from labkit.exercises.checking import last_result
from labkit.exercises.current import current_course
from labkit.exercises.helping.step_through import LABEL
from labkit.exercises.values import fresh, show
from labkit.tracing.authorship import is_student_code
from labkit.widgets.core.panel import Panel, set_visible
from labkit.widgets.predict.cell import AskingCell
from labkit.widgets.predict.guesses import Guess, TypedGuess, guess_for


class Predict(Panel):
    """Asks what each result is, as in `Predict(total, coupons)`, and only then shows it.

    With `choices`, the student picks one of those. If they are cards, and so is the result, the
    student lays them out.
    """

    def __init__(self, *results: Any, choices: Sequence[Any] = ()) -> None:
        if not results:
            raise BadType("Predict needs something to predict, as in Predict(2 + 2).")
        super().__init__("Predict")
        frame = sys._getframe(1)
        self._cell = AskingCell(frame, len(results))
        self.guesses: list[Guess] = []
        if unfinished := _unfinished(self._cell.all_names(), frame.f_globals):
            self.lay_out()
            self.say(f"This runs your {unfinished}. Once its check passes, run this cell again.")
            return
        for label, result in zip(self._cell.labels, results, strict=True):
            self.guesses.append(guess_for(label, fresh(result), fresh(list(choices)), self))
        self.check = self.button("Check", self._check, primary=True)
        for guess in self.guesses:
            if isinstance(guess, TypedGuess):
                guess.box.on_msg(lambda *enter_key: self.check.click())
        self.step = self.button(LABEL, self._step)
        set_visible(self.step, False)
        self.steps = widgets.VBox()
        rows = [row for guess in self.guesses for row in guess.rows]
        self.lay_out(*rows, controls=[self.check, self.step], below=[self.steps])

    def _check(self) -> None:
        for guess in self.guesses:
            if not guess.text:
                raise UserError(f"First say what {guess.label} will be. A wrong guess is fine.")
        self.say("\n".join([_verdict(guess) for guess in self.guesses]))
        for guess in self.guesses:
            guess.reveal()
        self.check.disabled = True
        has_missed = not all(guess.is_right() for guess in self.guesses)
        set_visible(self.step, has_missed and self._cell.can_run_again)

    def _step(self) -> None:
        self.steps.children = [self._cell.steps([guess.result for guess in self.guesses])]
        self.step.disabled = True


def _verdict(guess: Guess) -> str:
    fact = f"{guess.label} is {show(guess.result)}."
    return f"✓ {fact}" if guess.is_right() else f"✗ You said {guess.text}, but {fact}"


def _unfinished(names: list[str], notebook: dict[str, Any]) -> str:
    """An exercise among these that has not passed. The lesson's words may not be true of it."""
    for name in names:
        if is_student_code(notebook.get(name)) and current_course().exercises_called(name):
            result = last_result(name)
            if result is None or result.status != "passed":
                return name
    return ""
