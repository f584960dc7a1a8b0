"""Tries a lesson's checks as its students will meet them."""

import ast
import time
from pathlib import Path
from typing import Any

from labkit.exercises.checking import judge
from labkit.exercises.copying.isolation import NotHarmless
from labkit.exercises.copying.listing import Listing, source_of
from labkit.exercises.copying.program import Program
from labkit.exercises.current import using_course
from labkit.exercises.exercise import Exercise, Failure
from labkit.exercises.expected_errors import expected_errors
from labkit.exercises.lessons import Course
from labkit.exercises.repair.slips import slips_in
from labkit.exercises.tables import ResultTable
from labkit.exercises.verdict import Examiner
from labkit.exercises.widget_driver import displays_dropped
from labkit.handout.lessons.running import in_folder, needed_for, run_statements, statements_of
from labkit.handout.notebook_file import Json
from labkit.tracing.authorship import is_student_code

_SECONDS_FOR_EDITS = 3
_MOST_LISTED = 5


class Proof:
    """Proves the teacher's own exercises in one lesson. Our tests do so for labkit's."""

    def __init__(self, course: Course, path: Path, folder: Path) -> None:
        self._course = course
        self._path = path
        self._folder = folder.resolve()

    def report(self, solved: Json, student: Json) -> list[str]:
        """What the teacher should know of the cases. It raises if the lesson cannot go out."""
        lesson = self._course.lesson(self._path.stem)
        exercises = [each for each in lesson.with_dropped if each.optional or not each.dropped]
        exercises = list(filter(_is_teachers, exercises))
        if not exercises:
            return []
        names = [name for each in exercises for name in (each.name, *each.script_names)]
        lines = []
        with using_course(self._course), in_folder(self._folder), displays_dropped():
            answers = self._variables(solved, names)
            starters = self._variables(student, [exercise.name for exercise in exercises])
            for exercise in exercises:
                errors = expected_errors(exercise)
                self._prove(exercise, answers.get(exercise.name), starters.get(exercise.name))
                lines += _thin_cases(exercise, answers)
                lines += [f"    {error}" for error in errors[:_MOST_LISTED]]
        return lines

    def _variables(self, notebook: Json, names: list[str]) -> dict[str, Any]:
        statements = statements_of(notebook)
        return run_statements(statements, needed_for(names, statements), self._path, self._folder)

    def _prove(self, exercise: Exercise, answer: Any, starter: Any) -> None:
        name = exercise.name
        if judge(self._course, exercise, starter, find_line=False).status != "not started":
            raise ValueError(f"The starter of {name} has work in it. Mark all of its answer.")
        result = judge(self._course, exercise, answer, find_line=False)
        if result.status != "passed" and not exercise.written:
            raise ValueError(f"The solution does not pass its own check.\n{result.feedback}")
        prove_mistakes(exercise)


def prove_mistakes(exercise: Exercise) -> None:
    """Each wrong version must fail, and be told its own mistake."""
    examiner = Examiner(exercise)
    for mistake in exercise.mistakes:
        if mistake.acts_like is None or isinstance(mistake.acts_like, ResultTable):
            continue
        with displays_dropped():
            finding = examiner.finding(mistake.acts_like)
        start = f'the mistake "{mistake.name}" in {exercise.name}'
        if not isinstance(finding, Failure):
            raise ValueError(f"{start} passes. Add a case that it gets wrong.")
        if finding.mistake is None or finding.mistake.name != mistake.name:
            raise ValueError(f"{start} is not named. Add a case that only it gets wrong.")


def _is_teachers(exercise: Exercise) -> bool:
    solution = exercise.solution
    return bool(exercise.starter) or isinstance(solution, ResultTable) or is_student_code(solution)


def _thin_cases(exercise: Exercise, variables: dict[str, Any]) -> list[str]:
    name = exercise.name
    if exercise.written:
        return []
    try:
        program = Program.of(name, variables[name], variables, exercise.script_names)
    except NotHarmless:
        return [f"  {name}: proved. No edits were tried, since its code may have side effects."]
    if name not in program.listings:
        return [f"  {name}: proved."]
    examiner = Examiner(exercise)
    listing = program.listings[name]
    deadline = time.monotonic() + _SECONDS_FOR_EDITS
    tried = 0
    passing = []
    for edit in slips_in(listing, variables[name], variables):
        if time.monotonic() > deadline:
            break
        edited = edit.made_to(listing)
        answer = program.edited(name, edited).build(name)
        if answer is None or _plain(edited) == _plain(listing):
            continue
        tried += 1
        if examiner.failure(answer) is None:
            before = listing[edit.start].text
            after = "; ".join(_tidy(row.text) for row in edit.rows) or "pass"
            if after == before:
                after = "at another indent"
            passing.append(f"    {before}  ->  {after}")
    heading = f"  {name}: proved. Of {tried} small edits, {len(passing)} still pass"
    if not passing:
        return [f"{heading}."]
    return [f"{heading}. Add a case for any that is wrong:", *passing[:_MOST_LISTED]]


def _plain(listing: Listing) -> str:
    return ast.unparse(ast.parse(source_of(listing)))


def _tidy(line: str) -> str:
    """Without the brackets that an edit puts around all that it adds."""
    for ending in ("", " pass"):
        try:
            return ast.unparse(ast.parse(line + ending)).splitlines()[0]
        except (SyntaxError, IndexError):
            continue
    return line
