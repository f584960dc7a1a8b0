"""Turns the events of a traced call into steps."""

from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from labkit.tracing.sorting import narration
from labkit.tracing.sorting.counter import SortCounter
from labkit.tracing.sorting.edits import MAIN, Edit
from labkit.tracing.sorting.losses import Losses
from labkit.tracing.sorting.rearranger import is_list_of_cards
from labkit.tracing.sorting.scene import THE_LIST, RowChange, Variable
from labkit.tracing.sorting.source_analysis import SourceAnalysis, analyse
from labkit.tracing.sorting.steps import Step

_EVENTS_A_STEP = 4  # So that a loop which does nothing to see also reaches the limit.


@dataclass
class _OpenCall:
    frame: FrameType
    analysis: SourceAnalysis
    pointers: dict[str, str] | None
    outer: dict[CodeType, dict[str, Variable]]  # Of the innermost call of each other function.
    line: int
    own: dict[str, Variable] = field(default_factory=dict)
    given: dict[int, set[int]] = field(default_factory=dict)  # The cards in each list argument.


class Recorder:
    """A watcher for the guard. Past `limit` steps it only counts."""

    def __init__(self, counter: SortCounter, limit: int) -> None:
        self.counter = counter
        self.scene = counter.scene
        self.losses = Losses(self.scene)
        self.analyses: dict[CodeType, SourceAnalysis] = {}
        self.variables: dict[str, Variable] = {}
        self.steps: list[Step] = []
        self.cut_short = False
        self.moved_elsewhere = False  # Whether cards moved in a list whose swaps are not counted.
        self._limit = limit
        self._events = 0
        self._calls: list[_OpenCall] = []
        self._waiting_edits: list[Edit] = []  # These two wait for the next step.
        self.waiting_variables: dict[str, Variable | None] = {}
        self._rows_in_view = {MAIN: "the list"}
        self._line_has_step = self._raising = False
        self._add("These are the cards at the start.")

    def watch(self, frame: FrameType, event: str, result: Any) -> None:
        """Take note of what has happened since the last event."""
        if self.cut_short:
            self.counter.count()
            return
        self._events += 1
        if self._calls and not self._raising:
            self._finish_line(self._calls[-1], is_over=event in ("line", "return"))
        if event == "call":
            self._enter(frame)
        elif event == "return":
            self._leave(result)
        else:
            self._raising = event == "exception"
            self._calls[-1].line = frame.f_lineno
            self._line_has_step = False
        if len(self.steps) > self._limit or self._events > self._limit * _EVENTS_A_STEP:
            self.cut_short = True

    def finish(self) -> None:
        """Catch up with a function that sent no events, such as a built-in one."""
        if not self.cut_short:
            self._finish_line(None, is_over=False)
        self.counter.finish()

    def _finish_line(self, call: _OpenCall | None, is_over: bool) -> None:
        for comparison in self.counter.take_comparisons(self._limit + 1 - len(self.steps)):
            self._add(narration.comparing(self.scene, comparison), comparison.cards)
        known = self._rows_in_view
        row_changes, changes = self._look(call)
        swaps = self.counter.take_swaps() if row_changes else 0
        clauses = []
        for row_change in row_changes:
            if row_change.row in known:
                clauses.append(narration.moving(self.scene, row_change, known[row_change.row]))
                if row_change.row != MAIN:
                    self.moved_elsewhere = True
        for name, variable in changes.items():
            # A for line is no step of its own: its variable moves along with the next one.
            if variable.kind == "row" or (call and call.line not in call.analysis.for_lines):
                clauses.append(narration.setting(self.scene, name, variable))
        if clauses:
            self._add(narration.sentence(clauses, swaps))
        elif call and is_over and not self._line_has_step and call.line in call.analysis.stores:
            self._add("No card moves.")

    def _enter(self, frame: FrameType) -> None:
        code = frame.f_code
        analysis = self.analyses.get(code)
        if analysis is None:
            analysis = analyse(code)
            self.analyses[code] = analysis
        call = _OpenCall(frame, analysis, analysis.pointers, {}, frame.f_lineno)
        if self._calls:
            caller = self._calls[-1]
            call.outer = {**caller.outer, caller.frame.f_code: caller.own}
            if _is_nameless(code):
                call.pointers = caller.pointers
        is_recursive = call.outer.pop(code, None) is not None
        self._calls.append(call)
        self._look(call)
        rows = [int(variable.value) for variable in call.own.values() if variable.kind == "row"]
        call.given = {row: set(self.scene.contents(row)) for row in rows}
        is_helper = len(self._calls) > 1 and not _is_nameless(code)
        has_another_list = any(row != MAIN for row in rows)
        if is_recursive or (is_helper and has_another_list):
            arguments = {name: value for name, value in call.own.items() if value != THE_LIST}
            self._add(narration.calling(self.scene, code.co_name, arguments))

    def _leave(self, result: Any) -> None:
        call = self._calls[-1]
        code = call.frame.f_code
        if not self._raising and not _is_nameless(code):
            if is_list_of_cards(result) and result is not self.counter.cards:
                cards = self.scene.numbers(result[: self.scene.longest_row])
                given: set[int] = set()
                for row_cards in call.given.values():
                    given |= row_cards
                self.losses.returned_list(code.co_name, given, cards, len(self.steps))
                self._add(f"Return {self.scene.names(cards)} from {code.co_name}.")
            elif result is None:
                for row in call.given.keys() - {MAIN}:
                    self.losses.worked_on(row, call.given[row])
        self._calls.pop()
        self._line_has_step = True
        if self._calls and not self._raising:
            self._bring_into_view(self._calls[-1])

    def _look(self, call: _OpenCall | None) -> tuple[list[RowChange], dict[str, Variable]]:
        """The lists and the variables that have changed. They go into the next step."""
        changes = {}
        if call is not None:
            own = self.scene.variables(call.frame.f_locals, call.pointers)
            if own != call.own:
                call.own = own
                changes = self._bring_into_view(call)
        row_changes = []
        for row in self._rows_in_view:
            if row_change := self.scene.look_at(row):
                row_changes.append(row_change)
        for row_change in row_changes:
            self._waiting_edits += row_change.edits
            self.losses.moved(row_change, len(self.steps))
        return row_changes, changes

    def _bring_into_view(self, call: _OpenCall) -> dict[str, Variable]:
        """Show this call's variables, over those of its callers. The result is the new ones."""
        before = self.variables
        self.variables = {}
        for variables in (*call.outer.values(), call.own):
            self.variables |= variables
        changes = {name: new for name, new in self.variables.items() if new != before.get(name)}
        for name in before.keys() - self.variables.keys():
            self.waiting_variables[name] = None
        self.waiting_variables |= changes
        self._rows_in_view = {MAIN: "the list"}
        for name, variable in self.variables.items():
            if variable.kind == "row":
                self._rows_in_view[int(variable.value)] = name
        return changes

    def _add(self, text: str, compared: tuple[int, ...] = ()) -> None:
        line = None
        if self._calls:
            call = self._calls[-1]
            line = (call.frame.f_code.co_filename, call.line)
        counts = self.counter.comparisons, self.counter.swaps
        self.steps.append(
            Step(text, line, self._waiting_edits, self.waiting_variables, compared, *counts)
        )
        self._waiting_edits = []
        self.waiting_variables = {}
        self._line_has_step = True


def _is_nameless(code: CodeType) -> bool:
    """Whether it is a lambda or a comprehension, which to the student is just part of a line."""
    return code.co_name.startswith("<")
