"""Whether an answer is right."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from labkit.exercises.comparing import (
    any_failure,
    emptiness,
    expected_results,
    first_failure,
    guarded_call,
)
from labkit.exercises.exercise import Exercise, Failure, Finding, Test
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import fresh


class Examiner:
    """Puts answers to one exercise through its whole check."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        with repeatable_random():
            examples = expected_results(exercise, exercise.cases())
            self._private = expected_results(exercise, exercise.private_cases)
        self._largest = examples[-1:]
        # An empty case skips most of the code, so it would hide the real fault.
        self.examples = sorted(examples, key=lambda example: bool(emptiness(example.case)))

    def finding(self, answer: Any) -> Finding:
        """What there is to say about the answer."""
        with repeatable_random():
            return first_failure(self.exercise, answer, self.examples) or self._beyond_cases(answer)

    def failure(self, answer: Any) -> Failure | None:
        """The same verdict, without the work of explaining it."""
        with repeatable_random():
            found = any_failure(self.exercise, self.examples, answer) or self._beyond_cases(answer)
        return found if isinstance(found, Failure) else None

    def replay_of(self, failure: Failure) -> Test:
        """The least that has to run to show a failure again."""
        if test := failure.replay or failure.retry:
            return test
        if failure.case is not None:
            return partial(_call_again, failure)
        return self.failure

    def _beyond_cases(self, answer: Any) -> Finding:
        exercise = self.exercise
        extra_check = exercise.custom.extra_check
        for example in self._largest:
            if failure := calls_reference(exercise, answer, example.case):
                return failure
        found = extra_check(exercise, answer) if extra_check else None
        if isinstance(found, Failure):
            return found
        return self._private_failure(answer) or found

    def _private_failure(self, answer: Any) -> Failure | None:
        """Students read this, so it tells nothing of the case but its number."""
        for number, example in enumerate(self._private, start=1):
            if failure := any_failure(self.exercise, [example], answer):
                text = "It passes the check in your notebook, but not your teacher's further case"
                return replace(failure, what_happened=f"{text} number {number}.", is_private=True)
        return None


def _call_again(failure: Failure, answer: Any) -> Failure:
    guarded_call(answer, *map(fresh, failure.case or ()))
    return failure


@contextmanager
def repeatable_random() -> Iterator[None]:
    """Give this block the same random numbers every time, and leave the student's as they were."""
    state = random.getstate()
    random.seed(52)
    try:
        yield
    finally:
        random.setstate(state)
