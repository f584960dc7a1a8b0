"""The course of the notebook that is running, for the functions that a student calls.

Everything else is handed its course as an argument.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from labkit.errors import BadValue
from labkit.exercises.course_file import course_file_for
from labkit.exercises.exercise import Exercise
from labkit.exercises.lessons import Course
from labkit.tracing.authorship import running_shell

_course: Course | None = None
_load: Callable[[Path | None], Course]
_start_folders: list[Path] = []


def load_when_wanted(load: Callable[[Path | None], Course]) -> None:
    """Say how a course is made from a course file, or from none."""
    global _load
    _load = load
    # A kernel starts in its notebook's folder, which a `%cd` may leave at any time.
    if start := getattr(running_shell(), "starting_dir", None):
        _start_folders.append(Path(start))
    with suppress(OSError):  # The folder has been deleted.
        _start_folders.append(Path.cwd())


def current_course() -> Course:
    """The course that `check`, `summary` and the panels go by."""
    global _course
    if _course is None:
        _course = _load(_nearest_course_file())
    return _course


def use_course(course: Course) -> None:
    """Go by this course from now on."""
    global _course
    _course = course


@contextmanager
def using_course(course: Course) -> Iterator[None]:
    """Go by this course in the block. What is registered there is forgotten at its end."""
    global _course
    before = _course
    _course = course
    try:
        yield
    finally:
        _course = before


def _nearest_course_file() -> Path | None:
    for folder in _start_folders:
        if path := course_file_for(folder):
            return path
    return None


def register(exercise: Exercise) -> None:
    """Add an exercise to its notebook's lesson, in place of any there that has its name."""
    name = exercise.name
    if not name.isidentifier():
        raise BadValue(f"An exercise is named after its function, and {name!r} cannot be.")
    if not exercise.notebook:
        raise BadValue(f'{name} needs the name of its notebook, such as notebook="08_counting".')
    if not callable(exercise.cases):
        raise BadValue(f"{name}: cases must be a function, such as lambda: [(1,), (2,)].")
    cases = list(exercise.cases())
    if not all(isinstance(case, tuple) for case in cases):
        raise BadValue(f"{name}: each case is a tuple of arguments, such as (hand,).")
    if not (cases or exercise.custom.extra_check or exercise.written):
        raise BadValue(f"{name} has no cases, so every answer would pass.")
    for other in current_course().exercises_called(name):
        if exercise.written and other.written and other.notebook != exercise.notebook:
            raise BadValue(
                f"{other.notebook} has a written answer called {name}. Give yours another name, "
                "since written.csv tells them apart by name alone."
            )
    use_course(current_course().with_exercise(exercise))
