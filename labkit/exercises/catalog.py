"""Every exercise, by name, in the order of the course."""

from labkit.errors import BadValue
from labkit.exercises.course import COURSE
from labkit.exercises.exercise import Exercise

EXERCISES = {exercise.name: exercise for exercise in COURSE}


def register(exercise: Exercise) -> None:
    """Add an exercise, or replace the one that has its name."""
    if not exercise.name.isidentifier():
        raise BadValue(f"An exercise is named after its function, and {exercise.name!r} cannot be.")
    if not callable(exercise.cases):
        raise BadValue(f"{exercise.name}: cases must be a function, such as lambda: [(1,), (2,)].")
    cases = list(exercise.cases())
    if not all(isinstance(case, tuple) for case in cases):
        raise BadValue(f"{exercise.name}: each case is a tuple of arguments, such as (hand,).")
    if not (cases or exercise.examine or exercise.written):
        raise BadValue(f"{exercise.name} has no cases, so every answer would pass.")
    EXERCISES[exercise.name] = exercise


def exercises_of(notebook: str) -> list[Exercise]:
    """The exercises of a notebook, such as "01_string_deck"."""
    return [exercise for exercise in EXERCISES.values() if exercise.notebook == notebook]
