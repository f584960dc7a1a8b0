"""Making the student notebooks from the solutions, which are the one source."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from labkit.exercises.lessons import Course, Lesson
from labkit.exercises.notebook_places import own_notebooks_folder
from labkit.files import write_whole
from labkit.handout.editions import record_of
from labkit.handout.labels import label_exercise, label_practice
from labkit.handout.notebook_file import Json, read_notebook
from labkit.handout.outputs import run_cells, tidy
from labkit.handout.starters import answered_in, note_dropped, without_answers


def build_all(course: Course, folder: Path | None, names: Sequence[str], run: bool) -> None:
    """`labkit build`. With no folder, it is that of the teacher's notebooks, or else labkit's."""
    if folder is None:
        folder = own_notebooks_folder(course.file) if course.file else Path("notebooks")
    for solution in find_solutions(folder, names):
        print(f"Wrote {build(course, solution, run)}")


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
    if not starts:
        return solutions
    return [path for path in solutions if path.stem.startswith(starts)]


def build(course: Course, solution: Path, run: bool = False) -> Path:
    """Bring a solution's labels up to date, and write its student notebook one folder up.

    With `run`, its stored outputs are made afresh. If anything is wrong, neither file changes.
    """
    target = solution.parent.parent / solution.name
    lesson = course.lesson(solution.stem)
    try:
        notebook = prepared(solution, lesson)
        student = for_students(notebook, lesson)
        if target.exists() and (answered := answered_in(read_notebook(target), notebook)):
            raise ValueError(f"{target} holds an answer to {answered[0]}. Move or delete it first.")
        if run:
            run_cells(notebook, (course.path or solution).parent, course.path)
            tidy(notebook)
    except ValueError as error:
        raise ValueError(f"{solution.name}: {error}") from None
    write_whole({solution: as_text(notebook).encode(), target: as_text(student).encode()})
    return target


def prepared(solution: Path, lesson: Lesson) -> NotebookNode:
    """The solution notebook, tidied, and with each exercise's cells labelled."""
    notebook: NotebookNode = nbformat.v4.to_notebook(read_notebook(solution))
    tidy(notebook)
    for exercise in lesson.with_dropped:
        by_hand = sum(
            item.points for item in lesson.exercises.values() if item.about == exercise.name
        )
        if exercise.dropped:
            with suppress(ValueError):  # The teacher may have taken its cells out.
                label_exercise(notebook, exercise, by_hand)
        elif lesson.graded and not exercise.about:
            label_exercise(notebook, exercise, by_hand)
    label_practice(notebook)
    return notebook


def for_students(solution: Json, lesson: Lesson) -> Json:
    """The student notebook. It records its edition, so that any copy of it can be updated."""
    student = without_answers(solution)
    note_dropped(student, lesson.dropped)
    student["metadata"] |= record_of(student)
    return student


def as_text(notebook: Json) -> str:
    """The notebook as Jupyter would save it."""
    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n"
