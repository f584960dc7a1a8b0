"""Runs the call that failed once more, and hands its lines to the page."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from labkit.exercises.exercise import Failure, Offer, Test
from labkit.exercises.verdict import repeatable_random
from labkit.exercises.widget_driver import displays_dropped
from labkit.tracing.drawing import Drawing, Drawn
from labkit.tracing.lines import CallPicture, LineRecorder, LineStep, recording_lines
from labkit.tracing.source import Location, in_reading_order, lines_of, number_in_cell

LABEL = "Step through it"
_RIGHT_THIS_TIME = (
    "This time it went right. If you have changed your code, run the check again. If not, the "
    "result depends on chance, or on what other calls have left behind."
)
_CUT_SHORT = "These were only its first steps."


def step_offer(answer: Any, replay: Test) -> Offer:
    """The offer to step through the test that an answer failed."""
    return Offer(LABEL, partial(_replayed, answer, replay))


def _replayed(answer: Any, replay: Test) -> Any:
    with displays_dropped(), repeatable_random(), recording_lines() as recorder:
        failure = replay(answer) or Failure(_RIGHT_THIS_TIME)
    return steps_view(recorder, failure.what_happened, failure.compared)


def steps_view(recorder: LineRecorder, ending: str, results: Mapping[str, Any] = {}) -> Any:
    """A widget that plays a recording. Its last step says `ending`, beside the `results`."""
    from labkit.views.lines_view import LinesView

    return LinesView(recording=steps_for_page(recorder, ending, results))


def steps_for_page(
    recorder: LineRecorder, ending: str, results: Mapping[str, Any] = {}
) -> dict[str, Any]:
    """All that the page needs to play a recording by itself."""
    source: dict[Location, str] = {}
    steps: list[LineStep] = []
    printed = ""
    start = 0
    for run in recorder.runs:
        for code in run.codes:
            source |= lines_of(code)
        start = len(steps)  # It opens at the call that failed. The others are a step back.
        steps += [step._replace(printed=len(printed) + step.printed) for step in run.steps]
        if run.is_cut_short:
            steps[-1] = steps[-1]._replace(sentence=f"{steps[-1].sentence} {_CUT_SHORT}")
        printed += run.printed
    is_whole = bool(steps) and not recorder.runs[-1].is_cut_short
    steps.append(_last_step(steps[-1] if is_whole else None, ending, results, len(printed)))
    locations = in_reading_order(list(source))
    places = {location: place for place, location in enumerate(locations)}
    table = _ValueTable()
    return {
        "source": [[number_in_cell(location), source[location]] for location in locations],
        "steps": [_step_for_page(step, places, table) for step in steps],
        "values": table.rows,
        "printed": printed,
        "start": start,
    }


def _last_step(
    before: LineStep | None, ending: str, results: Mapping[str, Any], printed: int
) -> LineStep:
    """The results, above the variables as the last line left them."""
    step = before or LineStep("", "", range(0), [], 0, 0, is_error=False)
    calls = [call._replace(before={}) for call in step.calls]
    if results:
        drawn = {label: Drawing().value(value) for label, value in results.items()}
        calls.insert(0, CallPicture("The result", drawn, {}))
    return step._replace(sentence=ending, calls=calls, printed=printed)


class _ValueTable:
    """Each value once, since most stay the same from one step to the next."""

    def __init__(self) -> None:
        self.rows: list[list[object]] = []
        self._numbers: dict[Drawn, int] = {}

    def number(self, value: Drawn) -> int:
        """The value's row, which comes after those of its parts."""
        number = self._numbers.get(value)
        if number is None:
            parts = [[label, self.number(part)] for label, part in value.parts]
            number = self._numbers[value] = len(self.rows)
            self.rows.append([value.kind, value.text, parts, value.note])
        return number


def _step_for_page(
    step: LineStep, places: dict[Location, int], table: _ValueTable
) -> dict[str, Any]:
    calls = []
    for call in step.calls:
        variables = []
        for name, now in call.variables.items():
            was = call.before.get(name, now)
            variables.append([name, table.number(now), was and table.number(was)])
        calls.append([call.title, variables])
    locations = [(step.file, number) for number in step.lines]
    return {
        "sentence": step.sentence,
        "places": [places[location] for location in locations if location in places],
        "calls": calls,
        "older_calls": step.older_calls,
        "printed": step.printed,
        "is_error": step.is_error,
    }
