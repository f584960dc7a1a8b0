"""Compares an answer with the solution, case by case, and names the mistake if it is known."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from labkit.cards.pictures import Picture
from labkit.exercises.common_mistakes import (
    CHANGED_ARGUMENT,
    CHANGED_OBJECT,
    COMMON_MISTAKES,
    problem_mistake,
)
from labkit.exercises.exercise import Call, Case, Exercise, Failure, Mistake
from labkit.exercises.values import differing_pictures, fresh, kind_of, same, show, show_call
from labkit.tracing.guard import Guard, run
from labkit.tracing.problems import paragraph

_STEPS_AFTER_A_FAILURE = 400_000  # Further cases only help to name the mistake.
_MOST_PROBLEMS = {"recursion": 12, "error": 100}  # Each takes time to explain.


class Example(NamedTuple):
    """A case, with the solution's result for it."""

    case: Case
    expected: Any


def guarded_call(function: Any, *args: Any) -> Call:
    """Call the student's function once, on the arguments themselves."""
    outcome = run(function, *args)
    return Call((), args, outcome.value, outcome.printed, outcome.problem)


def call_once(guard: Guard, case: Case, expected: Any = None) -> Call:
    """Call the student's function on a copy of the case."""
    args = tuple(map(fresh, case))
    outcome = guard.call(*args)
    return Call(
        case, args, outcome.value, outcome.printed, outcome.problem, expected, steps=outcome.steps
    )


def expected_results(exercise: Exercise, cases: Iterable[Case]) -> list[Example]:
    """Each case, with what the solution makes of it."""
    return [Example(case, result_of(exercise, exercise.solution, case)) for case in cases]


def first_failure(exercise: Exercise, answer: Any, examples: list[Example]) -> Failure | None:
    """The first case on which the answer and the solution differ, put into words."""
    calls = []
    wrong = []
    steps_left = _STEPS_AFTER_A_FAILURE
    for call in map(_kept, _calls(answer, examples)):
        calls.append(call)
        if not _is_right(exercise, call):
            wrong.append(call)
        if wrong:
            steps_left -= call.steps
            if steps_left < 0:
                break
    if not wrong:
        return None
    ordinary = [call for call in wrong if not emptiness(call.args)]
    # A wrong result matters more than a changed argument, even if it takes a larger case.
    first = min(ordinary or wrong, key=partial(_gives_expected, exercise))
    mistake = _known_mistake(exercise, first, calls)
    if mistake is None and exercise.custom.diagnose is not None:
        mistake = exercise.custom.diagnose(answer, first)
    failure = _worded_failure(exercise, first)
    text = failure.what_happened
    is_plainly_wrong = not (first.problem or mistake or _gives_expected(exercise, first))
    if exercise.explain and is_plainly_wrong:
        text = paragraph(text, exercise.explain(*first.args))
    if not ordinary and not emptiness(calls[0].args):
        kinds = dict.fromkeys(emptiness(call.args) for call in wrong)
        text += f"\nOf the cases that were tried, it fails only with {' or '.join(kinds)}."
    return replace(failure, what_happened=text, mistake=mistake or problem_mistake(first))


def emptiness(case: Case) -> str:
    """What makes a case skip most of an answer's code, such as "an empty list", or else ""."""
    for value in case:
        if isinstance(value, str) and not value.strip():
            return "blank text"
        if isinstance(value, list | tuple | dict | set) and not value:
            return f"an empty {type(value).__name__}"
        if type(value) is int and value == 0:
            return "0"
    return ""


def _kept(call: Call) -> Call:
    """A later call may add to the very list that this one returned, unless that was its own."""
    if type(call.value) in (list, dict) and not any(call.value is arg for arg in call.after):
        return call._replace(value=copy(call.value))
    return call


def _replay(exercise: Exercise, example: Example, answer: Any) -> Failure | None:
    [call] = _calls(answer, [example])
    return None if _is_right(exercise, call) else _worded_failure(exercise, call)


def _worded_failure(exercise: Exercise, call: Call) -> Failure:
    got = _result(exercise, call)
    compared = {"yours": got, "right": call.expected}
    if call.problem is not None:
        del compared["yours"]
    return replace(
        _bare_failure(exercise, call),
        what_happened=_what_happened(exercise, call),
        printed=call.printed,
        replay=partial(_replay, exercise, Example(call.args, call.expected)),
        compared=compared,
        pictures=differing_pictures(got, call.expected),
    )


