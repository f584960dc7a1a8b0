"""The course as the grader knows it: its lessons, and what each was handed out with."""

import runpy
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from labkit.exercises.catalog import CATALOG
from labkit.teaching.copies import notebooks_folder
from labkit.teaching.marking.statements import Statement, statements_in
from labkit.teaching.marks import GradingError
from labkit.teaching.submissions.notebook_file import code_cells

# A deleted import goes on working until the kernel restarts, so she may never have missed it.
COMMON_IMPORTS = """
import collections, copy, fractions, functools, itertools, math, operator, random, re, string
import sys, time, labkit
from labkit import Card, Deck, parse_cards
from random import choice, choices, randint, randrange, sample, shuffle
from IPython.display import display
"""

_loaded: set[Path] = set()


def load_exercises(files: Iterable[Path]) -> None:
    """Run each of a teacher's files, once, so that it registers her exercises."""
    for file in files:
        if file.resolve() in _loaded:
            continue
        if not file.is_file():
            raise GradingError(f"There is no file of exercises called {file}.")
        try:
            runpy.run_path(str(file.resolve()), run_name=file.stem)
        except Exception as error:
            raise GradingError(f"{file} does not run: {type(error).__name__}: {error}") from error
        _loaded.add(file.resolve())


def lessons_named(names: Iterable[str]) -> list[str]:
    """The lessons with points that these stand for: "05" or "05_recursion.ipynb"."""
    known = CATALOG.graded
    lessons = set()
    for name in names:
        stem = Path(name).name.removesuffix(".ipynb")
        found = [stem] if stem in known else [each for each in known if each.startswith(stem)]
        if len(found) != 1:
            raise GradingError(f'"{name}" is not a notebook with points: {", ".join(known)}.')
        lessons.add(found[0])
    return sorted(lessons)


@cache
def fallback_statements(lesson: str) -> list[Statement]:
    """What replaces cells that she deleted: the lesson's own, then common imports."""
    handed_out = notebooks_folder() / f"{lesson}.ipynb"
    cells = code_cells(handed_out.read_bytes()) if handed_out.is_file() else []
    statements = statements_in([*cells, COMMON_IMPORTS], title="lesson cell")
    answers = CATALOG.lessons[lesson].answer_names
    return [statement for statement in statements if not statement.binds & answers]


def warm_up(lesson: str) -> None:
    """Do the lesson's imports now, so that no forked worker has to."""
    for statement in fallback_statements(lesson):
        if statement.kind == "import" and statement.code:
            with suppress(ImportError):
                exec(statement.code, {})
