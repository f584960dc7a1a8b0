"""Checks an answer, and gives hints."""

import gc
import operator
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from textwrap import indent
from typing import Any

from labkit.cards.pictures import Picture
from labkit.cards.png import data_url
from labkit.errors import BadValue
from labkit.exercises.credit import credit_for
from labkit.exercises.current import current_course
from labkit.exercises.design import design_remarks
from labkit.exercises.diagnosis import Diagnosis, diagnose
from labkit.exercises.exercise import Exercise, Failure, Offer
from labkit.exercises.facts.fact import Fact
from labkit.exercises.facts.telling import facts_to_tell
from labkit.exercises.helping.results import LastHint, ResultWithHelp
from labkit.exercises.helping.step_through import step_offer
from labkit.exercises.lessons import Course
from labkit.exercises.own_tests.judging import judge_examples, tested_by
from labkit.exercises.result import PRINTED_HEADING, CheckResult, Hint, Status, result_of
from labkit.exercises.stale import stale_warnings
from labkit.exercises.student_function import StudentFunction, not_callable
from labkit.exercises.values import fresh, show
from labkit.exercises.verdict import Examiner
from labkit.exercises.widget_driver import displays_dropped
from labkit.tracing.authorship import callers_namespace, namespace_of
from labkit.tracing.starters import is_starter
from labkit.tracing.uses.names import names_used

_PICTURE_BOX = (380, 140)
_OBJECTS_BETWEEN_SWEEPS = 100_000

Finder = Callable[[Course, Examiner, Any, Failure], Diagnosis]

_last_results: dict[str, CheckResult] = {}
_passed_as: dict[str, list[object]] = {}  # Each answer that has passed, with all that it used then.
_hints_given: Counter[str] = Counter()


def check(function: Any) -> CheckResult:
    """Check your answer to an exercise, which is found by the name of your function or class.

    A written answer is checked by its name, as in `check("definitions")`. A function such as
    `test_in_rows` is checked as your examples for `in_rows`.
    """
    course = current_course()
    notebook = callers_namespace()
    if tested := tested_by(course, function, notebook):
        return with_warnings(course, judge_examples(course, tested, function), notebook)
    exercise, answer = _exercise_and_answer(function)
    finder = partial(diagnose, has_passed=_still_passing(notebook))
    result = with_warnings(course, judge(course, exercise, answer, finder=finder), notebook)
    if result.status == "passed" and answer is notebook.get(exercise.name):
        _passed_as[exercise.name] = _all_used_by(exercise.name, notebook)
    if result.status == "failed":
        result = _with_lines(result, _failed_parts(course, exercise, answer))
    if result.status == "passed" and isinstance(answer, type):
        remarks = [f"  Design: {each}" for each in design_remarks(answer, exercise.neighbours)]
        result = replace(result, feedback="\n".join([result.feedback, *remarks]))
    if result.status in ("failed", "not started") or result.reminders:
        result = replace(result, hints=tuple(exercise.hints))
    if os.environ.get("NBGRADER_EXECUTION"):
        return _for_nbgrader(result)
    if result.status in ("failed", "not started"):
        puzzle = _puzzle_offer(course, exercise)
        if puzzle or result.offers:
            result = ResultWithHelp(**vars(result), last_offer=puzzle)
    _last_results[exercise.name] = result
    return result


def _failed_parts(course: Course, exercise: Exercise, answer: Any) -> list[str]:
    """An optional exercise may be the student's own design, so only a check that was run counts."""
    lines = []
    for name in names_used(answer, namespace_of(answer)):
        last = _last_results.get(name)
        is_optional = name in course.lesson(exercise.notebook).optional - {exercise.name}
        if is_optional and last and last.status == "failed":
            lines.append(f"This uses your {name}, which did not pass its latest check.")
    return lines


def _still_passing(notebook: dict[str, Any]) -> dict[str, bool]:
    """The answers that are as they were when they passed. As helpers, they need no new check."""
    passing = {}
    for name, then in _passed_as.items():
        now = _all_used_by(name, notebook)
        if len(now) == len(then) and all(map(operator.is_, now, then)):
            passing[name] = True
    return passing


def _all_used_by(name: str, notebook: dict[str, Any]) -> list[object]:
    names = [name, *names_used(notebook.get(name), notebook)]
    return [notebook.get(each) for each in names]


def hint(function: Any) -> Hint:
    """The next hint for an exercise. After the last, they start again."""
    exercise, _ = _exercise_and_answer(function)
    if not exercise.hints:
        return Hint(f"{exercise.name} has no hints.\n")
    number = _hints_given[exercise.name] % len(exercise.hints) + 1
    _hints_given[exercise.name] += 1
    more = " (run this cell again for the next)" if number < len(exercise.hints) else ""
    heading = f"{exercise.name}: hint {number} of {len(exercise.hints)}{more}"
    text = f"{heading}\n{exercise.hints[number - 1]}"
    if more or not (puzzle := _puzzle_offer(current_course(), exercise)):
        return Hint(text)
    last = LastHint(text)
    last.offer = puzzle
    return last


def _puzzle_offer(course: Course, exercise: Exercise) -> Offer | None:
    from labkit.exercises.puzzle.offering import puzzle_offer  # A check that passes needs none.

    return puzzle_offer(course, exercise)


def last_result(name: str) -> CheckResult | None:
    """What the latest check of this exercise found."""
    return _last_results.get(name)


def judge(
    course: Course,
    exercise: Exercise,
    answer: Any,
    find_line: bool = True,
    finder: Finder = diagnose,
) -> CheckResult:
    """The verdict on an answer. The same code always gets the same one, whatever `find_line` is."""
    result = _verdict(course, exercise, answer, finder if find_line else None)
    name = exercise.name
    notes = list(result.notes)
    if exercise.dropped and not exercise.optional:
        notes.append(f"{name} is optional in your course, and carries no points.")
    elif exercise.has_private_cases and not exercise.private_cases:
        notes.append(f"Your teacher tries further cases on {name}, so its points may change.")
    return replace(_with_lines(result, notes), notes=tuple(notes))


