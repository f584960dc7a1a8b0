"""Runs the test that failed once more, and notes the facts on the way."""

import ast
from collections import Counter
from collections.abc import Iterable
from types import CodeType, FrameType
from typing import Any

from labkit.exercises.exercise import Case, Failure
from labkit.exercises.facts import definitions, expressions, loops, results
from labkit.exercises.facts.fact import Fact, Observation
from labkit.exercises.facts.places import Items
from labkit.exercises.values import fresh, show
from labkit.exercises.verdict import Examiner
from labkit.tracing.authorship import is_library_frame
from labkit.tracing.budget import TRIAL_BUDGET, TrialBudget
from labkit.tracing.problems import arguments_of
from labkit.tracing.recorder import RECORDER, OpenCall, Recorder
from labkit.tracing.redirect_io import setting
from labkit.tracing.source import heading_of, statement_at, tree_of

_STEPS_EACH = 1500  # A fact shows early, and a runaway is slow to stop.
_BYTES_EACH = 1_000_000
_EVENTS = 6000
_LOOKS_AT_A_STATEMENT = 3


def facts_in(examiner: Examiner, answer: Any, failure: Failure) -> list[Fact]:
    """The facts in the run that failed, with one of each kind, in the order that they were met."""
    recorder = _FactRecorder(examiner, failure)
    with setting(TRIAL_BUDGET, TrialBudget(_STEPS_EACH, _BYTES_EACH)):
        with setting(RECORDER, recorder):
            again = examiner.replay_of(failure)(answer)
        facts = list(recorder.facts.values())
        if failure.ran_away:
            return recorder.stuck_loops() + facts
        if again is None or show(again.compared) != show(failure.compared):
            return facts  # Earlier calls have changed its results, so these are of another run.
        for case, value, code, statement in recorder.base_cases[:1]:
            if observation := results.wrong_base_case(examiner.exercise, case, value):
                facts.append(Fact(observation, code, statement))
    return facts


class _FactRecorder(Recorder):
    def __init__(self, examiner: Examiner, failure: Failure) -> None:
        super().__init__()
        self.facts: dict[str, Fact] = {}
        # Of each inner call that did not recurse: its case, its result, and where it ended.
        self.base_cases: list[tuple[Case, Any, CodeType, ast.stmt]] = []
        self._exercise = examiner.exercise
        self._failure = failure
        self._words = results.words_in([example.case for example in examiner.examples])
        self._innermost: tuple[OpenCall, Case] | None = None
        self._events = 0
        self._looks: Counter[ast.AST] = Counter()
        self._turns: dict[OpenCall, dict[ast.stmt, loops.Turns]] = {}
        self._items: dict[OpenCall, Items] = {}

    def stuck_loops(self) -> list[Fact]:
        """The innermost `while` that was getting nowhere when the run was stopped."""
        for call in reversed(self.open_calls):
            for loop, turns in reversed(self._turns[call].items()):
                if observation := turns.stuck():
                    return [Fact(observation, call.frame.f_code, loop)]
        return []

    def see(self, frame: FrameType, event: str, arg: Any) -> None:
        self._events += 1
        if self._events <= _EVENTS:
            super().see(frame, event, arg)

    def follows(self, frame: FrameType) -> bool:
        return super().follows(frame) and not is_library_frame(frame)

    def call_opens(self, call: OpenCall) -> None:
        self._turns[call] = {}
        self._items[call] = Items(self._exercise.in_place)
        code = call.frame.f_code
        is_recursive = len(self.open_calls) > 1 and code is self.open_calls[0].frame.f_code
        if is_recursive and code.co_name == self._exercise.name:
            self._innermost = call, fresh(tuple(arguments_of(call.frame)))
        function = tree_of(code)
        if not isinstance(function, ast.FunctionDef) or self._looks[function]:
            return
        self._looks[function] += 1
        found = list(definitions.dead_code(function))
        found += definitions.unread_variables(function, call.frame)
        name = self._exercise.name
        if code.co_qualname in (name, f"{name}.__init__"):
            found += definitions.ignored_parameters(function, call.frame)
            found += definitions.kept_variables(function)
            if self._exercise.in_place:
                found += definitions.renamed_list(function)
        for statement, observation in found:
            self._add(call, statement, [observation])

    def line_starts(self, call: OpenCall, number: int) -> None:
        frame = call.frame
        statement = statement_at(frame.f_code, number)
        if statement is None:
            return
        heading = heading_of(statement)
        if call.line in heading and len(heading) > 1:
            return  # It is still the same statement.
        turns = self._turns[call]
        for loop, each in turns.items():
            if not loop.lineno <= number <= (loop.end_lineno or 0):
                each.is_under_way = False
        if isinstance(statement, loops.Loop):
            visits = turns.setdefault(statement, loops.Turns(statement))
            self._add(call, statement, visits.visit(frame))
        self._add(call, statement, self._items[call].facts_on(statement, frame))
        self._looks[statement] += 1
        if self._looks[statement] <= _LOOKS_AT_A_STATEMENT:
            self._look_at(call, statement)

    def call_ends(self, call: OpenCall, value: Any) -> None:
        if self._innermost and self._innermost[0] is call and call.has_returned:
            last = statement_at(call.frame.f_code, call.line)
            if last is not None:
                self.base_cases.append((self._innermost[1], fresh(value), call.frame.f_code, last))
        if len(self.open_calls) < 2 or value is None:
            return
        caller = self.open_calls[-2]
        match statement_at(caller.frame.f_code, caller.line):
            case ast.Expr(ast.Call(ast.Name(name)) as called) as statement:
                code = call.frame.f_code
                if name == code.co_name and not definitions.has_effects(code):
                    self._add(caller, statement, [expressions.thrown_away(called)])

    def _look_at(self, call: OpenCall, statement: ast.stmt) -> None:
        self._add(call, statement, expressions.facts_on(statement, call.frame))
        self._add(
            call, statement, results.facts_on(statement, call.frame, self._failure, self._words)
        )
        if isinstance(statement, loops.Loop):
            self._add(call, statement, loops.one_turn_only(statement))
        function = tree_of(call.frame.f_code)
        for turns in self._turns[call].values():
            if function and statement in turns.loop.body:
                self._add(call, statement, loops.forgotten(statement, turns.loop, function))

    def _add(self, call: OpenCall, statement: ast.stmt, seen: Iterable[Observation]) -> None:
        for observation in seen:
            self.facts.setdefault(observation.name, Fact(observation, call.frame.f_code, statement))
