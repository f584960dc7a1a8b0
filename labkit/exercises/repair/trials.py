"""Puts edited programs to the test, and counts the steps that this takes."""

import random
from types import FrameType
from typing import Any, NamedTuple

from labkit.exercises.exercise import Failure, Test
from labkit.exercises.repair.program import Program
from labkit.exercises.verdict import Examiner
from labkit.tracing.budget import Rations

_MOST_STEPS = 100_000  # In one call.
FEWEST_STEPS = 500
_MOST_BYTES = 1_000_000
# What the work outside her code costs, in steps.
_CALL_COST, _LIBRARY_CALL_COST, _PROGRAM_COST, _ROW_COST = 30, 4, 200, 25


class Hurdle(NamedTuple):
    """A test that has caught some program. Many edits never end, so its `steps` are few."""

    test: Test
    steps: int


class Trials:
    """The trials of one search. Most programs fall at a hurdle, and are spared the whole check."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner = examiner
        self.rations = Rations(_MOST_STEPS, _MOST_BYTES)
        self.hurdles: list[Hurdle] = []

    @property
    def steps(self) -> int:
        """How much work has been done."""
        used, call_cost = self.rations, _CALL_COST + self._examiner.exercise.custom.slow_setup
        return used.steps + call_cost * used.calls + _LIBRARY_CALL_COST * used.library_calls

    def answer_of(self, program: Program) -> Any:
        """The program's answer, newly defined, or None."""
        self.rations.steps += _PROGRAM_COST + _ROW_COST * max(map(len, program.listings.values()))
        return program.build(self._examiner.exercise.name)

    def jump(self, hurdle: Hurdle, answer: Any) -> Failure | None:
        """How the answer fails one test."""
        random.seed(52)
        self.rations.steps_each, self.rations.longest = hurdle.steps, 0
        try:
            return hurdle.test(answer)
        except Exception:  # An edit can make a result that no check was written to expect.
            return Failure("")

    def add_hurdle(self, test: Test, answer: Any) -> Failure | None:
        """Keep a test, if this answer fails it."""
        if failure := self.jump(Hurdle(test, _MOST_STEPS), answer):
            self._keep(failure)
        return failure

    def passes(self, program: Program) -> bool:
        """Whether the program passes the whole check."""
        answer = self.answer_of(program)
        if any(self.jump(hurdle, answer) for hurdle in reversed(self.hurdles)):
            return False
        return self.add_hurdle(self._examiner.failure, self.answer_of(program)) is None

    def first_fall(self, program: Program) -> tuple[Hurdle, Failure, set[tuple[str, int]]] | None:
        """The first hurdle that the program fails, how, and the lines that run on the way."""
        lines: set[tuple[str, int]] = set()

        def note(frame: FrameType, event: str, arg: Any) -> None:
            lines.add((frame.f_code.co_filename, frame.f_lineno))

        answer = self.answer_of(program)
        self.rations.watch = note
        try:
            for hurdle in self.hurdles:
                lines.clear()
                if failure := self.jump(hurdle, answer):
                    return hurdle, failure, lines
        finally:
            self.rations.watch = None
        return None

    def _keep(self, failure: Failure) -> None:
        if failure.retry is not None:
            self.hurdles.append(Hurdle(failure.retry, FEWEST_STEPS + 3 * self.rations.longest))
