"""The course. Each module or folder here declares one `LESSON`."""

import importlib
import pkgutil

from labkit.exercises.catalog import Lesson


def find_lessons() -> list[Lesson]:
    """The lessons, in the order of their notebooks' names."""
    modules = pkgutil.iter_modules(__path__, prefix=f"{__name__}.")
    lessons = [importlib.import_module(module.name).LESSON for module in modules]
    return sorted(lessons, key=lambda lesson: lesson.name)
