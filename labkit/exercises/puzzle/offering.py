"""Decides whether an exercise has a puzzle, and puts it behind a button."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from labkit.exercises.exercise import Exercise, Offer
from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import find_notebook, notebooks_folder
from labkit.exercises.puzzle.dealing import puzzles_from
from labkit.exercises.puzzle.judging import PlacedLine, compiled, failure_of, ruling_on
from labkit.exercises.puzzle.lines import lines_of, source_of
from labkit.exercises.puzzle.solutions import SolutionText, from_function, from_notebook

_tried: dict[str, tuple[Exercise, SolutionText | None]] = {}


def puzzle_offer(course: Course, exercise: Exercise) -> Offer | None:
    """The offer of a puzzle, if the course allows it and there is one that can be solved."""
    if exercise.written or not course.has_puzzles:
        return None
    if _is_labkits(exercise) or (exercise.has_solution and solution_for(course, exercise)):
        return Offer("Try it as a puzzle", lambda: _view(course, exercise))
    return None


def solution_for(course: Course, exercise: Exercise) -> SolutionText | None:
    """The text that the exercise's puzzles are made from."""
    if _is_labkits(exercise):  # Its `solution` is library code, which is not for beginners.
        lesson = course.lesson(exercise.notebook)
        return from_notebook(_labkits_notebook(exercise), lesson, exercise)
    known, solution = _tried.get(exercise.full_name, (None, None))
    if known is not exercise:
        solution = _teachers_solution(course, exercise)
        _tried[exercise.full_name] = exercise, solution
    return solution


def _labkits_notebook(exercise: Exercise) -> Path:
    return notebooks_folder() / "solutions" / f"{exercise.notebook}.ipynb"


def _is_labkits(exercise: Exercise) -> bool:
    """Whether both its check and its answer are labkit's. Our tests have solved those puzzles."""
    for part in (exercise.solution, exercise.cases):
        home = getattr(part, "__module__", None) or ""
        if part not in (None, tuple) and not home.startswith("labkit."):
            return False
    path = _labkits_notebook(exercise)
    definition = rf'"(def|class) {exercise.name}\b'.encode()
    return path.is_file() and re.search(definition, path.read_bytes()) is not None


def _teachers_solution(course: Course, exercise: Exercise) -> SolutionText | None:
    """The answer in the notebook of solutions, or else `solution`, once it is seen to pass."""
    lesson = course.lesson(exercise.notebook)
    path = find_notebook(course, f"solutions/{lesson.name}.ipynb")
    # Whatever is wrong with the teacher's files, the student's check must not be spoilt.
    with suppress(Exception):
        if solution := _if_solvable(exercise, from_notebook(path, lesson, exercise)):
            return solution
    with suppress(Exception):
        return _if_solvable(exercise, from_function(exercise, lesson))
    return None


def _if_solvable(exercise: Exercise, solution: SolutionText | None) -> SolutionText | None:
    if solution is None or not puzzles_from(solution.answer):
        return None
    answer = compiled(source_of(lines_of(solution.answer)))
    if failure_of(exercise, solution.given, answer):
        return None
    return solution


def _view(course: Course, exercise: Exercise) -> Any:
    from labkit.views.puzzle import PuzzleView  # A check must not wait for the widgets to load.

    solution = solution_for(course, exercise)
    assert solution is not None
    puzzles = puzzles_from(solution.answer)

    def judge(number: int, lines: list[dict[str, Any]]) -> dict[str, Any]:
        arrangement = [PlacedLine(**line) for line in lines]
        return ruling_on(exercise, solution.given, puzzles[number], arrangement)._asdict()

    shown = []
    for puzzle in puzzles:
        head = [line._asdict() for line in puzzle.head]
        shown.append({"name": puzzle.name, "head": head, "dealt": puzzle.dealt})
    return PuzzleView(shown, judge)
