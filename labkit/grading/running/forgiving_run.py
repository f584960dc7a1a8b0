"""Runs a notebook a statement at a time, under the guard, so that no damage spreads.

It is quick too: it leaves out checks, panels, and the lesson's cells that she has no use for.
"""

import __future__

import builtins
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from inspect import CO_COROUTINE
from types import FunctionType, ModuleType
from typing import Any

from labkit import widgets
from labkit.exercises.lessons import Lesson
from labkit.grading.running.given_cells import HandOut
from labkit.grading.running.statements import Place, Statement, statements_in
from labkit.tracing import guard
from labkit.tracing.authorship import is_student_function
from labkit.tracing.problems import Problem
from labkit.tracing.starters import is_starter
from labkit.tracing.uses.names import names_used

STATEMENT_STEPS = 2_000_000  # enough to build a table of every three cards
ONLY_FOR_SHOW = {"check", "hint", "summary", *dir(widgets)}

Variables = dict[str, Any]


class ForgivingRun:
    """A notebook that has been run.

    `announce` is told the place of each statement before it runs, so that one which ends the
    process can be named in `skipped` at the next try.
    """

    def __init__(
        self,
        lesson: Lesson,
        hand_out: HandOut,
        cells: list[str],
        skipped: Collection[Place],
        announce: Callable[[Place], None],
    ) -> None:
        self._answer_names, self._skipped, self._announce = lesson.answer_names, skipped, announce
        self._given, imported = hand_out
        self._imported = {k: v for k, v in imported.items() if k not in self._answer_names}
        sys.modules["__main__"] = notebook = ModuleType("__main__")  # as it is in a kernel
        self.variables = vars(notebook)
        self.variables.update(self._imported, get_ipython=_NoShell)
        self._own_code = "\n".join(cell for cell in cells if cell not in self._given)
        self.problems: dict[Statement, Problem] = {}
        self._when_answered: dict[str, Variables] = {}
        needed = self._needed_cells(cells)
        self.statements = [statement for cell in needed for statement in cell]
        for cell in needed:
            self._run(cell)
        self._retry_those_run_too_early()

    def may_have_missed(self, name: str) -> bool:
        """Whether Jupyter might find this answer in code that did not run to its end here."""
        unfinished = [
            each
            for each in self.statements
            if each in self.problems or each.place in self._skipped or _needs_jupyter(each)
        ]
        may_set_anything = any(
            "*" in each.binds or each.reads & {"get_ipython", "exec"} for each in unfinished
        )
        return may_set_anything or bool(unfinished and name in self._own_code)

    def states_for(self, name: str) -> Iterator[None]:
        """Put the variables in each state in which she may have checked this answer."""
        at_the_end = dict(self.variables)
        later = {key: value for key, value in at_the_end.items() if not hasattr(builtins, key)}
        when_answered = later | self._when_answered.get(name, at_the_end)
        unhidden = {  # without the likes of `list = [1, 2]`
            key: value if is_student_function(value) else self._imported.get(key, value)
            for key, value in when_answered.items()
            if is_student_function(value) or not hasattr(builtins, key) or key.startswith("__")
        }
        seen = []
        try:
            for state in (when_answered, at_the_end, unhidden):
                self._set_variables(state)
                names = set(names_used(at_the_end.get(name), self.variables))
                used = {key: id(state[key]) for key in names & state.keys()}
                if used not in seen:
                    seen.append(used)
                    yield
        finally:
            self._set_variables(at_the_end)

    def _set_variables(self, state: Variables) -> None:
        self.variables.clear()  # Her functions hold on to this very dictionary.
        self.variables.update(state)

    def _needed_cells(self, sources: list[str]) -> list[list[Statement]]:
        """Her own cells, and those of the lesson that they use, even if she has deleted them."""
        is_lazy = any("from __future__ import annotations" in source for source in sources)
        flags = __future__.annotations.compiler_flag if is_lazy else 0
        cells = [
            [replace(each, place=each.place._replace(cell=number)) for each in self._given[source]]
            if source in self._given
            else statements_in(source, number, flags)
            for number, source in enumerate(sources, 1)
        ]
        own = [cell for cell, text in zip(cells, sources, strict=True) if text not in self._given]
        wanted = self._answer_names.union(*map(_reads, own))
        present = self._answer_names.union(self._imported, *map(_binds, cells))
        deleted = [
            [replace(each, place=each.place._replace(cell=0)) for each in cell]
            for source, cell in self._given.items()
            if source not in sources and not _binds(cell) & self._answer_names
        ]
        needed = []
        for cell in reversed([*deleted, *cells]):
            supplies = _binds(cell) - present if cell in deleted else _binds(cell)
            if cell in own or supplies & {*wanted, "*"}:
                needed.append(_without_shows(cell))
                wanted |= _reads(cell)
        return needed[::-1]

    def _run(self, cell: list[Statement]) -> None:
        before = self._answers()
        for statement in cell:
            if statement.code and statement.place not in self._skipped:
                self._announce(statement.place)
                answers = self._answers()
                function = FunctionType(statement.code, self.variables)
                if problem := guard.run(function, steps=STATEMENT_STEPS).problem:
                    self.problems[statement] = problem
                    if problem.kind == "memory":
                        self._forget_data(statement.reads - self._answer_names)
                self._keep(answers, statement)
        for name, answer in self._answers().items():
            if answer is not before[name]:
                self._when_answered[name] = dict(self.variables)

    def _retry_those_run_too_early(self) -> None:
        waiting = list(self.problems)
        while early := [s for s in waiting if isinstance(self.problems[s].error, NameError)]:
            for statement in early:
                del self.problems[statement]
                self._run([statement])
            waiting = [statement for statement in early if statement in self.problems]
            if waiting == early:
                return

    def _answers(self) -> Variables:
        return {name: self.variables.get(name) for name in self._answer_names}

    def _keep(self, answers: Variables, statement: Statement) -> None:
        """Do not let a stray starter, a library's function or `smallest = 3` replace an answer."""
        for name, old in answers.items():
            new = self.variables.get(name)
            if new is old or not (callable(old) or isinstance(old, str)) or is_starter(old):
                continue
            is_same_sort = callable(new) if callable(old) else callable(new) or isinstance(new, str)
            is_borrowed = statement.is_import and not is_student_function(new)
            if is_borrowed or not is_same_sort or is_starter(new):
                self.variables[name] = old

    def _forget_data(self, names: set[str]) -> None:
        """One of these is huge, and a later statement would get the blame for it."""
        for name in names & self.variables.keys():
            if not (callable(value := self.variables[name]) or isinstance(value, ModuleType)):
                del self.variables[name]


class _NoShell:
    """Stands in for IPython, so that magics and `!` commands do nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **options: None


def _needs_jupyter(statement: Statement) -> bool:
    code = statement.code
    return not code or "get_ipython" in statement.reads or bool(code.co_flags & CO_COROUTINE)


def _without_shows(cell: list[Statement]) -> list[Statement]:
    return [statement for statement in cell if statement.calls not in ONLY_FOR_SHOW]


def _reads(cell: list[Statement]) -> set[str]:
    return {name for statement in _without_shows(cell) for name in statement.reads}


def _binds(cell: list[Statement]) -> set[str]:
    return {name for statement in cell for name in statement.binds}
