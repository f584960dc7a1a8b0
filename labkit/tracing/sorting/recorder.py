"""Turns the events of a traced call into steps."""

from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from labkit.tracing.recorder import OpenCall, Recorder, is_nameless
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
class _InView:
    """What the player shows of one open call."""

    analysis: SourceAnalysis
    pointers: dict[str, str] | None
    outer: dict[CodeType, dict[str, Variable]]  # Of the innermost call of each other function.
    own: dict[str, Variable] = field(default_factory=dict)
    given: dict[int, set[int]] = field(default_factory=dict)  # The cards in each list argument.


class SortRecorder(Recorder):
    """Keeps the comparisons and the moves. Past `limit` steps it only counts."""

    def __init__(self, counter: SortCounter, limit: int) -> None:
        super().__init__()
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
        self._in_view: dict[OpenCall, _InView] = {}
        self._waiting_edits: list[Edit] = []  # These two wait for the next step.
        self.waiting_variables: dict[str, Variable | None] = {}
        self._rows_in_view = {MAIN: "the list"}
        self._line_has_step = self._raising = False
        self._add("These are the cards at the start.")

    def see(self, frame: FrameType, event: str, arg: Any) -> None:
        """Take note of what has happened since the last event."""
        if self.cut_short:
            self.counter.count()
            return
        self._events += 1
        if self.open_calls and not self._raising:
            self._finish_line(self.open_calls[-1], is_over=event in ("line", "return"))
        if event in ("line", "exception"):
            self._raising = event == "exception"
            self._line_has_step = False
        super().see(frame, event, arg)
        if len(self.steps) > self._limit or self._events > self._limit * _EVENTS_A_STEP:
            self.cut_short = True

    def follows(self, frame: FrameType) -> bool:
        """Every call, since a sort key compares cards too."""
        return True

    def finish(self) -> None:
        """Catch up with a function that sent no events, such as a built-in one."""
        if not self.cut_short:
            self._finish_line(None, is_over=False)
        self.counter.finish()

    def _finish_line(self, call: OpenCall | None, is_over: bool) -> None:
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
        is_for_line = is_store = False
        if call is not None:
            analysis = self._in_view[call].analysis
            is_for_line = call.line in analysis.for_lines
            is_store = call.line in analysis.stores
        for name, variable in changes.items():
            # A for line is no step of its own: its variable moves along with the next one.
            if variable.kind == "row" or not is_for_line:
                clauses.append(narration.setting(self.scene, name, variable))
        if clauses:
            self._add(narration.sentence(clauses, swaps))
        elif is_store and is_over and not self._line_has_step:
            self._add("No card moves.")

    def call_opens(self, call: OpenCall) -> None:
        code = call.frame.f_code
        analysis = self.analyses.get(code)
        if analysis is None:
            analysis = analyse(code)
            self.analyses[code] = analysis
        view = _InView(analysis, analysis.pointers, {})
        has_caller = len(self.open_calls) > 1
        if has_caller:
            caller = self.open_calls[-2]
            callers_view = self._in_view[caller]
            view.outer = {**callers_view.outer, caller.frame.f_code: callers_view.own}
            if is_nameless(code):
                view.pointers = callers_view.pointers
        is_recursive = view.outer.pop(code, None) is not None
        self._in_view[call] = view
        self._look(call)
        rows = [int(variable.value) for variable in view.own.values() if variable.kind == "row"]
        view.given = {row: set(self.scene.contents(row)) for row in rows}
        is_helper = has_caller and not is_nameless(code)
        has_another_list = any(row != MAIN for row in rows)
        if is_recursive or (is_helper and has_another_list):
            arguments = {name: value for name, value in view.own.items() if value != THE_LIST}
            self._add(narration.calling(self.scene, code.co_name, arguments))

    def call_ends(self, call: OpenCall, value: Any) -> None:
        view = self._in_view.pop(call)
        code = call.frame.f_code
        if not self._raising and not is_nameless(code):
            if is_list_of_cards(value) and value is not self.counter.cards:
                cards = self.scene.numbers(value[: self.scene.longest_row])
                given: set[int] = set()
                for row_cards in view.given.values():
                    given |= row_cards
                self.losses.returned_list(code.co_name, given, cards, len(self.steps))
                self._add(f"Return {self.scene.names(cards)} from {code.co_name}.")
            elif value is None:
                for row in view.given.keys() - {MAIN}:
                    self.losses.worked_on(row, view.given[row])
        self._line_has_step = True
        if len(self.open_calls) > 1 and not self._raising:
            self._bring_into_view(self._in_view[self.open_calls[-2]])

    def _look(self, call: OpenCall | None) -> tuple[list[RowChange], dict[str, Variable]]:
        """The lists and the variables that have changed. They go into the next step."""
        changes = {}
        if call is not None:
            view = self._in_view[call]
            own = self.scene.variables(call.frame.f_locals, view.pointers)
            if own != view.own:
                view.own = own
                changes = self._bring_into_view(view)
        row_changes = []
        for row in self._rows_in_view:
            if row_change := self.scene.look_at(row):
                row_changes.append(row_change)
        for row_change in row_changes:
            self._waiting_edits += row_change.edits
            self.losses.moved(row_change, len(self.steps))
        return row_changes, changes

    def _bring_into_view(self, view: _InView) -> dict[str, Variable]:
        """Show this call's variables, over those of its callers. The result is the new ones."""
        before = self.variables
        self.variables = {}
        for variables in (*view.outer.values(), view.own):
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
        if self.open_calls:
            call = self.open_calls[-1]
            line = (call.frame.f_code.co_filename, call.line)
        counts = self.counter.comparisons, self.counter.swaps
        self.steps.append(
            Step(text, line, self._waiting_edits, self.waiting_variables, compared, *counts)
        )
        self._waiting_edits = []
        self.waiting_variables = {}
        self._line_has_step = True
