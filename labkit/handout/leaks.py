"""Finds what must not reach students in a notebook, and what they could not do without."""

import ast
import re

from labkit.exercises.lessons import Lesson
from labkit.handout.declarations import BUILT_FROM, code_fingerprint, declared_in, with_checks
from labkit.handout.notebook_file import Json
from labkit.handout.starters import is_answer, without_answers
from labkit.tracing.starters import is_starter
from labkit.tracing.uses.statements import statements_run


def differs_from_source(notebook: Json, source: Json) -> str:
    """How a student notebook is not what its source makes, or else "". It follows "since it"."""
    made = {cell["source"].strip() for cell in without_answers(with_checks(source))["cells"]}
    for number, cell in enumerate(notebook["cells"], start=1):
        text = cell["source"].strip()
        if text and text not in made and not str(cell.get("id")).startswith("dropped_"):
            return (
                f"has {_cell_name(number, cell)}, which its notebook in solutions/ does not make. "
                "Run labkit build. If you edited this cell here, first make that change in "
                "solutions/"
            )
    return older_than_source(notebook, source)


def older_than_source(notebook: Json, source: Json) -> str:
    """The same, only for a change that may have left the built checks behind."""
    if declared_in(source) and notebook["metadata"].get(BUILT_FROM) != code_fingerprint(source):
        return "is older than its notebook in solutions/. Run labkit build"
    return ""


def filled_in(notebook: Json, lesson: Lesson) -> str:
    """The same for a written answer in a copy of labkit's notebook, which the teacher may edit."""
    written = {name for name, exercise in lesson.exercises.items() if exercise.written}
    for name in written:
        for number, cell in _cells_defining(name, notebook):
            for statement in statements_run([cell["source"]]):
                match statement.node:
                    case ast.Assign(value=ast.Constant(str(words))) if not is_starter(words):
                        return f"holds an answer in {_cell_name(number, cell)}"
    return ""


def second_answer(notebook: Json, lesson: Lesson) -> str:
    """A cell that defines an exercise which already has its own cell, in words, or else ""."""
    for name in lesson.exercises:
        cells = _cells_defining(name, notebook)
        own = [cell for _, cell in cells if is_answer(cell)]
        for number, cell in cells:
            if own and cell is not own[0]:
                return f"defines {name} a second time, in {_cell_name(number, cell)}"
    return ""


def without_a_cell(notebook: Json, lesson: Lesson) -> list[str]:
    """The exercises that carry points, and that no cell is for."""
    code = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    missing = []
    for name, exercise in lesson.exercises.items():
        if exercise.points and not exercise.about and not re.search(rf"\b{name}\b", code):
            missing.append(name)
    return missing


def _cells_defining(name: str, notebook: Json) -> list[tuple[int, Json]]:
    definition = re.compile(rf"^((def|class) {name}\b|{name} *=[^=])", re.MULTILINE)
    cells = []
    for number, cell in enumerate(notebook["cells"], start=1):
        if cell["cell_type"] == "code" and definition.search(cell["source"]):
            cells.append((number, cell))
    return cells


def _cell_name(number: int, cell: Json) -> str:
    first_line = cell["source"].strip().partition("\n")[0]
    return f"cell {number} ({first_line[:40]})"
