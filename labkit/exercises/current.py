"""The course of the notebook that is running, for the functions that a student calls.

Everything else is handed its course as an argument.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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
    from labkit.exercises.vetting import vetted  # Only a teacher's course needs it.

    use_course(current_course().with_exercise(vetted(current_course(), exercise)))
