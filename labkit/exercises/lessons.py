"""A course, its lessons, and how an exercise is found among them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from labkit.exercises.course_file import CourseFile
from labkit.exercises.exercise import Exercise


class Lesson:
    """A notebook's name, and its exercises in order.

    `labkit grade` passes over a lesson that is not `graded`. `unchecked` names the functions that
    are written there with no check. Like the exercises, they tell which lesson a notebook is.
    """

    def __init__(
        self,
        name: str,
        exercises: Iterable[Exercise] = (),
        graded: bool = True,
        unchecked: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.graded = graded
        by_name = {each.name: each for each in exercises}
        # A student may use the name of an optional exercise for any helper.
        self.optional = {key for key, each in by_name.items() if each.optional}
        required = frozenset(by_name) - self.optional
        for key, each in by_name.items():
            dropped = not each.points if each.optional else each.dropped
            by_name[key] = replace(
                each, notebook=name, neighbours=required - {key}, dropped=dropped
            )
        self.with_dropped = list(by_name.values())
        self.exercises = {each.name: each for each in self.with_dropped if not each.dropped}
        self.dropped = [key for key in by_name if key in required and key not in self.exercises]
        self.answer_names = {each.name for each in self.with_dropped if not each.about}
        self.answer_names.update(unchecked)


@dataclass(frozen=True, eq=False)
class Course:
    """The lessons by name, as a teacher's files have changed them. It never changes itself."""

    lessons: Mapping[str, Lesson]
    file: CourseFile | None = None
    exercise_files: tuple[Path, ...] = ()  # Those that were named with --exercises.
    settled: frozenset[str] = frozenset()  # The course file has the last word on these exercises.

    @property
    def path(self) -> Path | None:
        """Where its course file is, if it has one."""
        return self.file.path if self.file else None

    @property
    def has_puzzles(self) -> bool:
        """Whether a student who has had every hint is offered a puzzle."""
        return self.file is None or self.file.has_puzzles

    @property
    def graded(self) -> list[str]:
        """The names of the lessons that are graded."""
        return sorted(name for name, lesson in self.lessons.items() if lesson.graded)

    @property
    def with_dropped(self) -> list[Exercise]:
        """Every exercise in order, with those that are dropped: checks and panels know them too."""
        exercises = []
        for lesson in self.lessons.values():
            exercises += lesson.with_dropped
        return exercises

    @property
    def exercises(self) -> list[Exercise]:
        """The exercises that count, in order."""
        return [each for each in self.with_dropped if not each.dropped]

    def lesson(self, name: str) -> Lesson:
        """The lesson of this name, which is empty if the course has none."""
        return self.lessons.get(name) or Lesson(name)

    def exercises_of(self, notebook: str) -> list[Exercise]:
        """The exercises that count in one notebook."""
        return list(self.lesson(notebook).exercises.values())

    def exercises_called(self, name: str) -> list[Exercise]:
        """The exercise of this name in each lesson that has one, even if it is dropped."""
        return [each for each in self.with_dropped if each.name == name]

    def helpers_of(self, exercise: Exercise) -> list[Exercise]:
        """The other exercises that an answer to this one might call."""
        lesson = self.lesson(exercise.notebook).with_dropped
        return [each for each in lesson if each.name in exercise.neighbours and not each.written]

    def find(self, name: str, variables: Mapping[str, object]) -> Exercise | None:
        """The exercise that `name` means in the notebook that has these variables.

        If several lessons have one, the notebook's file name decides. Failing that, it is the
        lesson with the most answers defined, and on a tie the one that was added last.
        """
        file = PurePath(str(variables.get("__session__", ""))).stem  # Jupyter sets this.

        def likelihood(exercise: Exercise) -> tuple[bool, int]:
            defined = self.lessons[exercise.notebook].answer_names & variables.keys()
            return exercise.notebook == file, len(defined)

        return max(reversed(self.exercises_called(name)), key=likelihood, default=None)

    def with_lesson(self, lesson: Lesson) -> "Course":
        """The course with this lesson, in place of any that has its name."""
        return replace(self, lessons={**self.lessons, lesson.name: lesson})

    def with_exercise(self, exercise: Exercise) -> "Course":
        """The course with this exercise, in place of any in its lesson that has its name."""
        if exercise.full_name in self.settled:  # A notebook may import the teacher's file again.
            return self
        others = self.lesson(exercise.notebook).with_dropped
        return self.with_lesson(Lesson(exercise.notebook, [*others, exercise]))
