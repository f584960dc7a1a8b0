"""Finds the text of an exercise's solution, in a notebook or in a teacher's file."""

import ast
import json
import linecache
import re
from pathlib import Path
from typing import NamedTuple

from labkit.exercises.exercise import Exercise
from labkit.exercises.lessons import Lesson
from labkit.exercises.puzzle.lines import lines_of, source_of
from labkit.text import decode
from labkit.tracing.authorship import code_of, is_library_file
from labkit.tracing.uses.needs import needs_of
from labkit.tracing.uses.statements import TypedStatement, statements_run


class SolutionText(NamedTuple):
    """An answer's def or class, and the imports and other exercises that it needs."""

    answer: str
    given: str


def from_notebook(path: Path, lesson: Lesson, exercise: Exercise) -> SolutionText | None:
    """The exercise's answer in a notebook of solutions, if there is one."""
    return _solution_among(_usable(_code_cells(path), lesson), exercise)


def from_function(exercise: Exercise, lesson: Lesson) -> SolutionText | None:
    """A teacher's `solution`, as a def with the exercise's name."""
    code = code_of(exercise.solution)
    if code is None or is_library_file(code.co_filename):
        return None
    file = "".join(linecache.getlines(code.co_filename))
    for node in ast.walk(ast.parse(file)):
        if isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno:
            result = ast.unparse(node.body)
            answer = f"def {exercise.name}({ast.unparse(node.args)}):\n    return {result}"
        elif isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno:
            written = ast.get_source_segment(file, node) or ""
            answer = re.sub(rf"(?<![\w.]){node.name}\(", f"{exercise.name}(", written)
        else:
            continue
        return _solution_among(_usable([file, answer], lesson), exercise)
    return None


def cut_down(path: Path, lesson: Lesson) -> bytes:
    """A notebook of solutions with only what puzzles need: no comments, and no written answers."""
    cells = []
    for statement in _usable(_code_cells(path), lesson):
        cells.append({"cell_type": "code", "source": source_of(lines_of(statement.text))})
    return json.dumps({"cells": cells}).encode()


def _code_cells(path: Path) -> list[str]:
    if not path.is_file():
        return []
    cells = json.loads(decode(path.read_bytes()))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def _usable(cells: list[str], lesson: Lesson) -> list[TypedStatement]:
    """The imports, the exercises, and what their scripts need. The student has no other helper."""
    names = set(lesson.answer_names)
    for exercise in lesson.with_dropped:
        names.update(exercise.script_names)
    worth_reading = [cell for cell in cells if re.search(r"\b(import|def|class) ", cell)]
    usable = []
    for statement in statements_run(worth_reading):
        if statement.is_import or (statement.is_definition and statement.sets & names):
            usable.append(statement)
    return usable


def _solution_among(statements: list[TypedStatement], exercise: Exercise) -> SolutionText | None:
    answer = ""
    needed: set[TypedStatement] = set()
    for need in needs_of([exercise.name, *exercise.script_names], statements):
        if need.name != exercise.name:
            needed.update(need.makers)
        elif need.makers and need.makers[0].is_definition:
            answer = need.makers[0].text
    if not answer:
        return None
    given = [statement.text for statement in statements if statement in needed]
    return SolutionText(answer, "\n".join(given))
