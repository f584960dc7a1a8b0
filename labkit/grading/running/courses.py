"""The course, as a worker has it."""

from dataclasses import replace
from pathlib import Path

from labkit.exercises import Exercise
from labkit.exercises.lessons import Course, Lesson
from labkit.exercises.verdict import repeatable_random
from labkit.handout.contents import listed_files
from labkit.tracing.authorship import is_student_function


def given_files(course: Course) -> dict[str, Path]:
    """The teacher's files that lie beside each notebook, by their paths there."""
    files = {file.name: file for file in course.exercise_files}
    if course.file:
        files |= listed_files(course.file, "exercises", "files")
    private = private_files(course)
    return {name: file for name, file in files.items() if file.resolve() not in private}


def private_files(course: Course) -> list[Path]:
    """The files that are for the teacher alone, even if they lie in a folder that is given out."""
    if course.file is None:
        return []
    return [file.resolve() for file in [course.file.path, *course.file.paths("private")]]


def without_private_cases(course: Course) -> Course:
    """The course as the student's own checks have it."""
    for name, lesson in course.lessons.items():
        exercises = []
        for exercise in lesson.with_dropped:
            if exercise.private_cases:
                exercise = replace(exercise, private_cases=(), has_private_cases=False)
            exercises.append(exercise)
        course = _with_exercises(course, name, exercises)
    return course


def with_cases_listed(course: Course, lesson: str) -> Course:
    """A teacher's code may find its cases in files that a confined worker could not."""
    exercises = []
    for exercise in course.lesson(lesson).with_dropped:
        if is_student_function(exercise.cases):  # It is not labkit's own.
            with repeatable_random():
                exercise = replace(exercise, cases=list(exercise.cases()).copy)
        exercises.append(exercise)
    return _with_exercises(course, lesson, exercises)


def _with_exercises(course: Course, name: str, exercises: list[Exercise]) -> Course:
    old = course.lesson(name)
    return course.with_lesson(Lesson(name, exercises, old.graded, list(old.answer_names)))
