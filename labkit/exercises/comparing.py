"""Compares an answer with the solution, case by case, and names the mistake if it is known."""

from collections.abc import Iterable, Iterator
from typing import Any

from labkit.exercises.common_mistakes import (
    CHANGED_ARGUMENT,
    COMMON_MISTAKES,
    outside_variables,
    problem_mistake,
)
from labkit.exercises.exercise import Call, Case, Exercise, Failure, Mistake
from labkit.exercises.values import fresh, same, show, show_call
from labkit.tracing.guard import Guard, run
from labkit.tracing.problems import SLOW_TO_STOP

_MOST_ENDLESS_RECURSIONS = 12


def guarded_call(function: Any, *args: Any) -> Call:
    """Call her function once, on the arguments themselves."""
    outcome = run(function, *args)
    return Call((), args, outcome.value, outcome.printed, outcome.problem)


def call_once(guard: Guard, case: Case, expected: Any = None) -> Call:
    """Call her function on a copy of the case."""
    args = tuple(map(fresh, case))
    outcome = guard.call(*args)
    return Call(case, args, outcome.value, outcome.printed, outcome.problem, expected)


def first_failure(exercise: Exercise, answer: Any, cases: list[Case]) -> Failure | None:
    """The smallest case on which the answer and the solution differ."""
    calls = list(_calls(exercise, answer, cases))
    failed = [call for call in calls if not _is_right(exercise, call)]
    if not failed:
        return None
    mistake = _known_mistake(exercise, calls, failed)
    if mistake is None and exercise.custom.diagnose is not None:
        mistake = exercise.custom.diagnose(answer, failed[0])
    text = _what_happened(exercise, failed[0])
    if mistake is None and (names := outside_variables(answer)):
        text += f"\nIt reads {' and '.join(names)} from outside the function. Did you mean to?"
    return Failure(text, mistake, failed[0].args, failed[0].printed)


def problem_failure(what_ran: str, call: Call) -> Failure:
    """The failure of a call that did not return."""
    assert call.problem is not None
    text = f"{what_ran} did not finish.\n{call.problem.message}"
    return Failure(text, problem_mistake(call), call.args, call.printed)


def _calls(exercise: Exercise, answer: Any, cases: list[Case]) -> Iterator[Call]:
    """Her calls on every case. Runaway code is slow to stop, so it ends the list early."""
    recursions = 0
    with Guard(answer) as guard:
        for case in cases:
            call = call_once(guard, case, _result_of(exercise, exercise.solution, case))
            yield call
            kind = call.problem and call.problem.kind
            recursions += kind == "recursion"
            if kind in SLOW_TO_STOP or recursions == _MOST_ENDLESS_RECURSIONS:
                return


def _result_of(exercise: Exercise, function: Any, case: Case) -> Any:
    args = [fresh(arg) for arg in case]
    value = function(*args)
    return args[0] if exercise.in_place else value


def _result(exercise: Exercise, call: Call) -> Any:
    return call.after[0] if exercise.in_place else call.value


def _gives_expected(exercise: Exercise, call: Call) -> bool:
    return call.problem is None and exercise.custom.same(_result(exercise, call), call.expected)


def _is_right(exercise: Exercise, call: Call) -> bool:
    return _gives_expected(exercise, call) and _changed(exercise, call) is None


def _changed(exercise: Exercise, call: Call) -> tuple[Any, Any] | None:
    """An argument that should have been left alone, before and after."""
    for before, after in list(zip(call.args, call.after, strict=True))[exercise.in_place :]:
        if after is before or same(after, before):
            continue
        may_reorder = exercise.custom.may_reorder
        if not (may_reorder and sorted(map(show, after)) == sorted(map(show, before))):
            return before, after
    return None


def _what_happened(exercise: Exercise, call: Call) -> str:
    ran = show_call(exercise.name, call.args)
    if call.problem is not None:
        return problem_failure(ran, call).what_happened
    got, expected = show(_result(exercise, call)), show(call.expected)
    if _gives_expected(exercise, call) and (changed := _changed(exercise, call)):
        return (
            f"{ran} gave the right result, but turned {show(changed[0])} into {show(changed[1])}."
        )
    if exercise.in_place:
        text = f"{ran} left the list as {got}, but it should be {expected}."
    else:
        text = f"{ran} returned {got}, but it should return {expected}."
    return text if got != expected else text + _difference(_result(exercise, call), call.expected)


def _difference(got: Any, expected: Any) -> str:
    """Where two results differ, when their short forms look alike."""
    if isinstance(got, list) and isinstance(expected, list):
        for place, (found, right) in enumerate(zip(got, expected, strict=False)):
            if not same(found, right):
                return f" At place {place} it has {show(found)}, where {show(right)} belongs."
    return " They look alike at a glance, but they are not the same."


def _known_mistake(exercise: Exercise, calls: list[Call], failed: list[Call]) -> Mistake | None:
    first = failed[0]
    if _gives_expected(exercise, first):
        return CHANGED_ARGUMENT
    candidates: Iterable[Mistake] = exercise.mistakes
    if not exercise.in_place:
        candidates = (*candidates, *COMMON_MISTAKES)
    for mistake in candidates:
        if mistake.acts_like and all(_acts_like(exercise, mistake, call) for call in calls):
            return mistake
        if all(map(mistake.shows_in, failed)):
            return mistake
    return problem_mistake(first)


def _acts_like(exercise: Exercise, mistake: Mistake, call: Call) -> bool:
    try:
        wrong = _result_of(exercise, mistake.acts_like, call.args)
    except RecursionError:
        return call.problem is not None and call.problem.kind == "recursion"
    except Exception as error:
        return call.problem is not None and type(call.problem.error) is type(error)
    return call.problem is None and exercise.custom.same(_result(exercise, call), wrong)
