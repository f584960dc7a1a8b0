"""A notebook's cells, and the code in them."""

import ast
import gc
import inspect
import re
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from labkit.exercises.lessons import Lesson
from labkit.grading.running.shell import without_magics
from labkit.handout.notebook_file import parse_notebook
from labkit.tracing.authorship import is_student_class
from labkit.tracing.uses.needs import needs_of
from labkit.tracing.uses.statements import TypedStatement, statements_run

CANNOT_COMPILE = (SyntaxError, ValueError, RecursionError, MemoryError)
# These magics only time or hush the Python that follows them.
WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?<![^\n])%time +")
LIBRARY_IMPORT = re.compile(r"^(?:from|import) (?:labkit|ipywidgets|PIL|numpy)\b.*", re.MULTILINE)


class NotebookCells(NamedTuple):
    """The source of each code cell, and of each Markdown or Raw cell."""

    code: list[str]
    text: list[str]


def read_cells(file: Path) -> NotebookCells:
    """A notebook's cells. Ids, tags, outputs and all other metadata are ignored."""
    found = NotebookCells([], [])
    for cell in parse_notebook(file.read_bytes())["cells"]:
        # Python cannot read half an emoji, or a byte-order mark.
        source = cell["source"].encode("utf-8", errors="replace").decode("utf-8-sig")
        if cell["cell_type"] in ("markdown", "raw", "heading"):
            found.text.append(source)
        else:
            found.code.append(source)
    return found


def warm_up(cells: list[str]) -> None:
    """Do the slow part of running a lesson's own cells once, so that no forked worker has to."""
    for cell in cells:
        with suppress(Exception):
            without_magics(cell)
    for line in LIBRARY_IMPORT.findall("\n".join(cells)):
        with suppress(ImportError, SyntaxError):
            exec(line, {})
    inspect.getmodule(compile("", "<cell>", "exec"))  # The first call reads every module's path.
    gc.freeze()  # Or each sweep would go through all of that.


class OwnCode:
    """The code cells that the student has written or changed."""

    def __init__(self, lesson: Lesson, cells: list[str]) -> None:
        self._required = lesson.answer_names - lesson.optional
        self._cells = cells

    @cached_property
    def _typed(self) -> list[TypedStatement]:
        return statements_run(map(_as_python, self._cells))

    def source_of(self, name: str, answer: Any) -> str:
        """The code of an answer, with its helpers and constants, but not the other answers.

        Marks by hand are tied to this text, so it must stay the same for the same code.
        """
        if isinstance(answer, type) and answer.__module__ != "__main__":
            with suppress(OSError, TypeError, KeyError):
                if is_student_class(answer):  # It is in a file that was handed in.
                    return inspect.getsource(sys.modules[answer.__module__])
        chosen: set[TypedStatement] = set()
        for need in needs_of([name], self._typed, leave=self._required - {name}):
            chosen.update(need.makers)
        texts = [statement.text for statement in self._typed if statement in chosen]
        unreadable = [
            cell for cell in self._cells if f"class {name}" in cell or f"def {name}" in cell
        ]
        return "\n\n\n".join(texts or unreadable)


def _as_python(source: str) -> str:
    """The cell with its magics turned into calls on `get_ipython()`, as Jupyter does."""
    with suppress(*CANNOT_COMPILE):
        ast.parse(source)
        return source  # Much quicker than asking IPython.
    source = WRAPPING_MAGIC.sub("", source)
    try:
        return without_magics(source)
    except Exception:  # It fails in many ways on a cell that is broken anyway.
        return source
