"""Makes a course from some lessons and a teacher's files."""

import runpy
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from labkit.errors import BadValue
from labkit.exercises.course_changes import CourseChanges
from labkit.exercises.course_file import CHECKS_FOLDER, CourseFile
from labkit.exercises.current import current_course, using_course
from labkit.exercises.exercise import Exercise
from labkit.exercises.lessons import Course, Lesson


def read_course(
    lessons: Iterable[Lesson], path: Path | None, exercise_files: tuple[Path, ...], changes: bool
) -> Course:
    """The lessons, with what the course file at `path` and the further files make of them."""
    plain = Course({lesson.name: lesson for lesson in lessons}, exercise_files=exercise_files)
    file = CourseFile(path) if path else None
    with using_course(plain):  # The teacher's files call `register`, which adds to it.
        if file is None:
            _run_files(exercise_files)
            return current_course()
        _run_files([*file.paths("exercises"), *exercise_files])
        if not changes:
            return replace(current_course(), file=file)
        private = _run_files(file.paths("private"))
        course = current_course()

    changed = CourseChanges(file, course.with_dropped, private).exercises.values()
    for name, old in course.lessons.items():
        exercises = [each for each in changed if each.notebook == name]
        graded = old.graded and not all(map(_has_nothing_to_grade, exercises))
        course = course.with_lesson(Lesson(name, exercises, graded, list(old.answer_names)))
    built_in = plain.with_dropped
    settled = frozenset(each.full_name for each in changed if each not in built_in)
    return replace(course, file=file, settled=settled)


def _has_nothing_to_grade(exercise: Exercise) -> bool:
    return not exercise.points and (exercise.dropped or exercise.written)


def _run_files(files: Iterable[Path]) -> dict[Path, dict[str, Any]]:
    """Run a teacher's Python files, which may import their neighbours. Gives their variables."""
    variables = {}
    for file in files:
        if not file.is_file():
            raise BadValue(f"There is no file of exercises called {file}.")
        sys.path.append(str(file.parent))
        try:
            variables[file] = runpy.run_path(str(file), run_name=file.stem)
        except (Exception, SystemExit) as error:
            message = f"{file} does not run: {type(error).__name__}: {error}"
            if CHECKS_FOLDER.name in file.parts:
                message += "\nThe teacher can delete that file, and run labkit build again."
            raise BadValue(message) from error
        finally:
            sys.path.remove(str(file.parent))
    return variables
