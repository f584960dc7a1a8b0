"""Making the student notebooks from the solutions, which are the one source."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from labkit.course import load_course
from labkit.exercises.course_changes import NoSuchExercise
from labkit.exercises.course_file import COURSE_NAME, CourseFile
from labkit.exercises.lessons import Course, Lesson
from labkit.exercises.notebook_places import own_notebooks_folder
from labkit.files import write_whole
from labkit.handout.declarations import BUILT_FROM, code_fingerprint, declared_in, with_checks
from labkit.handout.editions import record_of
from labkit.handout.labels import label_exercise, label_practice
from labkit.handout.leaks import second_answer
from labkit.handout.lessons.declared import (
    check_files,
    remove_checks,
    with_built_lesson,
    without_lost_lessons,
)
from labkit.handout.lessons.proving import Proof
from labkit.handout.notebook_file import Json, read_notebook
from labkit.handout.outputs import run_cells, tidy
from labkit.handout.starters import answered_in, note_dropped, without_answers


def build_all(
    path: Path | None, exercises: list[Path], folder: Path | None, names: Sequence[str], run: bool
) -> None:
    """`labkit build`. With no folder, it is that of the teacher's notebooks, or else labkit's."""
    if folder is None:
        folder = own_notebooks_folder(CourseFile(path)) if path else Path("notebooks")
    solutions = find_solutions(folder, names)
    course = without_lost_lessons(_course_to_build(path, exercises, folder))
    for solution in solutions:
        print(build(course, solution, run))


def _course_to_build(path: Path | None, exercises: list[Path], folder: Path) -> Course:
    """The course file may name an exercise that is declared but not built. That is built first."""
    unbuilt = find_solutions(folder)
    while True:
        try:
            return load_course(path, exercises)
        except NoSuchExercise as error:
            declaring = [each for each in unbuilt if _declares(each, error.name)]
            if not declaring:
                raise
            unbuilt.remove(declaring[0])
            build(load_course(path, exercises, changes=False), declaring[0])


def _declares(solution: Path, exercise: str) -> bool:
    return any(exercise in names for names in declared_in(read_notebook(solution)).values())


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


def build(course: Course, solution: Path, run: bool = False) -> str:
    """Prove a lesson, write its student notebook one folder up, and say what was done.

    With `run`, its stored outputs are made afresh. If anything is wrong, no file changes.
    """
    try:
        files, report = _built(course, solution, run)
    except ValueError as error:
        raise ValueError(f"{solution.name}: {error}") from None
    write_whole(files)
    remove_checks(_home(course, solution), solution.stem, keep=files)
    return "\n".join([f"Wrote {solution.parent.parent / solution.name}", *report])


def _built(course: Course, solution: Path, run: bool) -> tuple[dict[Path, bytes], list[str]]:
    target = solution.parent.parent / solution.name
    home = _home(course, solution)
    source = read_notebook(solution)
    is_declared = bool(declared_in(source))
    if is_declared and course.file is None:
        raise ValueError(f"It needs a {COURSE_NAME} beside solutions/. An empty one will do.")
    checks = check_files(course, source, solution, home) if is_declared else {}
    course = with_built_lesson(course, solution.stem, checks)
    lesson = course.lesson(solution.stem)
    notebook = prepared(solution, lesson)
    student = for_students(notebook, lesson)
    if second := second_answer(student, lesson):
        raise ValueError(f"The student notebook {second}. Students would get that answer.")
    if target.exists() and (answered := answered_in(read_notebook(target), notebook)):
        raise ValueError(f"{target} holds an answer to {answered[0]}. Move or delete it first.")
    report = Proof(course, solution, home).report(notebook, student)

    files = {home / place: text.encode() for place, text in checks.items()}
    if is_declared:  # Its cells stay as the teacher wrote them.
        student["metadata"][BUILT_FROM] = code_fingerprint(source)
        notebook = nbformat.v4.to_notebook(source)
    if run:
        run_cells(notebook, (course.path or solution).parent, course.path)
        tidy(notebook)
    if run or not is_declared:
        files[solution] = as_text(notebook).encode()
    return files | {target: as_text(student).encode()}, report


def _home(course: Course, solution: Path) -> Path:
    return course.file.folder if course.file else solution.parent.parent


def prepared(solution: Path, lesson: Lesson) -> NotebookNode:
    """The solution notebook, tidied, and with each exercise's cells labelled."""
    notebook: NotebookNode = nbformat.v4.to_notebook(with_checks(read_notebook(solution)))
    tidy(notebook)
    for exercise in lesson.with_dropped:
        by_hand = sum(
            item.points for item in lesson.exercises.values() if item.about == exercise.name
        )
        if not (exercise.points or by_hand):
            with suppress(ValueError):  # The teacher's copy need not have its cells.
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
