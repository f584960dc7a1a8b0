"""Making the student notebooks from the solutions, which are the one source."""

from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from labkit.exercises.catalog import CATALOG
from labkit.teaching.answers import answered_in, without_answers
from labkit.teaching.labels import label_exercise, label_practice
from labkit.teaching.outputs import run_cells, tidy


def find_solutions(folder: Path, names: Sequence[str] = ()) -> list[Path]:
    """The notebooks in `folder`/solutions: all, or those whose names start like one of `names`."""
    source = folder / "solutions"
    solutions = sorted(source.glob("*.ipynb"))
    if not solutions:
        raise ValueError(f"There are no notebooks in {source}. Name their parent with --folder.")
    starts = tuple(Path(name).stem for name in names)
    for start in starts:
        if not any(path.stem.startswith(start) for path in solutions):
            known = ", ".join(path.stem for path in solutions)
            raise ValueError(f"There is no notebook {start} in {source}. It has {known}.")
    return [path for path in solutions if path.stem.startswith(starts or "")]


def build(solution: Path, run: bool = False) -> Path:
    """Bring a solution's labels up to date, and write its student notebook one folder up.

    With `run`, its stored outputs are made afresh. If anything is wrong, neither file changes.
    """
    target = solution.parent.parent / solution.name
    try:
        notebook = prepared(solution)
        student = without_answers(notebook)
        if target.exists() and (answered := answered_in(_read(target), student)):
            raise ValueError(f"{target} holds an answer to {answered[0]}. Move or delete it first.")
        if run:
            run_cells(notebook, solution.parent)
            tidy(notebook)
    except ValueError as error:
        raise ValueError(f"{solution.name}: {error}") from None
    solution.write_text(as_text(notebook), encoding="utf-8", newline="\n")
    target.write_text(as_text(student), encoding="utf-8", newline="\n")
    return target


def prepared(solution: Path) -> NotebookNode:
    """The solution notebook, tidied, and with each exercise's cells labelled."""
    notebook = _read(solution)
    tidy(notebook)
    if solution.stem in CATALOG.graded:
        for exercise in CATALOG.exercises_of(solution.stem):
            label_exercise(notebook, exercise.name, exercise.points, exercise.written)
    label_practice(notebook)
    return notebook


def as_text(notebook: NotebookNode) -> str:
    """The notebook as Jupyter would save it."""
    return f"{nbformat.writes(notebook)}\n"


def _read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"This is not a notebook: {path} ({error})") from None
    return notebook
