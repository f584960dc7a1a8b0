"""Puts edited programs to the test, and counts the steps that this takes."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from types import FrameType
from typing import Any, NamedTuple

from labkit.exercises.comparing import any_failure
from labkit.exercises.copying.isolation import unless_refused
from labkit.exercises.copying.program import Program, trial_file
from labkit.exercises.exercise import Failure, Test
from labkit.exercises.expecting import Example
from labkit.exercises.repair.further_cases import further_examples
from labkit.exercises.verdict import Examiner
from labkit.tracing.budget import TrialBudget

# Trials are bounded by steps, not by time, so that they find the same on any machine.
_STEPS_IN_ALL = 1_600_000
_MOST_STEPS = 100_000  # In one call.
_FEWEST_STEPS = 500
_MOST_BYTES = 1_000_000
# What the work outside the student's code costs, in steps.
_CALL_COST = 30
_PROGRAM_COST = 450

Place = tuple[str, int]  # A definition's name, and a line of its cell.
Visits = dict[Place, list[int]]  # The calls that ran each line. The latest line comes last.


class FailingTest(NamedTuple):
    """A test that has caught some program. Many edits never end, so its `steps` are few."""

    test: Test
    steps: int


class Trials:
    """The trials of one search. Most programs fail a kept test, and skip the whole check."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner = examiner
        call_cost = _CALL_COST + examiner.exercise.slow_setup
        self.budget = TrialBudget(_MOST_STEPS, _MOST_BYTES, _STEPS_IN_ALL, call_cost)
        self.failing_tests: list[FailingTest] = []

    def answer_of(self, program: Program) -> Any:
        """The program's answer, newly defined, or None."""
        self.budget.steps += _PROGRAM_COST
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

    def begin(self, program: Program, failure: Failure) -> Visits | None:
        """Keep the test that the student's own program fails, and give the lines that it runs.

        It gives None if the copy does not fail.
        """
        if failure.retry is None:
            return None
        for test in (failure.retry, self._examiner.failure):  # It may fail only after other calls.
            steps = _FEWEST_STEPS if failure.ran_away else _MOST_STEPS
            answer = self.answer_of(program)
            if answer is None:
                break
            with self._watching(program) as visits:
                again = unless_refused(self.run_test(FailingTest(test, steps), answer))
            if again:
                self._keep(test)
                return visits
        return None

    def _keep(self, test: Test) -> None:
        self.failing_tests.append(FailingTest(test, _FEWEST_STEPS + 3 * self.budget.longest))

    def passes(self, program: Program, lines_to_run: set[Place]) -> bool:
        """Whether it passes the whole check and further cases, and runs all of these lines."""
        answer = self.answer_of(program)
        with self._watching(program) as visits:
            for failing_test in reversed(self.failing_tests):
                if self.run_test(failing_test, answer):
                    return False
            if self._fails(self._further_failure, answer):
                return False
            if lines_to_run <= visits.keys():
                self.budget.watch = None  # Watching would slow the whole check.
            if self._fails(self._examiner.failure, self.answer_of(program)):
                return False
        return lines_to_run <= visits.keys()

    def _fails(self, test: Test, answer: Any) -> bool:
        """Whether it fails a long test. The part that it fails is kept."""
        failure = self.run_test(FailingTest(test, _MOST_STEPS), answer)
        if failure and failure.retry:
            self._keep(failure.retry)
        return failure is not None

    def _further_failure(self, answer: Any) -> Failure | None:
        return any_failure(self._examiner.exercise, self._further_examples, answer)

    @cached_property
    def _further_examples(self) -> list[Example]:
        return further_examples(self._examiner.exercise, self._examiner.examples)

    @contextmanager
    def _watching(self, program: Program) -> Iterator[Visits]:
        """Notes the lines of the program that run in this block."""
        names = {trial_file(name): name for name in program.listings}
        visits: Visits = {}

        def note(frame: FrameType, event: str, arg: Any) -> None:
            if name := names.get(frame.f_code.co_filename):
                row = program.listings[name][frame.f_lineno - 1]
                calls = visits.pop((name, row.origin), [])
                calls.append(self.budget.calls)
                visits[name, row.origin] = calls

        self.budget.watch = note
        try:
            yield visits
        finally:
            self.budget.watch = None
