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
    first_failure,
    guarded_call,
    problem_failure,
)
from labkit.exercises.exercise import Exercise, Failure, Finding, Test
from labkit.exercises.expecting import examples_of, expected_results
from labkit.exercises.method import method_failure
from labkit.exercises.scripts.judging import ScriptCheck
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import fresh, show_call
from labkit.tracing.authorship import is_student_function


class Examiner:
    """Puts answers to one exercise through its whole check."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        with repeatable_random():
            examples = examples_of(exercise)
            self._private = expected_results(exercise, exercise.private_cases)
            self._scripts = ScriptCheck(exercise)
        self._largest = examples[-1:]
        # An empty case skips most of the code, so it would hide the real fault.
        self.examples = sorted(examples, key=lambda example: bool(emptiness(example.case)))

    def finding(self, answer: Any) -> Finding:
        """What there is to say about the answer."""
        with repeatable_random():
            if failure := first_failure(self.exercise, answer, self.examples):
                return failure
            if failure := self._scripts.failure(answer):
                return self._scripts.with_known_mistake(answer, failure)
            return self._beyond_cases(answer)

    def failure(self, answer: Any) -> Failure | None:
        """The same verdict, without the work of explaining it."""
        with repeatable_random():
            found: Finding = any_failure(self.exercise, self.examples, answer)
            found = found or self._scripts.failure(answer) or self._beyond_cases(answer)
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
        for example in self._largest:
            if failure := calls_reference(exercise, answer, example.case):
                return failure
        found = _own_test(exercise, answer)
        if isinstance(found, Failure):
            return found
        cases = [example.case for example in self.examples]
        if failure := method_failure(exercise, answer, cases):
            return failure
        return self._private_failure(answer) or found

    def _private_failure(self, answer: Any) -> Failure | None:
        """Students read this, so it tells nothing of the case but its number."""
        for number, example in enumerate(self._private, start=1):
            if failure := any_failure(self.exercise, [example], answer):
                text = "It passes the check in your notebook, but not your teacher's further case"
                return replace(failure, what_happened=f"{text} number {number}.", is_private=True)
        return None


class _DidNotFinish(BaseException):
    """It passes through a teacher's test, whatever that catches."""


def _own_test(exercise: Exercise, answer: Any) -> Finding:
    """What the exercise's `test` finds. labkit's tests guard their calls; we guard a teacher's."""
    if exercise.test is None:
        return None

    def guarded(*args: Any) -> Any:
        call = guarded_call(answer, *args)
        if call.problem is not None:
            raise _DidNotFinish(problem_failure(show_call(exercise.name, args), call))
        return call.value

    retry = partial(_own_failure, exercise)
    if not is_student_function(exercise.test):
        found = exercise.test(answer)
    else:
        try:
            found = exercise.test(guarded)
        except _DidNotFinish as stopped:
            failure: Failure = stopped.args[0]
            return replace(failure, case=None, retry=retry)
        except Exception as error:
            found = f"The test could not use your result. It met {type(error).__name__}: {error}"
    if isinstance(found, str):
        return Failure(found, retry=retry) if found else None
    return found


def _own_failure(exercise: Exercise, answer: Any) -> Failure | None:
    found = _own_test(exercise, answer)
    return found if isinstance(found, Failure) else None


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
