"""Runs every cell of a notebook once, from the top, and keeps a record of what failed."""

import ast
import asyncio
import os
from functools import partial
from typing import Any, NamedTuple

from labkit.exercises import check, hint
from labkit.grading.running.causes import Breakdown, breakdown_of
from labkit.grading.running.messages import Outbox
from labkit.grading.running.shell import Shell
from labkit.tracing.authorship import is_student_code
from labkit.tracing.starters import is_starter


class _Statement(NamedTuple):
    node: ast.stmt
    cell: int  # Only code cells are counted, from 1.
    file: str
    is_last: bool  # In its cell.

    @property
    def step(self) -> str:
        place = f"code cell {self.cell}, line {self.node.lineno}"
        if self.node.col_offset:
            place += f", column {self.node.col_offset + 1}"
        return place


class NotebookRun:
    """As Restart and Run All, except that it goes on to the next statement after an error."""

    def __init__(self, cells: list[str], file: str, answers: set[str], outbox: Outbox) -> None:
        self._cells = cells
        self._answer_names = answers
        self._outbox = outbox
        self._shell = Shell.start()
        self._too_early: list[tuple[_Statement, Breakdown]] = []
        self._last_cell = max((n for n, cell in enumerate(cells, 1) if cell.strip()), default=0)
        self.variables: dict[str, Any] = self._shell.user_ns
        self.variables["__session__"] = os.path.abspath(file)
        self.breakdowns: list[Breakdown] = []
        self.step = ""
        self.is_at_end = False  # Whether nothing will run after the statement that runs now.

    async def run(self) -> None:
        """Run each cell, and then once more each statement that lacked a name."""
        for number, source in enumerate(self._cells, 1):
            step = f"code cell {number}"
            error: BaseException | str | None = self._outbox.begin(step)
            if not error:
                error = await self._shell.read_cell(source, partial(self._run_cell, number))
            if error:
                self._note(number, step, None, error)
            await asyncio.sleep(0)  # As in a kernel, the student's tasks run between cells.
        for statement, breakdown in self._too_early.copy():
            answers = self._answer_names & breakdown.unset.keys()
            if all(breakdown.has_left_unset(name, self.variables) for name in answers):
                self.breakdowns.remove(breakdown)
                await self._run(statement)

    async def _run_cell(self, number: int, nodes: list[ast.stmt], file: str) -> None:
        for node in nodes:
            statement = _Statement(node, number, file, is_last=node is nodes[-1])
            is_last_of_all = statement.is_last and number == self._last_cell
            self.is_at_end = is_last_of_all and not self._too_early
            await self._run(statement)

    async def _run(self, statement: _Statement) -> None:
        if self._is_only_for_show(statement.node):
            return
        self.step = statement.step
        answers = {name: self.variables.get(name) for name in self._answer_names}
        error: BaseException | str | None = self._outbox.begin(self.step, is_statement=True)
        if not error:
            error = await self._shell.run_statement(
                statement.node, statement.file, statement.is_last
            )
        self._undo_stray_starters(answers)
        if error:
            breakdown = self._note(statement.cell, self.step, statement.node, error)
            if isinstance(error, NameError):
                self._too_early.append((statement, breakdown))

    def _is_only_for_show(self, node: ast.stmt) -> bool:
        """Whether it does nothing but show one of labkit's checks, hints or panels."""
        match node:
            case ast.Expr(ast.Call(ast.Name(name))):
                called = self.variables.get(name)
                if isinstance(called, type):
                    return called.__module__.startswith("labkit.widgets.")
                return called is check or called is hint
        return False

    def _undo_stray_starters(self, answers: dict[str, Any]) -> None:
        """`labkit update` may keep a new starter below the student's answer."""
        for name, old in answers.items():
            new = self.variables.get(name)
            if new is old or new is None or not is_starter(new):
                continue
            if (is_student_code(old) or isinstance(old, str)) and not is_starter(old):
                self.variables[name] = old

    def _note(
        self, cell: int, step: str, node: ast.stmt | None, error: BaseException | str
    ) -> Breakdown:
        breakdown = breakdown_of(cell, self._cells[cell - 1], step, node, error, self.variables)
        self.breakdowns.append(breakdown)
        return breakdown
