"""Stands in for a student's notebook, whose cells can be run again."""

import linecache
from itertools import count
from pathlib import Path
from textwrap import dedent

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CELL_NUMBERS = count()


class HerNotebook(dict):
    """The variables of a lesson whose imports have been run."""

    def __init__(self, lesson):
        self.lesson = lesson
        cells = self._cells(NOTEBOOKS)
        self.run(next(cell.source for cell in cells if cell.cell_type == "code"))

    def run(self, source):
        name, source = f"<cell {next(CELL_NUMBERS)}>", dedent(source).strip() + "\n"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        exec(compile(source, name, "exec"), self)

    def value(self, expression):
        return eval(expression, self)

    def run_starters(self, *names):
        self._run_cells(NOTEBOOKS, names)

    def run_solutions(self, *names):
        self._run_cells(NOTEBOOKS / "solutions", names)

    def _run_cells(self, folder, names):
        sources = {cell.id: cell.source for cell in self._cells(folder)}
        for name in names:
            self.run(sources[name])

    def _cells(self, folder):
        return nbformat.read(folder / f"{self.lesson}.ipynb", 4).cells
