"""Builds work out of the course's real notebooks, and grades a table of it as one class."""

from labkit.course import load_course
from labkit.exercises.current import current_course
from labkit.grading.running.pool import SECONDS, grade_works
from tests.grading.handing_in import FACTORIAL, lay_out

USES_ONE = FACTORIAL.replace("return 1", "return ONE")


def course_in(folder, settings, files=()):
    lay_out(folder, {"course.toml": settings, **dict(files)})
    return load_course(folder / "course.toml")


def grade_table(store, notebooks, course=None, seconds=SECONDS, workers=2):
    """What came of each notebook, under its key."""
    works = [notebook.work(store) for notebook in notebooks.values()]
    results = grade_works(course or current_course(), works, workers, seconds)
    return dict(zip(notebooks, results, strict=True))


def grade_one(store, notebook, **options):
    return grade_table(store, {"": notebook}, **options)[""]


def mark_of(graded, name="factorial"):
    assert not graded.problem
    return next(mark for mark in graded.marks if mark.exercise == name)


def passed(graded):
    assert not graded.problem
    return {mark.exercise for mark in graded.marks if mark.status == "passed"}
