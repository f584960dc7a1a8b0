"""Step through any call of the student's, line by line."""

from typing import Any

from labkit.errors import BadType
from labkit.exercises.helping.step_through import steps_for_page
from labkit.exercises.student_function import Function, StudentFunction
from labkit.exercises.values import fresh, show, show_call
from labkit.exercises.widget_driver import displays_dropped
from labkit.tracing.guard import run
from labkit.tracing.lines import recording_lines
from labkit.views.lines_view import LinesView
from labkit.widgets.core.panel import Panel


class StepThrough(Panel):
    """Plays `function(*arguments)` line by line, as in `StepThrough(in_rows, cards, 3)`.

    The call gets copies of the arguments. A method, such as `deck.deal`, works on its own object.
    """

    def __init__(self, function: Function, *arguments: Any) -> None:
        if not callable(function):
            raise BadType(
                "StepThrough needs the function itself and then its arguments: "
                "StepThrough(power, 2, 3), not StepThrough(power(2, 3))."
            )
        super().__init__("Step through")
        self._function = StudentFunction(function)
        self._arguments = fresh(arguments)
        self.view = LinesView()
        self.lay_out(self.view, controls=[self.button("Run Again", self._record)])
        self.attempt(self._record)

    def _record(self) -> None:
        with displays_dropped(), recording_lines() as recorder:
            outcome = run(self._function.latest, *fresh(self._arguments))
        call = show_call(self._function.name, self._arguments)
        if outcome.problem:
            ending, results = f"{call} did not finish.\n{outcome.problem.message}", {}
        else:
            ending, results = f"{call} returned {show(outcome.value)}.", {"returned": outcome.value}
        page = steps_for_page(recorder, ending, results)
        # The number makes the page start again, even if the recording is the same.
        self.view.recording = page | {"number": self.footer.answers}
        self.say("" if recorder.runs else "That call runs no code of yours, so it has no steps.")