def any_failure(exercise: Exercise, examples: list[Example], answer: Any) -> Failure | None:
    """The same verdict, but quickly: it stops at the first failure, and has no words for it."""
    for call in _calls(answer, examples):
        if not _is_right(exercise, call):
            return _bare_failure(exercise, call)
    return None


def problem_failure(what_ran: str, call: Call) -> Failure:
    """The failure of a call that did not return."""
    assert call.problem is not None
    text = f"{what_ran} did not finish.\n{call.problem.message}"
    return Failure(text, problem_mistake(call), call.args, call.printed, problem=call.problem)


def _bare_failure(exercise: Exercise, call: Call) -> Failure:
    retry = partial(any_failure, exercise, [Example(call.args, call.expected)])
    return Failure("", case=call.args, problem=call.problem, retry=retry)


def _calls(answer: Any, examples: list[Example]) -> Iterator[Call]:
    """The answer's call on each case. Runaway code is slow to stop, so it ends the list early."""
    problems: Counter[str] = Counter()
    with Guard(answer) as guard:
        for example in examples:
            call = call_once(guard, *example)
            yield call
            if call.problem is not None:
                kind = call.problem.kind
                problems[kind] += 1
                if problems[kind] == _MOST_PROBLEMS.get(kind, 1):
                    return


def result_of(exercise: Exercise, function: Any, case: Case) -> Any:
    """What a function that can be trusted makes of a case."""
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
    start = 1 if exercise.in_place else 0
    for before, after in zip(call.args[start:], call.after[start:], strict=True):
        if after is not before and not same(after, before):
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
    if pictures := differing_pictures(_result(exercise, call), call.expected):
        return f"{ran} gave the wrong picture. {_picture_difference(*pictures)}"
    if exercise.in_place:
        text = (
            f"{ran} left the {type(call.expected).__name__} as {got}, but it should be {expected}."
        )
    else:
        text = f"{ran} returned {got}, but it should return {expected}."
    if got == expected:
        return text + _difference(_result(exercise, call), call.expected)
    kinds = kind_of(_result(exercise, call)), kind_of(call.expected)
    if all(kinds) and kinds[0] != kinds[1]:
        text += " Yours is {}, not {}.".format(*kinds)
    if changed := _changed(exercise, call):
        text += f"\nIt also turned the caller's {show(changed[0])} into {show(changed[1])}."
    return text


def _picture_difference(got: Picture, expected: Picture) -> str:
    if got.size == expected.size:
        return "Its size is right, but not what it shows."
    return "It is {} × {} pixels, but should be {} × {}.".format(*got.size, *expected.size)


def _difference(got: Any, expected: Any) -> str:
    """Where two results differ, when their short forms look alike."""
    if isinstance(got, list) and isinstance(expected, list):
        for place, (found, right) in enumerate(zip(got, expected, strict=False)):
            if not same(found, right):
                return f" At place {place} it has {show(found)}, where {show(right)} belongs."
    if isinstance(got, dict) and isinstance(expected, dict):
        for key in expected | got:
            if key not in got or key not in expected or not same(got[key], expected[key]):
                return f" They differ at the key {show(key)}."
    if isinstance(got, float) and isinstance(expected, int):
        return f" Yours is the float {got!r}."
    return " They look alike at a glance, but they are not the same."


def _known_mistake(exercise: Exercise, first: Call, calls: list[Call]) -> Mistake | None:
    if _gives_expected(exercise, first):
        changed = _changed(exercise, first)
        return CHANGED_ARGUMENT if changed and type(changed[0]) is list else CHANGED_OBJECT
    matches = [each for each in exercise.mistakes if _fits_all(exercise, each, first, calls)]
    if len({mistake.name for mistake in matches}) == 1:  # Otherwise the cases cannot tell which.
        return matches[0]
    general = () if exercise.in_place else COMMON_MISTAKES
    for mistake in (*exercise.mistakes, *general):
        if mistake.symptom and mistake.shows_in(first):
            return mistake
    return None


def _fits_all(exercise: Exercise, mistake: Mistake, first: Call, calls: list[Call]) -> bool:
    if mistake.when and mistake.shows_in(first, calls):
        return True
    if mistake.acts_like is None:
        return False
    return all(_acts_like(exercise, mistake, call) for call in [first, *calls])


def _acts_like(exercise: Exercise, mistake: Mistake, call: Call) -> bool:
    try:
        wrong = result_of(exercise, mistake.acts_like, call.args)
    except RecursionError:
        return call.problem is not None and call.problem.kind == "recursion"
    except Exception as error:
        return call.problem is not None and repr(call.problem.error) == repr(error)
    return call.problem is None and exercise.custom.same(_result(exercise, call), wrong)
