"""A student's notebook, whose cells can be run again, without a kernel."""

import json
import linecache
from contextlib import suppress
from itertools import count
from pathlib import Path
from textwrap import dedent

from labkit.tracing.uses.cells import LOG, CellLog

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
_cell_numbers = count()


class FakeNotebook(dict):
    """The variables after running `cells`. As in Jupyter, the source of each can be found."""

    def __init__(self, *cells):
        super().__init__(__name__="__main__")
        self.run(*cells)

    @classmethod
    def of_lesson(cls, lesson):
        """A lesson whose imports have been run."""
        notebook = cls(next(iter(code_cells(lesson).values())))
        notebook.lesson = lesson
        return notebook

    def run(self, *cells):
        for cell in cells:
            name, source = f"<fake cell {next(_cell_numbers)}>", dedent(cell).strip() + "\n"
            linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
            self.setdefault("_ih", []).append(source)
            exec(compile(source, name, "exec"), self)
        return self

    def run_in(self, cell_id, source, deleted=()):
        """Run a cell as JupyterLab does, which tells its id and those of any deleted cells."""
        self.setdefault(LOG, CellLog()).note(len(self["_ih"]), cell_id, deleted)
        with suppress(SyntaxError):
            self.run(source)
        return self

    def value(self, expression):
        return eval(expression, self)

    def run_starters(self, *names):
        return self.run(*map(code_cells(self.lesson).get, names))

    def run_solutions(self, *names):
        return self.run(*map(code_cells(f"solutions/{self.lesson}").get, names))


def code_cells(lesson):
    """The source of each code cell, by its id."""
    cells = json.loads((NOTEBOOKS / f"{lesson}.ipynb").read_bytes())["cells"]
    return {cell["id"]: "".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"}
