"""The points that a teacher may choose to give an answer that has failed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from labkit.exercises.diagnosis import attempting_trials, copy_for_trials, own_definitions
from labkit.exercises.exercise import Exercise, Failure
from labkit.exercises.lessons import Course
from labkit.exercises.repair.search import Search
from labkit.exercises.verdict import Examiner
from labkit.tracing.authorship import code_of, namespace_of
from labkit.tracing.uses.names import names_used


class Credit(NamedTuple):
    """What a failed answer earns, and why, if the check alone would have given less."""

    points: float
    why: str = ""
    is_right: bool = False


def credit_for(course: Course, examiner: Examiner, answer: Any, failure: Failure) -> Credit:
    """The most that the answer earns in this course."""
    exercise = examiner.exercise
    credits = [Credit(round(failure.points * exercise.scale, 2))]
    if course.file is None or not exercise.points:
        return credits[0]
    helpers = course.helpers_of(exercise)
    replaceable = helpers if course.file.right_with_helpers else []
    with _wrong_helpers_replaced(answer, replaceable) as replaced:
        using = ""
        still: Failure | None = failure
        if replaced:
            using = f" with {exercise.author} {' and '.join(replaced)} in place of yours"
            still = examiner.failure(answer)
        if still is None:
            return Credit(exercise.points, f"is right{using}", is_right=True)
        credits.append(Credit(round(still.points * exercise.scale, 2), f"gets further{using}"))
        share = course.file.one_edit_share
        if share and _is_one_edit_away(examiner, answer, still, helpers):
            points = round(share * exercise.points, 2)
            credits.append(Credit(points, f"is one small edit from right{using}"))
    return max(credits, key=lambda credit: credit.points)


@contextmanager
def _wrong_helpers_replaced(answer: Any, helpers: list[Exercise]) -> Iterator[list[str]]:
    """In this block, labkit's version stands in for each failing helper that the answer uses."""
    notebook = namespace_of(answer)
    used = names_used(answer, notebook)
    originals = dict(notebook)
    replaced = []
    try:
        for helper in helpers:
            # labkit's classes are made differently from a student's, so they cannot stand in.
            if helper.name in used and code_of(helper.solution):
                original = notebook.get(helper.name)
                if not callable(original) or Examiner(helper).failure(original):
                    replaced.append(helper.name)
                    notebook[helper.name] = helper.solution
        yield replaced
    finally:
        for name in replaced:
            if name in originals:
                notebook[name] = originals[name]
            else:
                del notebook[name]


def _is_one_edit_away(
    examiner: Examiner, answer: Any, failure: Failure, helpers: list[Exercise]
) -> bool:
    # Code that cannot be taken apart keeps the points that it has.
    with attempting_trials():
        if program := copy_for_trials(examiner.exercise, answer, failure):
            return Search(examiner, own_definitions(program, helpers)).finds_any(program, failure)
    return False
