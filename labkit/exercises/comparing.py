"""Compares an answer with the solution, case by case, and names the mistake if it is known."""

from collections import Counter
from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

from labkit.cards.pictures import Picture
from labkit.exercises.common_mistakes import (
    CHANGED_ARGUMENT,
    CHANGED_OBJECT,
    COMMON_MISTAKES,
    problem_mistake,
)
from labkit.exercises.exercise import Call, Case, Exercise, Failure, Mistake
from labkit.exercises.expecting import Example, observe, result_in
from labkit.exercises.tables import Observed, Raises
from labkit.exercises.values import differing_pictures, fresh, kind_of, same, show, show_call
from labkit.tracing.guard import Guard, run
from labkit.tracing.problems import paragraph

_STEPS_AFTER_A_FAILURE = 400_000  # Further cases only help to name the mistake.
_FIRST_BATCH = 200  # Most wrong versions differ from an answer within this many cases.
_MOST_PROBLEMS = {"recursion": 12, "error": 100}  # Each takes time to explain.


def guarded_call(function: Any, *args: Any) -> Call:
    """Call the student's function once, on the arguments themselves."""
    outcome = run(function, *args)
    return Call((), args, outcome.value, outcome.printed, outcome.problem)


def call_once(
    guard: Guard,
    case: Case,
    expected: Any = None,
    should_print: str | None = None,
    may_change: Collection[int] = (),
) -> Call:
    """Call the student's function on a copy of the case. The rest is as in an `Example`."""
    args = tuple(map(fresh, case))
    value, problem, printed, steps = guard.call(*args)
    if problem and isinstance(expected, Raises) and expected.fits(problem.error):
        value, problem = expected, None
    asked = expected, should_print, may_change
    return Call(case, args, value, printed, problem, *asked, steps=steps, function=guard.function)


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
    failure = _worded_failure(exercise, first)
    text = failure.what_happened
    is_plainly_wrong = not (first.problem or mistake or _gives_expected(exercise, first))
    if exercise.explain and is_plainly_wrong:
        text = paragraph(text, exercise.explain(*first.args))
    if not ordinary and not emptiness(calls[0].args):
        kinds = dict.fromkeys(emptiness(call.args) for call in wrong)
        text += f"\nOf the cases that were tried, it fails only with {' or '.join(kinds)}."
    mistake = mistake or problem_mistake(first)
    return replace(failure, what_happened=text, mistake=mistake, wrong_calls=wrong)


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
    if call.should_print is not None:
        compared |= {"you printed": call.printed, "should print": call.should_print}
    if call.problem is not None:
        del compared["yours"]
    return replace(
        _bare_failure(exercise, call),
        what_happened=_what_happened(exercise, call),
        printed=call.printed,
        replay=partial(_replay, exercise, _example_of(call)),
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
    retry = partial(any_failure, exercise, [_example_of(call)])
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


def _example_of(call: Call) -> Example:
    return Example(call.args, call.expected, call.should_print, call.may_change)


def _result(exercise: Exercise, call: Call) -> Any:
    if exercise.in_place and not isinstance(call.value, Raises):
        return call.after[0]
    return call.value


def _gives_expected(exercise: Exercise, call: Call) -> bool:
    if call.problem is not None:
        return False
    if exercise.accept is None or isinstance(call.expected, Raises):
        return same(_result(exercise, call), call.expected) and prints_rightly(call)
    try:
        return bool(exercise.accept(call))
    except Exception:  # The result is not even of the kind that the test was written for.
        return False


def prints_rightly(call: Call) -> bool:
    """Whether it printed what it should, apart from spaces at the ends of lines."""
    if call.should_print is None:
        return True
    return _lines_in(call.printed) == _lines_in(call.should_print)


def _lines_in(printed: str) -> list[str]:
    return [line.rstrip() for line in printed.rstrip().splitlines()]


def misprint(call: Call) -> str:
    """The first difference in what was printed. It goes on from the call's own text."""
    lines = zip_longest(_lines_in(call.printed), _lines_in(call.should_print or ""))
    for number, (found, right) in enumerate(lines, start=1):
        if found is None:
            return f"should print {right!r} as line {number}, but it printed nothing there."
        if right is None:
            return f"printed {found!r} as line {number}, but there should be no such line."
        if found != right:
            return f"printed {found!r} as line {number}, but that should be {right!r}."
    return ""


def _is_right(exercise: Exercise, call: Call) -> bool:
    return _gives_expected(exercise, call) and _changed(exercise, call) is None


def _changed(exercise: Exercise, call: Call) -> tuple[Any, Any] | None:
    """An argument that should have been left alone, before and after."""
    for place, (before, after) in enumerate(zip(call.args, call.after, strict=True)):
        if after is before or place in call.may_change or (exercise.in_place and place == 0):
            continue
        if not same(after, before):
            return before, after
    return None


def _what_happened(exercise: Exercise, call: Call) -> str:
    ran = show_call(exercise.name, call.args)
    if call.problem is not None:
        text = problem_failure(ran, call).what_happened
        if isinstance(call.expected, Raises):
            text += f"\nIt should raise {call.expected.kind}."
        return text
    if isinstance(call.expected, Raises):
        return f"{ran} returned {show(call.value)}, but it should raise {call.expected.kind}."
    if call.should_print and call.expected is None and call.value and not call.printed:
        return f"{ran} returned {show(call.value)} and printed nothing, but it should print."
    if same(_result(exercise, call), call.expected) and not prints_rightly(call):
        return f"{ran} {misprint(call)}"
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
    if exercise.accept and exercise.author != "labkit's":
        text += " That is one of the results that would be right."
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
    has_result = not (
        exercise.in_place or first.expected is None or isinstance(first.expected, Raises)
    )
    general = COMMON_MISTAKES if has_result else ()
    for mistake in (*exercise.mistakes, *general):
        if mistake.symptom and mistake.shows_in(first):
            return mistake
    return None


def _fits_all(exercise: Exercise, mistake: Mistake, first: Call, calls: list[Call]) -> bool:
    if mistake.when and mistake.shows_in(first, calls):
        return True
    if mistake.acts_like is None:
        return False
    for batch in [first], calls[:_FIRST_BATCH], calls[_FIRST_BATCH:]:
        seen = observe(mistake.acts_like, [call.args for call in batch])
        if not all(map(partial(_acts_like, exercise), batch, seen)):
            return False
    return True


def _acts_like(exercise: Exercise, call: Call, observed: Observed) -> bool:
    wrong = result_in(exercise, call.args, observed)
    if call.problem is not None:
        if call.problem.kind == "recursion":
            return bool(wrong == Raises("RecursionError"))
        return bool(observed.error) and observed.error == repr(call.problem.error)
    if call.should_print is None and same(_result(exercise, call), wrong):
        return True
    should_print = None if call.should_print is None else observed.printed
    as_if_right = call._replace(expected=wrong, should_print=should_print)
    if same(_result(exercise, call), wrong) and prints_rightly(as_if_right):
        return True
    return exercise.accept is not None and _gives_expected(exercise, as_if_right)
