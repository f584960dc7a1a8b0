"""The reference answers, as they stand in notebooks/solutions/."""

import linecache
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import nbformat

from labkit.exercises import Exercise
from labkit.exercises.current import current_course

SOLUTIONS = Path(__file__).parents[1] / "notebooks" / "solutions"
_cell_numbers = count()


def run_cell(source: str, variables: dict[str, Any]) -> None:
    """Run a cell whose source can be found again, as in Jupyter."""
    name = f"<cell {next(_cell_numbers)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), variables)


def reference_answers() -> Iterator[tuple[Exercise, str, dict[str, Any]]]:
    """Each exercise with a solution, its answer's source, and the variables once that has run."""
    for path in sorted(SOLUTIONS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        imports, *cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        namespace: dict[str, Any] = {"__name__": "__main__"}
        exec(imports.source, namespace)
        for cell in cells:
            exercise = current_course().find(cell.id, namespace)
            if exercise is not None and exercise.solution is not None:
                run_cell(cell.source, namespace)
                yield exercise, cell.source, namespace
            elif cell.source.startswith("class "):  # A check may use a class that is given.
                run_cell(cell.source, namespace)