def _verdict(course: Course, exercise: Exercise, answer: Any, finder: Finder | None) -> CheckResult:
    if exercise.about:
        note = f"Your teacher marks {exercise.name} by hand, from your {exercise.about}."
        headline = f"your teacher marks it out of {exercise.points:g}"
        return replace(_result(exercise, "to be marked", headline, ""), notes=(note,))
    if is_starter(answer, exercise.starter):
        advice = "Write your answer in its cell, run that cell, and then run this check again."
        return _result(exercise, "not started", "not started", advice)
    if failure := _wrong_type(exercise, answer):
        return _failed(exercise, Diagnosis(failure))
    with displays_dropped(), _fewer_sweeps():
        examiner = Examiner(exercise)
        finding = examiner.finding(answer)
        if isinstance(finding, Failure):
            return _credited(course, examiner, answer, finding, finder)
    remark = finding.text if finding else ""
    points = exercise.points
    if exercise.written:
        headline = f"written; your teacher will mark it out of {points:g}"
        if not points:
            headline = "written; it carries no points"
        result = _result(exercise, "to be marked", headline, remark)
    else:
        headline = f"passed, {points:g} of {points:g} points" if points else "passed"
        result = _result(exercise, "passed", headline, remark, points)
    if finding and finding.is_unfinished:
        return replace(result, reminders=(remark,))
    return result


@contextmanager
def _fewer_sweeps() -> Iterator[None]:
    """A check makes many short-lived objects, and Python's sweeps for garbage would slow it."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _credited(
    course: Course, examiner: Examiner, answer: Any, failure: Failure, finder: Finder | None
) -> CheckResult:
    exercise = examiner.exercise
    credit = credit_for(course, examiner, answer, failure)
    earned = f"{credit.points:g} of {exercise.points:g} points"
    if credit.is_right:
        result = _result(exercise, "passed", f"passed, {earned}", "", credit.points)
    elif finder:
        found = finder(course, examiner, answer, failure)
        facts = facts_to_tell(course, examiner, answer, found.failure, found.line)
        result = _failed(exercise, found, credit.points, facts)
    else:
        result = _failed(exercise, Diagnosis(failure), credit.points)
    if not (credit.is_right or failure.is_private):
        offer = failure.offer or step_offer(answer, examiner.replay_of(failure))
        result = replace(result, offers=(offer,))
    if not credit.why:
        return result
    note = f"Your {exercise.name} {credit.why}, so in your course it earns {earned}."
    return replace(result, notes=(note,))


def with_warnings(course: Course, result: CheckResult, variables: dict[str, Any]) -> CheckResult:
    """The result, with a warning at the top if it is not about the student's latest code."""
    warnings = stale_warnings(course, result.exercise, variables)
    return replace(_with_lines(result, warnings), reminders=(*warnings, *result.reminders))


def _with_lines(result: CheckResult, lines: list[str]) -> CheckResult:
    headline, *rest = result.feedback.split("\n")
    indented = [f"  {line}" for line in lines]
    return replace(result, feedback="\n".join([headline, *indented, *rest]))


def _wrong_type(exercise: Exercise, answer: Any) -> Failure | None:
    if exercise.written and not isinstance(answer, str):
        return Failure(f"{exercise.name} should be text in quotes, but it is {show(answer)}.")
    if not exercise.written and not callable(answer):
        return Failure(not_callable(exercise.name, answer))
    return None


def _failed(
    exercise: Exercise, found: Diagnosis, points: float = 0, facts: Sequence[Fact] = ()
) -> CheckResult:
    failure = found.failure
    mistake = failure.mistake
    so_far = f", {points:g} of {exercise.points:g} points so far" if points else ""
    lines = [failure.what_happened]
    names = [fact.observation.name for fact in facts]
    if mistake:
        lines.append(f"Mistake: {mistake.name}. {mistake.advice}".strip())
        names.insert(0, mistake.name)
    lines += [fact.sentence(exercise.name) for fact in facts]
    lines += found.advice
    if failure.printed.strip():
        lines += [PRINTED_HEADING, indent(failure.printed.rstrip(), "  ")]
    return replace(
        _result(exercise, "failed", f"not yet{so_far}", "\n".join(lines), points),
        mistake=names[0] if names else None,
        facts=tuple(fact.observation.name for fact in facts),
        case=failure.case if failure.is_private else fresh(failure.case),
        suspect_line=found.line,
        pictures=_at_one_scale(failure.pictures),
    )


def _at_one_scale(pictures: tuple[Picture, ...]) -> tuple[str, ...]:
    """Data URLs of the pictures. A check's own are tiny, so they are enlarged."""
    if not pictures:
        return ()
    widest = max(picture.width for picture in pictures)
    tallest = max(picture.height for picture in pictures)
    zoom = min(_PICTURE_BOX[0] // widest, _PICTURE_BOX[1] // tallest)
    if zoom:
        pictures = tuple(
            each.resize((each.width * zoom, each.height * zoom), 0) for each in pictures
        )
    return tuple(data_url(picture, _PICTURE_BOX) for picture in pictures)


def _result(
    exercise: Exercise, status: Status, headline: str, text: str, points: float = 0
) -> CheckResult:
    return result_of(exercise.name, status, headline, text, points, exercise.points)


def _exercise_and_answer(function: Any) -> tuple[Exercise, Any]:
    variables = callers_namespace()
    if isinstance(function, str) and (exercise := current_course().find(function, variables)):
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
