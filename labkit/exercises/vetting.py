"""Refuses an exercise that could not judge fairly, and settles what its solution shows."""

from dataclasses import replace

from labkit.errors import BadValue
from labkit.exercises.exercise import Case, Exercise
from labkit.exercises.expecting import changed_places, observe
from labkit.exercises.lessons import Course
from labkit.exercises.tables import Raises, ResultTable

_CASES_TRIED = 30


def vetted(course: Course, exercise: Exercise) -> Exercise:
    """The exercise, ready to be added to the course."""
    name = exercise.name
    if not name.isidentifier():
        raise BadValue(f"An exercise is named after its function, and {name!r} cannot be.")
    if not exercise.notebook:
        raise BadValue(f'{name} needs the name of its notebook, such as notebook="09_counting".')
    if not callable(exercise.cases):
        raise BadValue(f"{name}: cases must be a function, such as lambda: [(1,), (2,)].")
    cases = list(exercise.cases())
    if not all(isinstance(case, tuple) for case in cases):
        raise BadValue(f"{name}: each case is a tuple of arguments, such as (hand,).")
    if not (cases or exercise.parts or exercise.test or exercise.written):
        raise BadValue(f"{name} has no cases, so every answer would pass.")
    has_method = exercise.must_recurse or exercise.must_loop or exercise.most_comparisons
    if has_method and not cases:
        raise BadValue(f"{name} needs cases, on which its method can be watched.")
    _vet_parts(exercise)
    for other in course.exercises_called(name):
        if exercise.written and other.written and other.notebook != exercise.notebook:
            raise BadValue(
                f"{other.notebook} has a written answer called {name}. Give yours another name, "
                "since written.csv tells them apart by name alone."
            )
    table = getattr(exercise.solution, "__self__", None)
    if isinstance(table, dict):  # Such as {1: 2, 3: 6}.get
        exercise = replace(exercise, solution=ResultTable.of_dictionary(table))
    return _with_its_result(exercise, cases[:_CASES_TRIED])


def _vet_parts(exercise: Exercise) -> None:
    for part in exercise.parts:
        if not (part.scripts and all(part.scripts) and isinstance(part.points, int | float)):
            raise BadValue(f'{exercise.name}: write each part as Part("title", points, "script").')
    total = sum(part.points for part in exercise.parts)
    if total > exercise.points:
        raise BadValue(f"{exercise.name}: its parts have {total:g} points, which is more than it.")


def _with_its_result(exercise: Exercise, cases: list[Case]) -> Exercise:
    """If the solution only changes its argument, that change is the result."""
    if exercise.in_place or exercise.accept:
        return exercise
    changed: set[int] = set()
    for case, observed in zip(cases, observe(exercise.solution, cases), strict=True):
        if observed.value is not None and not isinstance(observed.value, Raises):
            return exercise
        changed.update(changed_places(case, observed))
    if changed - {0}:
        raise BadValue(
            f"{exercise.name} returns nothing, and changes an argument that is not its first. "
            "Put that argument first, or check it with a script."
        )
    return replace(exercise, in_place=bool(changed))
