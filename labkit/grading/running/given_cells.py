"""What a lesson was handed out with."""

from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from labkit.exercises.lessons import Course
from labkit.grading.running.statements import Statement, statements_in
from labkit.grading.submissions.cells import read_cells
from labkit.handout.contents import find_notebook

# A deleted import goes on working until the kernel restarts, so she may never have missed it.
COMMON_IMPORTS = """
import collections, copy, fractions, functools, itertools, math, operator, random, re, string
import sys, time, labkit
from labkit import Card, Deck, parse_cards
from random import choice, choices, randint, randrange, sample, shuffle
from IPython.display import display
"""


class HandOut(NamedTuple):
    """A lesson's own code cells, each under its source, and the values of the names it imports."""

    cells: dict[str, list[Statement]]
    imported: dict[str, Any]


def hand_out_of(course: Course, lesson: str) -> HandOut:
    """The lesson as students got it. It is compiled once, so that no forked worker has to."""
    file = find_notebook(course, f"{lesson}.ipynb")
    return _read(lesson, tuple(read_cells(file.read_bytes()).code if file.is_file() else ()))


@cache
def _read(lesson: str, sources: tuple[str, ...]) -> HandOut:
    numbered = enumerate([COMMON_IMPORTS, *sources])
    cells = {source: statements_in(source, n, title=f"{lesson} cell") for n, source in numbered}
    imported: dict[str, Any] = {}
    for statement in (each for statements in cells.values() for each in statements):
        if statement.is_import and statement.code:
            with suppress(ImportError):  # It may be a file that lies beside her notebook.
                exec(statement.code, imported)
    return HandOut(cells, imported)
