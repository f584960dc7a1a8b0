"""From her answer to its mark."""

import inspect
import sys
from contextlib import suppress
from dataclasses import replace
from textwrap import dedent
from typing import Any

from labkit.exercises import Exercise
from labkit.exercises.lessons import Course
from labkit.exercises.result import CheckResult
from labkit.grading.marks import Mark
from labkit.grading.running.game_pictures import game_pictures
from labkit.grading.running.given_cells import hand_out_of
from labkit.grading.running.statements import as_python
from labkit.text import shortened
from labkit.tracing.authorship import is_student_class
from labkit.tracing.uses.needs import needs_of
from labkit.tracing.uses.statements import TypedStatement, statements_run

FEEDBACK_KEPT = 5_000  # characters
FEEDBACK_LINES = 25
WRITTEN_KEPT = 30_000  # a spreadsheet's cell holds little more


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
    """The most that the mark can come to, once the teacher has done her part."""
    return mark.possible if mark.points is None else mark.points


def by_hand(course: Course, item: Exercise, subject: Mark, answer: Any, cells: list[str]) -> Mark:
    """The code that the teacher is to mark, with pictures if it is a game."""
    if subject.status == "not started":
        return failure(item, "", None, "not started")
    source = source_of(course, item.notebook, item.about, answer, cells)
    about = course.lessons[item.notebook].exercises[item.about]
    pictures = game_pictures(about, answer) if callable(answer) else ()
    mark = Mark(item.notebook, item.name, "to be marked", None, item.points)
    return replace(mark, written=source or subject.feedback, pictures=pictures)


def source_of(course: Course, lesson: str, name: str, answer: Any, cells: list[str]) -> str:
    """The code of an answer, with its helpers and constants, but not her other answers."""
    if isinstance(answer, type) and answer.__module__ != "__main__" and is_student_class(answer):
        with suppress(OSError, TypeError, KeyError):
            return inspect.getsource(sys.modules[answer.__module__])  # A file that she handed in.
    given = hand_out_of(course, lesson).cells
    own = [cell for cell in cells if cell not in given]
    typed = statements_run(map(as_python, own))
    chosen: set[TypedStatement] = set()
    for need in needs_of([name], typed, leave=course.lessons[lesson].answer_names - {name}):
        chosen.update(need.makers)
    unreadable = [cell for cell in own if f"class {name}" in cell or f"def {name}" in cell]
    return "\n\n\n".join([s.text for s in typed if s in chosen] or unreadable)


def tidied(mark: Mark) -> Mark:
    """The mark, with no more text than a sheet or a page can take."""
    written = mark.written and _fit_to_save(mark.written.strip(), WRITTEN_KEPT)
    top_lines = "\n".join(mark.feedback.split("\n")[:FEEDBACK_LINES])
    feedback = _fit_to_save(mark.feedback, min(len(top_lines), FEEDBACK_KEPT))
    source = _fit_to_save(mark.source, WRITTEN_KEPT)
    return replace(mark, feedback=feedback, written=written, source=source)


def _fit_to_save(text: str, limit: int) -> str:
    return shortened(text, limit).replace("\0", "").encode(errors="replace").decode()
