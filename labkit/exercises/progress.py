"""A notebook's summary of points, and of what is left."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from labkit.errors import BadValue
from labkit.exercises.checking import judge, with_warnings
from labkit.exercises.current import current_course
from labkit.exercises.result import LOOKS, CheckResult, Status, box
from labkit.exercises.stale import lost_to_syntax_errors
from labkit.tracing.authorship import callers_namespace


@dataclass(frozen=True, repr=False)
class Summary:
    """The result of each exercise in a notebook."""

    results: tuple[CheckResult, ...]
    all_cells_run: bool

    @property
    def points(self) -> float:
        """The points earned so far."""
        return round(sum(result.points for result in self.results), 4)

    @property
    def possible(self) -> float:
        """The points that the notebook is worth."""
        return round(sum(result.possible for result in self.results), 4)

    def __repr__(self) -> str:
        rows = [f"  {name}: {status}, {points}" for name, status, points in map(_row, self.results)]
        return "\n".join([self._headline(), *rows, *self._reminders(), self._what_is_left()])

    def _repr_html_(self) -> str:
        rows = "".join(_html_row(result) for result in self.results)
        table = f'<table style="margin:6px 0;font-size:inherit;color:inherit">{rows}</table>'
        status: Status = "not started" if self._unfinished() else "passed"
        _, colour = LOOKS[status]
        notes = [*self._reminders(), self._what_is_left()]
        below = "".join(f"<div>{escape(note)}</div>" for note in notes)
        return box(self._headline(), table + below, colour)

    def _headline(self) -> str:
        return f"You have {self.points:g} of {self.possible:g} points."

    def _unfinished(self) -> list[str]:
        return [
            result.exercise
            for result in self.results
            if result.status in ("failed", "not started") or result.reminders
        ]

    def _reminders(self) -> list[str]:
        notes: list[str] = []
        for result in self.results:
            notes += result.reminders + result.notes
        return list(dict.fromkeys(notes))

    def _what_is_left(self) -> str:
        if self._unfinished():
            text = f"Left to do: {', '.join(self._unfinished())}."
            if not self.all_cells_run:
                text += " Some exercise cells have not been run: choose Run > Run All Cells."
            return text
        waiting = sum(each.possible for each in self.results if each.status == "to be marked")
        note = f" Your teacher marks the last {waiting:g} points." if waiting else ""
        return f"Nothing is left to do.{note} Save the notebook before you hand it in."


def _row(result: CheckResult) -> tuple[str, str, str]:
    points = f"{result.points:g} of {result.possible:g}" if result.possible else "no points"
    status = result.status.replace("failed", "not yet")
    if status == "to be marked" and not result.possible:
        status = "written"
    return result.exercise, status, points


def _html_row(result: CheckResult) -> str:
    symbol, _ = LOOKS[result.status]
    texts = [f'<span aria-hidden="true">{symbol}</span>', *map(escape, _row(result))]
    style = "text-align:left;padding:2px 24px 2px 0;border:0"
    cells = "".join(f'<td style="{style}">{text}</td>' for text in texts)
    return f'<tr style="background:none">{cells}</tr>'


def summary(notebook: str) -> Summary:
    """Check every exercise of a notebook as it stands now, and add up the points."""
    course = current_course()
    if not course.lesson(notebook).with_dropped:
        notebooks = ", ".join(dict.fromkeys(each.notebook for each in course.exercises))
        raise BadValue(f"No exercise belongs to {notebook!r}. The notebooks are {notebooks}.")
    namespace = callers_namespace()
    # A copy that was handed out before a step with no points was added has no cell for it.
    exercises = [
        each for each in course.exercises_of(notebook) if each.points or each.name in namespace
    ]
    results = []
    for exercise in exercises:
        # The grader runs the notebook anew, so it has nothing that an earlier run left behind.
        lost = [] if exercise.about else lost_to_syntax_errors(exercise.name, namespace)
        with _hidden(lost, namespace):
            result = judge(course, exercise, namespace.get(exercise.name), find_line=False)
            if exercise.name in lost:
                result = replace(result, status="failed")
            results.append(with_warnings(course, result, namespace))
    all_cells_run = all(each.about or each.name in namespace for each in exercises)
    return Summary(tuple(results), all_cells_run)


@contextmanager
def _hidden(names: list[str], namespace: dict[str, Any]) -> Iterator[None]:
    """In this block, the notebook does not have these names."""
    kept = {name: namespace.pop(name) for name in names if name in namespace}
    try:
        yield
    finally:
        namespace.update(kept)
