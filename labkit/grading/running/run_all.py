"""Runs a notebook as Restart and Run All does, and looks on when she calls `summary`."""

import builtins
import os
import sys
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import labkit
from labkit import exercises
from labkit.exercises import checking, progress
from labkit.grading.running.statements import Place

RECURSION_LIMIT = 3100  # A kernel allows 3,000, and starts fewer calls down than we do.

Summarise = Callable[[dict[str, Any]], progress.Summary]


class _Shell(InteractiveShell):
    """The shell that is inside a kernel, with nobody watching."""

    system = InteractiveShell.system_raw

    def showtraceback(self, *args: object, **options: object) -> None:
        """Drawing one is slow."""

    def enable_gui(self, gui: object = None) -> None:
        """There is no window, whatever `%matplotlib` asks for."""


def run_all(
    lesson: str,
    cells: list[str],
    skipped: Collection[Place],
    announce: Callable[[Place], None],
    summarise: Summarise,
) -> None:
    """Run every cell, even after an error. `summarise` stands in for `summary`, or comes last."""
    vars(builtins).pop("_", None)  # Left by a Python prompt, it stops IPython from setting hers.
    InteractiveShell.clear_instance()
    shell: Any = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.user_ns["__session__"] = os.path.abspath(f"{lesson}.ipynb")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    real_summary, shown = progress.summary, []

    def summary(notebook: str) -> progress.Summary:
        if notebook != lesson:
            return real_summary(notebook)
        shown.append(summarise(shell.user_ns))
        return shown[-1]

    for module in labkit, exercises, progress:
        vars(module)["summary"] = summary
    vars(checking)["judge"] = partial(checking.judge, find_line=False)  # Nobody reads her checks.
    for number, cell in enumerate(cells, 1):
        if all(place.cell != number for place in skipped):
            announce(Place(number))
            shell.run_cell(cell, store_history=True)
    if not shown:
        summarise(shell.user_ns)
