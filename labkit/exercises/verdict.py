"""Whether an answer is right."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from labkit.exercises.comparing import any_failure, expected_results, first_failure
from labkit.exercises.exercise import Exercise, Failure, Finding
from labkit.exercises.technique import calls_reference


class Examiner:
    """Puts answers to one exercise through its whole check."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        with repeatable_random():
            self.examples = expected_results(exercise, exercise.cases())
            self._private = expected_results(exercise, exercise.private_cases)

    def finding(self, answer: Any) -> Finding:
        """What there is to say about the answer."""
        with repeatable_random():
            return first_failure(self.exercise, answer, self.examples) or self._beyond_cases(answer)

    def failure(self, answer: Any) -> Failure | None:
        """The same verdict, without the work of explaining it."""
        with repeatable_random():
            found = any_failure(self.exercise, self.examples, answer) or self._beyond_cases(answer)
        return found if isinstance(found, Failure) else None

    def _beyond_cases(self, answer: Any) -> Finding:
        exercise = self.exercise
        extra_check = exercise.custom.extra_check
        if self.examples and (failure := calls_reference(exercise, answer, self.examples[-1].case)):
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
                return replace(failure, what_happened=f"{text} number {number}.")
        return None


@contextmanager
def repeatable_random() -> Iterator[None]:
    """Give this block the same random numbers every time, and leave the student's as they were."""
    state = random.getstate()
    random.seed(52)
    try:
        yield
    finally:
        random.setstate(state)
