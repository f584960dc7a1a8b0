"""Puts edited programs to the test, and counts the steps that this takes."""

import random
from types import FrameType
from typing import Any, NamedTuple

from labkit.exercises.exercise import Failure, Test
from labkit.exercises.repair.program import Program
from labkit.exercises.verdict import Examiner
from labkit.tracing.budget import TrialBudget

_MOST_STEPS = 100_000  # In one call.
FEWEST_STEPS = 500
_MOST_BYTES = 1_000_000
# What the work outside the student's code costs, in steps.
_CALL_COST = 30
_LIBRARY_CALL_COST = 4
_PROGRAM_COST = 200
_ROW_COST = 25


class FailingTest(NamedTuple):
    """A test that has caught some program. Many edits never end, so its `steps` are few."""

    test: Test
    steps: int


class Trials:
    """The trials of one search. Most programs fail a kept test, and skip the whole check."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner = examiner
        self.budget = TrialBudget(_MOST_STEPS, _MOST_BYTES)
        self.failing_tests: list[FailingTest] = []

    @property
    def steps(self) -> int:
        """How much work has been done."""
        used = self.budget
        call_cost = _CALL_COST + self._examiner.exercise.custom.slow_setup
        return used.steps + call_cost * used.calls + _LIBRARY_CALL_COST * used.library_calls

    def answer_of(self, program: Program) -> Any:
        """The program's answer, newly defined, or None."""
        most_rows = max(len(listing) for listing in program.listings.values())
        self.budget.steps += _PROGRAM_COST + _ROW_COST * most_rows
        return program.build(self._examiner.exercise.name)

    def run_test(self, failing_test: FailingTest, answer: Any) -> Failure | None:
        """How the answer fails one test."""
        random.seed(52)
        self.budget.steps_each = failing_test.steps
        self.budget.longest = 0
        try:
            return failing_test.test(answer)
        except Exception:  # An edit can make a result that no check was written to expect.
            return Failure("")

    def keep_if_failing(self, test: Test, answer: Any) -> Failure | None:
        """Keep a test, if this answer fails it."""
        if failure := self.run_test(FailingTest(test, _MOST_STEPS), answer):
            self._keep(failure)
        return failure

    def passes(self, program: Program) -> bool:
        """Whether the program passes the whole check."""
        answer = self.answer_of(program)
        for failing_test in reversed(self.failing_tests):
            if self.run_test(failing_test, answer):
                return False
        return self.keep_if_failing(self._examiner.failure, self.answer_of(program)) is None

    def first_failure(
        self, program: Program
    ) -> tuple[FailingTest, Failure, set[tuple[str, int]]] | None:
        """The first kept test that the program fails, how, and the lines that run on the way."""
        lines: set[tuple[str, int]] = set()

        def note(frame: FrameType, event: str, arg: Any) -> None:
            lines.add((frame.f_code.co_filename, frame.f_lineno))

        answer = self.answer_of(program)
        self.budget.watch = note
        try:
            for failing_test in self.failing_tests:
                lines.clear()
                if failure := self.run_test(failing_test, answer):
                    return failing_test, failure, lines
        finally:
            self.budget.watch = None
        return None

    def _keep(self, failure: Failure) -> None:
        if failure.retry is not None:
            steps = FEWEST_STEPS + 3 * self.budget.longest
            self.failing_tests.append(FailingTest(failure.retry, steps))
