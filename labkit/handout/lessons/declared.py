"""The files of checks that a lesson's declarations make."""

import ast
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from labkit.exercises.course_file import CHECKS_FOLDER, PRIVATE_CHECKS_FOLDER
from labkit.exercises.current import current_course, using_course
from labkit.exercises.declaring import DECLARED
from labkit.exercises.lessons import Course, Lesson
from labkit.exercises.notebook_places import own_notebooks_folder
from labkit.handout.declarations import declared_name
from labkit.handout.lessons.check_file import CheckFile
from labkit.handout.lessons.proving import prove_mistakes
from labkit.handout.lessons.running import (
    in_folder,
    needed_for,
    run_statements,
    run_text,
    statements_of,
)
from labkit.handout.notebook_file import Json
from labkit.handout.starters import without_answers
from labkit.tracing.uses.statements import TypedStatement


def check_files(course: Course, source: Json, path: Path, folder: Path) -> dict[Path, str]:
    """The text of each file, under its path in the course's folder."""
    statements = statements_of(source)
    declarations = [each for each in statements if declared_name(each.node)]
    names = [name for each in declarations for name in each.reads]
    wanted = [*needed_for(names, statements), *declarations]
    with using_course(course.with_lesson(Lesson(path.stem))):
        variables = run_statements(statements, wanted, path, folder)

    starters = statements_of(without_answers(source))
    shown = {ast.dump(each.node) for each in starters}
    secret = [each for each in statements if ast.dump(each.node) not in shown]
    files = {}
    declared = list(map(declared_name, (each.node for each in declarations)))
    for name in declared:
        if declared.count(name) > 1:
            raise ValueError(f"{name} is declared twice.")
    for number, (name, declaration) in enumerate(variables.get(DECLARED, {}).items(), start=1):
        exercise = replace(declaration.exercise, starter=_starter(name, starters))
        file = CheckFile(declaration._replace(exercise=exercise), variables, statements, secret)
        place = Path(path.stem, f"{number:02}_{name}.py")
        try:
            prove_mistakes(exercise)
            files[CHECKS_FOLDER / place] = file.text()
            if exercise.private_cases:
                files[PRIVATE_CHECKS_FOLDER / place] = file.text(exercise.private_cases)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return files


def with_built_lesson(course: Course, name: str, files: dict[Path, str]) -> Course:
    """The course as it will be read once these files have replaced the lesson's earlier ones."""
    if course.file is None:
        return course
    earlier = (course.file.folder / CHECKS_FOLDER / name).glob("[0-9]*.py")
    gone = {path.stem.partition("_")[2] for path in earlier}
    if not (gone or files):
        return course
    old = course.lesson(name).with_dropped
    kept = [each for each in old if each.name not in gone]
    plain = replace(course, settled=frozenset()).with_lesson(Lesson(name, kept))
    with using_course(plain), in_folder(course.file.folder):
        for place, text in files.items():
            if place.is_relative_to(CHECKS_FOLDER):
                run_text(text, {"__name__": place.stem})
        built = current_course()
    # The course file still has the last word on points.
    settings = course.file.without_rubrics()
    set_there = [*settings.get("points", {}), *settings.get("drop", [])]
    for each in old:
        is_set = each.name in set_there or each.full_name in set_there
        if is_set and (new := built.lesson(name).exercises.get(each.name)):
            built = built.with_exercise(replace(new, points=each.points, dropped=each.dropped))
    return built


def without_lost_lessons(course: Course) -> Course:
    """Forget the checks that were built from a notebook which has been renamed or deleted."""
    if course.file is None:
        return course
    folder = course.file.folder
    sources = own_notebooks_folder(course.file) / "solutions"
    for checks in (folder / CHECKS_FOLDER).glob("*/"):
        if sources.is_dir() and not (sources / f"{checks.name}.ipynb").exists():
            course = with_built_lesson(course, checks.name, {})
            remove_checks(folder, checks.name)
    return course


def remove_checks(folder: Path, lesson: str, keep: Collection[Path] = ()) -> None:
    """Delete the files that were built for a lesson, apart from those to keep."""
    for checks in (CHECKS_FOLDER, PRIVATE_CHECKS_FOLDER):
        for old in (folder / checks / lesson).glob("[0-9]*.py"):
            if old not in keep:
                old.unlink()


def _starter(name: str, starters: list[TypedStatement]) -> str:
    """The code or the words that a student begins with."""
    for statement in starters:
        if name in statement.sets:
            match statement.node:
                case ast.Assign(value=ast.Constant(str(words))):
                    return words
                case definition:
                    return ast.unparse(definition)
    return ""
