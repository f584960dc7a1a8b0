"""From a check's result to a mark."""

from textwrap import dedent
from typing import Any

from labkit.exercises import Exercise
from labkit.exercises.result import CheckResult
from labkit.grading.marks import Mark

STOPPED = "had to be stopped"  # The mistake of code that ended its worker.


def failure(exercise: Exercise, feedback: str, mistake: str | None, status: str = "failed") -> Mark:
    """The mark for an answer that never reached its check."""
    return Mark(exercise.notebook, exercise.name, status, 0, exercise.points, feedback, mistake)


def mark_for(exercise: Exercise, answer: Any, result: CheckResult) -> Mark:
    """The mark that goes with a check's result."""
    waits = result.status == "to be marked"
    # The first line only repeats the status. A pass has more to say only if the course is why.
    explanation = dedent(result.feedback.partition("\n")[2])
    feedback = explanation if result.status == "failed" else "\n".join(result.notes)
    return Mark(
        exercise.notebook,
        exercise.name,
        result.status,
        None if waits else result.points,
        exercise.points,
        feedback,
        result.mistake,
        answer if waits else None,
        result.pictures,
    )


def worth(mark: Mark) -> float:
    """The most that the mark can come to, once the teacher has marked it."""
    return mark.possible if mark.points is None else mark.points


def falls_short(marks: list[Mark]) -> bool:
    """Whether any answer is wrong or missing."""
    return any(mark.status in ("failed", "not started") for mark in marks)


def rank(mark: Mark) -> tuple[float, bool, bool]:
    """Of two marks for one exercise, the better has the greater rank."""
    return worth(mark), mark.status in ("passed", "to be marked"), mark.status != "not started"
