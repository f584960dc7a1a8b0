"""What a course.toml does to the exercises."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from labkit.errors import BadValue
from labkit.exercises.course_file import CourseFile, rubric_total
from labkit.exercises.exercise import Case, Criterion, Exercise
from labkit.exercises.tables import NotInTable, Raises
from labkit.text import near_miss

MOST_CRITERIA = 20  # Each needs a key in the marking panel.


class NoSuchExercise(BadValue):
    """The course file has this `name`, and the course has not."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


class CourseChanges:
    """Makes a course's changes. `private` has the variables of each file of private cases."""

    def __init__(
        self, course: CourseFile, exercises: Iterable[Exercise], private: dict[Path, dict[str, Any]]
    ) -> None:
        self._course = course
        self.exercises = {each.full_name: each for each in exercises}
        items = [self._by_hand(name, item) for name, item in course.table("by_hand").items()]
        self.exercises |= {item.full_name: item for item in items}
        for name, points in course.table("points").items():
            old = self._named(name, "points")
            scale = points / old.points if old.points else 1
            self._change(old, points=points, scale=scale)
        for name, rubric in course.table("rubric").items():
            self._set_rubric(self._named(name, "rubric"), rubric)
        for name in course.settings.get("drop", []):
            self._drop(self._named(name, "drop"))
        for name in course.table("handed_out").get("further_cases", []):
            self._change(self._named(name, "further_cases"), has_private_cases=True)
        for file, variables in private.items():
            if not isinstance(variables.get("CASES"), dict):
                raise course.error(f'{file.name} needs a table such as CASES = {{"power": [...]}}.')
            for name, cases in variables["CASES"].items():
                self._add_cases(self._named(str(name), f"CASES in {file.name}"), cases, file)

    def _named(self, name: str, key: str) -> Exercise:
        found = [each for each in self.exercises.values() if name in (each.name, each.full_name)]
        if not found:
            if "/" in name:
                near = near_miss(name, self.exercises)
            else:
                near = near_miss(name, [each.name for each in self.exercises.values()])
            message = f'{self._course.path}: {key} has "{name}", which is not an exercise.{near}'
            if (self._course.folder / "solutions").is_dir():
                message += " If you have just declared it, run labkit build."
            raise NoSuchExercise(message, name.rpartition("/")[2])
        # A later labkit may bring an exercise whose name the teacher has already used.
        found = [each for each in found if each.author != "labkit's"] or found
        if len(found) > 1:
            choices = " or ".join(f'"{each.full_name}"' for each in found)
            raise self._course.error(f'{key} has "{name}". Say which: {choices}.')
        return found[0]

    def _change(self, exercise: Exercise, **changes: Any) -> None:
        self.exercises[exercise.full_name] = replace(exercise, **changes)

    def _drop(self, exercise: Exercise) -> None:
        self._change(exercise, points=0, scale=0, dropped=True)
        for item in list(self.exercises.values()):
            if f"{item.notebook}/{item.about}" == exercise.full_name and not item.points:
                self._drop(item)

    def _set_rubric(self, item: Exercise, rubric: dict[str, Any]) -> None:
        key = f"rubric.{item.name}"
        if not item.written:
            raise self._course.error(
                f"{key} is for an exercise that labkit checks. To mark its code as well, add "
                f'[by_hand.style] with about = "{item.name}", and call this [rubric.style].'
            )
        if not 0 < len(rubric) <= MOST_CRITERIA:
            raise self._course.error(f"{key} needs from 1 to {MOST_CRITERIA} criteria.")
        known = {criterion.name: criterion.text for criterion in item.rubric}
        criteria = []
        for name, criterion in rubric.items():
            text = criterion.get("text") or known.get(name)
            if not text or "points" not in criterion:
                near = near_miss(name, known)
                raise self._course.error(f"{key}.{name} needs both text and points.{near}")
            criteria.append(Criterion(name, text, criterion["points"]))
        total = rubric_total(rubric)
        is_set = self._course.table("points").keys() & {item.name, item.full_name}
        is_set_by_hand = "points" in self._course.table("by_hand").get(item.name, {})
        if (is_set or is_set_by_hand) and item.points != total:
            raise self._course.error(
                f"{key} adds up to {total:g}, but {item.name} is also given {item.points:g} "
                "points. Take those out, and the rubric sets them."
            )
        self._change(item, rubric=tuple(criteria), points=total)

    def _add_cases(self, exercise: Exercise, cases: list[Case], file: Path) -> None:
        from labkit.exercises.expecting import expected_results

        def refuse(why: str) -> Exception:
            return self._course.error(f"CASES in {file.name} has {exercise.name}, {why}.")

        if not list(exercise.cases()):
            raise refuse("which is not judged by cases")
        if not (isinstance(cases, list) and all(isinstance(case, tuple) for case in cases)):
            raise refuse("which needs a list of tuples of arguments, such as [(hand,)]")
        # An error that no public case asks for is more likely a slip in the private one.
        public = expected_results(exercise, exercise.cases())
        asked = [example.expected for example in public if isinstance(example.expected, Raises)]
        for number, case in enumerate(cases, start=1):
            try:
                [example] = expected_results(exercise, [case])
            except NotInTable:
                raise refuse("whose solution is not here. Use declare's private_cases") from None
            if isinstance(example.expected, Raises) and example.expected not in asked:
                raise refuse(f"whose solution fails on case {number}: {example.expected.kind}")
        every = (*exercise.private_cases, *cases)
        self._change(exercise, private_cases=every, has_private_cases=bool(every))

    def _by_hand(self, name: str, item: dict[str, Any]) -> Exercise:
        key = f"by_hand.{name}"
        has_points = item.get("points") or name in self._course.without_rubrics().get("points", {})
        if not (item.get("about") and has_points):
            raise self._course.error(f'{key} needs both, as in about = "MyDeck" and points = 5.')
        if not name.isidentifier() or any(name == each.name for each in self.exercises.values()):
            raise self._course.error(f"{key} needs a one-word name that no exercise has.")
        subject = self._named(item["about"], f"{key}.about")
        if subject.written:
            raise self._course.error(f"{key} is about {subject.name}, which you mark already.")
        return Exercise(
            name=name,
            notebook=subject.notebook,
            points=item.get("points", 0),
            solution=None,
            written=True,
            about=subject.name,
        )
