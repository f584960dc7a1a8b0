"""Giving each exercise's cells their ids, and the metadata and points that nbgrader reads."""

import re

from nbformat import NotebookNode

from labkit.exercises.exercise import Exercise
from labkit.handout.starters import BEGIN, without_hidden_tests


def label_exercise(notebook: NotebookNode, exercise: Exercise, by_hand: float = 0) -> None:
    """Label the answer cell and the check cell of one exercise."""
    name = exercise.name
    answer = answer_cell(notebook, name)
    check = check_cell(notebook, name)
    # What the teacher marks goes on the answer, and not on the check.
    if exercise.written:
        _label(answer, name, solution=True, points=exercise.points)
        _label(check, f"check_{name}", solution=False, points=None)
    else:
        _label(answer, name, solution=True, points=by_hand or None)
        _label(check, f"check_{name}", solution=False, points=exercise.points)


def label_practice(notebook: NotebookNode) -> None:
    """Label the other answers, which earn no points: nbgrader refuses markers with no label."""
    for cell in notebook.cells:
        if BEGIN in cell.source and "nbgrader" not in cell.metadata:
            _label(cell, cell.id, solution=True, points=None)


def answer_cell(notebook: NotebookNode, name: str) -> NotebookNode:
    """The cell that defines `name` and has solution markers."""
    definition = re.compile(rf"^(def {name}\b|class {name}\b|{name} *=)", re.MULTILINE)
    for cell in _code_cells(notebook):
        if BEGIN in cell.source and definition.search(cell.source):
            return cell
    raise ValueError(f"No cell defines {name} with its answer after '{BEGIN}'.")


def check_cell(notebook: NotebookNode, name: str) -> NotebookNode:
    """The first cell that holds just `check(name)`."""
    call = re.compile(rf"""check\(["']?{name}["']?\)""")
    for cell in _code_cells(notebook):
        if call.fullmatch(without_hidden_tests(cell.source).strip()):
            return cell
    raise ValueError(f"No cell holds just check({name}).")


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _label(cell: NotebookNode, name: str, solution: bool, points: float | None) -> None:
    cell.id = name
    cell.metadata.nbgrader = {
        "schema_version": 3,
        "grade_id": name,
        "solution": solution,
        "locked": not solution,
        "grade": points is not None,
        "task": False,
    }
    if points is not None:
        cell.metadata.nbgrader.points = points
