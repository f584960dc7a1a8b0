"""Holds a right answer to the method that its exercise asks for."""

import re
from typing import Any

from labkit.exercises.comparing import emptiness
from labkit.exercises.exercise import Case, Exercise, Failure, Mistake
from labkit.exercises.idle_code import idle_loop, idle_recursion
from labkit.exercises.technique import has_a_loop, recurses
from labkit.exercises.values import fresh, show_call
from labkit.text import counted
from labkit.tracing.authorship import is_student_code, namespace_of
from labkit.tracing.comparisons import ComparisonCounter
from labkit.tracing.guard import Guard
from labkit.tracing.uses.names import code_has, names_used

_NOT_RECURSIVE = Mistake(
    "not recursive",
    "Do one small piece of the work, and call the function again for the smaller rest.",
)
_LONGEST_CASES = 3


def method_failure(exercise: Exercise, answer: Any, cases: list[Case]) -> Failure | None:
    """How an answer breaks a rule on method. `cases` has the ordinary ones first."""
    if failure := _forbidden_call(exercise, answer, cases):
        return failure
    if not (exercise.must_recurse or exercise.must_loop or exercise.most_comparisons is not None):
        return None
    cases = [case for case in cases if not emptiness(case)] or cases
    if exercise.must_recurse and (failure := _not_recursive(exercise, answer, cases)):
        return failure
    if exercise.must_loop and (failure := _not_iterative(exercise, answer, cases)):
        return failure
    if exercise.most_comparisons is not None:
        return _too_many_comparisons(exercise, answer, cases)
    return None


def _forbidden_call(exercise: Exercise, answer: Any, cases: list[Case]) -> Failure | None:
    """Only for names and built-ins. A function with code of its own is watched for as it runs."""
    notebook = namespace_of(answer)
    for forbidden in exercise.must_not_call:
        if not isinstance(forbidden, str) and getattr(forbidden, "__module__", "") != "builtins":
            continue
        name = getattr(forbidden, "__name__", forbidden).rpartition(".")[2]
        spellings = [] if is_student_code(notebook.get(name)) else [name]
        for used in names_used(answer, notebook):
            value = notebook.get(used)
            if getattr(value, "__name__", None) == name and not is_student_code(value):
                spellings.append(used)
        for spelling in spellings:
            if code_has(answer, rf"(?<!def )(?<!self\.)\b{re.escape(spelling)}\("):
                advice = "In this exercise, write those steps yourself."
                text = f"Your results are right, but your code calls {name}."
                return Failure(text, Mistake(f"calls {name}", advice), next(iter(cases), None))
    return None


def _not_recursive(exercise: Exercise, answer: Any, cases: list[Case]) -> Failure | None:
    long = _longest(cases)
    if not isinstance(exercise.must_recurse, bool):
        long = list(exercise.must_recurse)
    if recurses(answer, long, exercise.neighbours):
        return idle_recursion(exercise, answer, _middling(cases), long)
    ran = show_call(exercise.name, long[0])
    text = f"Your results are right, but {ran} did not break its problem down by recursion."
    for name in names_used(answer, namespace_of(answer)):
        if name in exercise.neighbours:
            text += f" Recursion inside {name} does not count."
    return Failure(text, _NOT_RECURSIVE, long[0])


def _not_iterative(exercise: Exercise, answer: Any, cases: list[Case]) -> Failure | None:
    long = _longest(cases)
    short = min(cases, key=_size)
    if recurses(answer, long):
        how = "from recursion"
        advice = "Use a loop for this one."
    elif not any(has_a_loop(answer, short, case) for case in long):
        how = "with no loop of yours"
        advice = "Take one piece at a time, with for or while."
    else:
        return idle_loop(exercise, answer, short, long[0])
    text = f"Your results are right, but they come {how}."
    return Failure(text, Mistake("not iterative", advice), _middling(cases))


def _too_many_comparisons(exercise: Exercise, answer: Any, cases: list[Case]) -> Failure | None:
    limit: Any = exercise.most_comparisons
    with Guard(answer) as guard:
        for case in cases:
            most = int(limit(*case) if callable(limit) else limit)
            counter = ComparisonCounter()
            guard.call(*map(counter.watched, fresh(case)))
            if counter.count > most:
                text = (
                    f"Your results are right, but {show_call(exercise.name, case)} made "
                    f"{counted(counter.count, 'comparison')}. It should need at most {most}."
                )
                advice = "Can one comparison rule out more than one item?"
                return Failure(text, Mistake("too many comparisons", advice), case)
    return None


def _size(case: Case) -> int:
    size = 0
    for argument in case:
        if isinstance(argument, int):
            size += abs(argument)
        elif isinstance(argument, str | list | tuple | dict | set):
            size += len(argument)
    return size


def _longest(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=_size, reverse=True)[:_LONGEST_CASES]


def _middling(cases: list[Case]) -> Case:
    """One that is short to step through, and yet takes more than one turn or call."""
    return min(cases, key=lambda case: (_size(case) < 3, _size(case)))
