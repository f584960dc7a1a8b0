"""Making the student notebooks from the solutions, which are the one source."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from labkit.exercises.catalog import CATALOG, Lesson
from labkit.files import write_whole
from labkit.handout.labels import label_exercise, label_practice
from labkit.handout.merging import record_of
from labkit.handout.notebook_file import Json
from labkit.handout.outputs import run_cells, tidy
from labkit.handout.starters import answered_in, note_dropped, without_answers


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
        student = for_students(notebook, solution.stem)
        if target.exists() and (answered := answered_in(_read(target), notebook)):
            raise ValueError(f"{target} holds an answer to {answered[0]}. Move or delete it first.")
        if run:
            course = CATALOG.course.path if CATALOG.course else None
            run_cells(notebook, (course or solution).parent, course)
            tidy(notebook)
    except ValueError as error:
        raise ValueError(f"{solution.name}: {error}") from None
    write_whole({solution: as_text(notebook).encode(), target: as_text(student).encode()})
    return target


def prepared(solution: Path) -> NotebookNode:
    """The solution notebook, tidied, and with each exercise's cells labelled."""
    notebook = _read(solution)
    tidy(notebook)
    lesson = CATALOG.lessons.get(solution.stem, Lesson(""))
    for exercise in lesson.with_dropped:
        by_hand = sum(e.points for e in lesson.exercises.values() if e.about == exercise.name)
        if exercise.dropped:
            with suppress(ValueError):  # She may have taken its cells out.
                label_exercise(notebook, exercise, by_hand)
        elif lesson.graded and not exercise.about:
            label_exercise(notebook, exercise, by_hand)
    label_practice(notebook)
    return notebook


def for_students(solution: Json, lesson: str) -> Json:
    """The student notebook. It records its edition, so that any copy of it can be updated."""
    student = without_answers(solution)
    note_dropped(student, CATALOG.lessons.get(lesson, Lesson("")).dropped)
    student["metadata"] |= record_of(student)
    return student


def as_text(notebook: Json) -> str:
    """The notebook as Jupyter would save it."""
    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n"


def _read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"This is not a notebook: {path} ({error})") from None
    return notebook
