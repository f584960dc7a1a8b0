"""The cell that asks for a prediction: what it calls each result, and a second run of it."""

import ast
import linecache
from types import FrameType
from typing import Any

from labkit.exercises.helping.step_through import steps_view
from labkit.exercises.values import fresh, same, show
from labkit.exercises.widget_driver import displays_dropped
from labkit.tracing.guard import run
from labkit.tracing.lines import recording_lines
from labkit.tracing.uses.names import names_read
from labkit.tracing.uses.statements import statements_run


class AskingCell:
    """The cell that `frame` is running, up to its call of Predict with this many results."""

    def __init__(self, frame: FrameType, count: int) -> None:
        self._file = frame.f_code.co_filename
        self._notebook = frame.f_globals
        source = "".join(linecache.getlines(self._file))
        statements = statements_run([source])
        self.labels = [f"result {number}" for number in range(1, count + 1)]
        self.names_read: list[str] = []  # From earlier cells.
        self._source = ""
        self._called = ""
        names_set: set[str] = set()
        for statement in statements:
            self.names_read += [name for name in statement.reads if name not in names_set]
            names_set |= statement.sets
            match statement.node:
                case ast.Expr(ast.Call(ast.Name(called), args)) as node if len(args) == count:
                    if node.lineno <= frame.f_lineno <= (node.end_lineno or 0):
                        self.labels = [ast.get_source_segment(source, arg) or "" for arg in args]
                        self._source = "\n".join(source.split("\n")[: node.end_lineno])
                        self._called = called
                        break
        # Later cells may use the same names, long before the student asks for the steps.
        self._variables = {}
        for name in self.names_read:
            if name in self._notebook:
                self._variables[name] = fresh(self._notebook[name])

    @property
    def can_run_again(self) -> bool:
        """False if Predict was not called by a line of its own."""
        return bool(self._source)

    def all_names(self) -> list[str]:
        """The names that it reads, and those that the functions among them do."""
        names = list(self.names_read)
        for value in self._variables.values():
            names += names_read(value)
        return names

    def steps(self, first_results: list[Any]) -> Any:
        """A widget that plays a new run of the cell, on copies of the notebook's variables."""
        results: list[Any] = []

        def note(*values: Any, **options: Any) -> None:
            results.extend(values)

        variables = {name: fresh(value) for name, value in self._variables.items()}
        variables |= {"__name__": "__main__", self._called: note}
        code = compile(self._source, self._file, "exec")
        with displays_dropped(), recording_lines() as recorder:
            problem = run(exec, code, variables).problem
        if problem:
            return steps_view(recorder, problem.message)
        pairs = zip(self.labels, results, strict=True)
        ending = " ".join(f"{label} is {show(value)}." for label, value in pairs)
        if not same(results, first_results):
            ending += " This was a new run of the cell, and it has not gone just as the first did."
        return steps_view(recorder, ending)
