"""The lessons, and how an exercise is found among them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath

from labkit.errors import BadValue
from labkit.exercises.exercise import Exercise


class Lesson:
    """A notebook, such as "01_string_deck", and its exercises in order.

    `labkit grade` passes over a lesson that is not `graded`. `unchecked` names the functions that
    she writes there with no check. Like the exercises, they tell which lesson a notebook is.
    """

    def __init__(
        self,
        name: str,
        exercises: Iterable[Exercise] = (),
        graded: bool = True,
        unchecked: Sequence[str] = (),
    ) -> None:
        self.name, self.graded = name, graded
        self.exercises = {each.name: replace(each, notebook=name) for each in exercises}
        self.answer_names = {*self.exercises, *unchecked}


class Catalog:
    """Every lesson: the course's, then those that `register` has added."""

    def start_with(self, find_lessons: Callable[[], Iterable[Lesson]]) -> None:
        """Say where the course comes from. It is not loaded until a lesson is wanted."""
        self._find_lessons = find_lessons

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        """The lessons by name."""
        return {lesson.name: lesson for lesson in self._find_lessons()}

    @property
    def graded(self) -> list[str]:
        """The names of the lessons that are graded."""
        return sorted(name for name, lesson in self.lessons.items() if lesson.graded)

    @property
    def exercises(self) -> list[Exercise]:
        """Every exercise, in the order of the lessons."""
        return [each for lesson in self.lessons.values() for each in lesson.exercises.values()]

    def exercises_of(self, notebook: str) -> list[Exercise]:
        """The exercises of one notebook."""
        return [each for each in self.exercises if each.notebook == notebook]

    def exercises_called(self, name: str) -> list[Exercise]:
        """The exercise of this name in each lesson that has one."""
        return [each for each in self.exercises if each.name == name]

    def find(self, name: str, variables: Mapping[str, object]) -> Exercise | None:
        """The exercise that `name` means in the notebook that has these variables.

        If several lessons have one, the notebook's file name decides. Failing that, it is the
        lesson of which she has defined the most, and on a tie the one that was added last.
        """
        file = PurePath(str(variables.get("__session__", ""))).stem  # Jupyter sets this.

        def likelihood(exercise: Exercise) -> tuple[bool, int]:
            defined = self.lessons[exercise.notebook].answer_names & variables.keys()
            return exercise.notebook == file, len(defined)

        return max(reversed(self.exercises_called(name)), key=likelihood, default=None)


CATALOG = Catalog()


def register(exercise: Exercise) -> None:
    """Add an exercise to its notebook's lesson, in place of any there that has its name."""
    name, notebook = exercise.name, exercise.notebook
    if not name.isidentifier():
        raise BadValue(f"An exercise is named after its function, and {name!r} cannot be.")
    if not notebook:
        raise BadValue(f'{name} needs the name of its notebook, such as notebook="08_counting".')
    if not callable(exercise.cases):
        raise BadValue(f"{name}: cases must be a function, such as lambda: [(1,), (2,)].")
    cases = list(exercise.cases())
    if not all(isinstance(case, tuple) for case in cases):
        raise BadValue(f"{name}: each case is a tuple of arguments, such as (hand,).")
    if not (cases or exercise.custom.extra_check or exercise.written):
        raise BadValue(f"{name} has no cases, so every answer would pass.")
    for other in CATALOG.exercises_called(name):
        if exercise.written and other.written and other.notebook != notebook:
            raise BadValue(
                f"{other.notebook} has a written answer called {name}. Give yours another name, "
                "since written.csv tells them apart by name alone."
            )
    CATALOG.lessons[notebook] = Lesson(notebook, [*CATALOG.exercises_of(notebook), exercise])
