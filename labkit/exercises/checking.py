"""Checks an answer, and gives hints."""

import os
import random
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from textwrap import indent
from typing import Any

from labkit.errors import BadValue
from labkit.exercises.catalog import CATALOG
from labkit.exercises.comparing import first_failure
from labkit.exercises.exercise import Exercise, Failure, Finding
from labkit.exercises.result import PRINTED_HEADING, CheckResult, Hint, Status
from labkit.exercises.student_function import StudentFunction, not_callable
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import show
from labkit.exercises.widget_driver import displays_dropped
from labkit.tracing.authorship import callers_namespace
from labkit.tracing.starters import is_starter

_last_results: dict[str, CheckResult] = {}
_hints_given: Counter[str] = Counter()


def check(function: Any) -> CheckResult:
    """Check your answer to an exercise, which is found by the name of your function or class.

    A written answer is checked by its name, as in `check("definitions")`.
    """
    exercise, answer = _exercise_and_answer(function)
    result = judge(exercise, answer)
    if _last_run_had_a_syntax_error(exercise.name):
        warning = (
            f"  Your latest {exercise.name} has a syntax error, so this is about an earlier one. "
            "Mend its cell, and run it again."
        )
        headline, *rest = result.feedback.split("\n")
        result = replace(result, feedback="\n".join([headline, warning, *rest]))
    _last_results[exercise.name] = result
    return _for_nbgrader(result) if os.environ.get("NBGRADER_EXECUTION") else result


def hint(function: Any) -> Hint:
    """The next hint for an exercise. After the last, they start again."""
    exercise, _ = _exercise_and_answer(function)
    if not exercise.hints:
        return Hint(f"{exercise.name} has no hints.\n")
    number = _hints_given[exercise.name] % len(exercise.hints) + 1
    _hints_given[exercise.name] += 1
    more = " (run this cell again for the next)" if number < len(exercise.hints) else ""
    heading = f"{exercise.name}: hint {number} of {len(exercise.hints)}{more}"
    return Hint(f"{heading}\n{exercise.hints[number - 1]}")


def last_result(name: str) -> CheckResult | None:
    """What her latest check of this exercise found."""
    return _last_results.get(name)


def judge(exercise: Exercise, answer: Any) -> CheckResult:
    """The verdict on an answer. The same code always gets the same one."""
    if is_starter(answer):
        advice = "Write your answer in its cell, run that cell, and then run this check again."
        return _result(exercise, "not started", "not started", advice)
    with _repeatable_random(), displays_dropped():
        finding = _finding(exercise, answer)
    if isinstance(finding, Failure):
        return _failed(exercise, finding)
    remark, points = finding.text if finding else "", exercise.points
    if exercise.written:
        headline = f"written; your teacher will mark it out of {points:g}"
        return _result(exercise, "to be marked", headline, remark)
    return _result(exercise, "passed", f"passed, {points:g} of {points:g} points", remark, points)


def _last_run_had_a_syntax_error(name: str) -> bool:
    """Whether Python refused her latest cell for this exercise, and so kept the old function."""
    cells = callers_namespace().get("_ih", [])  # IPython's list of the cells that she has run.
    definition = re.compile(rf"^\s*(def|class) {name}\b", re.MULTILINE)
    try:
        compile(next(filter(definition.search, reversed(cells)), ""), "<cell>", "exec")
    except SyntaxError:
        return True
    return False


def _finding(exercise: Exercise, answer: Any) -> Finding:
    if exercise.written and not isinstance(answer, str):
        return Failure(f"{exercise.name} should be text in quotes, but it is {show(answer)}.")
    if not exercise.written and not callable(answer):
        return Failure(not_callable(exercise.name, answer))
    if cases := list(exercise.cases()):
        failure = first_failure(exercise, answer, cases)
        if failure := failure or calls_reference(exercise, answer, cases[-1]):
            return failure
    extra_check = exercise.custom.extra_check
    return extra_check(exercise, answer) if extra_check else None


def _failed(exercise: Exercise, failure: Failure) -> CheckResult:
    so_far = f", {failure.points:g} of {exercise.points:g} points so far" if failure.points else ""
    lines, mistake = [failure.what_happened], failure.mistake
    if mistake:
        lines.append(f"Mistake: {mistake.name}. {mistake.advice}".strip())
    if failure.printed.strip():
        lines += [PRINTED_HEADING, indent(failure.printed.rstrip(), "  ")]
    result = _result(exercise, "failed", f"not yet{so_far}", "\n".join(lines), failure.points)
    return replace(result, mistake=mistake.name if mistake else None, case=failure.case)


def _result(
    exercise: Exercise, status: Status, headline: str, text: str, points: float = 0
) -> CheckResult:
    feedback = f"{exercise.name}: {headline}\n{indent(text, '  ')}".rstrip()
    return CheckResult(exercise.name, status, points, exercise.points, feedback)


@contextmanager
def _repeatable_random() -> Iterator[None]:
    state = random.getstate()
    random.seed(52)
    try:
        yield
    finally:
        random.setstate(state)


def _exercise_and_answer(function: Any) -> tuple[Exercise, Any]:
    variables = callers_namespace()
    if isinstance(function, str) and (exercise := CATALOG.find(function, variables)):
        return exercise, variables.get(function)
    student_function = StudentFunction(function)
    if student_function.exercise:
        return student_function.exercise, function
    if not hasattr(function, "__name__"):
        raise BadValue(
            f"{show(function)} is not an exercise. Hand over the function itself, with no "
            "brackets after its name, as in check(card_name)."
        )
    name = student_function.name
    raise BadValue(f"No exercise is called {name}. Keep the name that the starter has.")


class _PartialPoints(CheckResult):
    def __repr__(self) -> str:
        return str(float(self.points))


def _for_nbgrader(result: CheckResult) -> CheckResult:
    """nbgrader gives no points if a cell raises, some if it shows a number, and otherwise all."""
    if result.status in ("passed", "to be marked"):
        return result
    if result.points:
        return _PartialPoints(**vars(result))
    raise BadValue(result.feedback)
