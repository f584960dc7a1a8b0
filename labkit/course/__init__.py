"""labkit's own lessons. Each module or folder here declares one `LESSON`."""

import importlib
import pkgutil
from collections.abc import Iterable
from pathlib import Path

from labkit.exercises.course_reading import read_course
from labkit.exercises.lessons import Course


def load_course(
    path: Path | None = None, exercise_files: Iterable[Path] = (), changes: bool = True
) -> Course:
    """These lessons, as a teacher's course.toml and further files of exercises change them.

    Without `changes`, the settings that name an exercise are passed over.
    """
    modules = pkgutil.iter_modules(__path__, prefix=f"{__name__}.")
    lessons = [importlib.import_module(module.name).LESSON for module in modules]
    lessons.sort(key=lambda lesson: lesson.name)
    if path is not None:
        path = path.absolute()
    return read_course(lessons, path, tuple(file.resolve() for file in exercise_files), changes)
