"""Cases that are made from an exercise's own, to catch an edit that passes only by luck."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from typing import Any

from labkit.exercises.exercise import Case, Exercise
from labkit.exercises.expecting import Example, expected_results
from labkit.exercises.values import fresh
from labkit.tracing.guard import run

_ATTEMPTS = 20
_MOST_STUDIED = 30
_MOST_STEPS = 3000  # Of the solution, on one case.


def further_examples(exercise: Exercise, examples: list[Example]) -> list[Example]:
    """Variations on the examples, with the solution's results.

    Nobody has said which inputs the exercise allows, so whatever is true of every case that is
    studied, such as that a list is in order, must be true of a variation too.
    """
    rng = random.Random(0)
    cases = [example.case for example in examples if example.case]
    cases = rng.sample(cases, min(len(cases), _MOST_STUDIED))
    if not cases:
        return []
    always_true = set.intersection(*[set(_facts(case)) for case in cases])
    further = []
    for _ in range(_ATTEMPTS):
        case = _varied(rng.choice(cases), rng.choice(cases), rng)
        if case is None or not always_true <= set(_facts(case)):
            continue
        if run(exercise.solution, *map(fresh, case), steps=_MOST_STEPS).problem is None:
            [example] = expected_results(exercise, [case])
            further.append(example._replace(may_change=examples[0].may_change))
    return further


def _varied(case: Case, other: Case, rng: random.Random) -> Case | None:
    """The case, with one argument mixed with that of the other."""
    place = rng.randrange(min(len(case), len(other)))
    first = case[place]
    second = other[place]
    mixed: Any
    if type(first) is int and type(second) is int:
        mixed = rng.randint(min(first, second), max(first, second))
    elif type(first) is list and type(second) is list:
        mixed = first[: len(first) // 2] + second[len(second) // 2 :]
    elif type(first) is str and type(second) is str and " " in first and " " in second:
        mixed = first.rpartition(" ")[0] + " " + second.partition(" ")[2]
    else:
        return None
    return (*case[:place], mixed, *case[place + 1 :])


def _facts(case: Case) -> Iterator[tuple[object, ...]]:
    """What is true of a case, among the things that an exercise may promise of its inputs."""
    sizes = {}
    for place, arg in enumerate(case):
        if isinstance(arg, int):
            sizes[place] = arg
            yield place, "sign", (arg > 0) - (arg < 0)
            yield place, "remainder", arg % 2
            if arg != 0:
                yield place, "not zero"
        elif isinstance(arg, list):
            sizes[place] = len(arg)
            for fact in _facts_of_list(arg):
                yield place, fact
    for first, second in permutations(range(len(case)), 2):
        if isinstance(case[second], list):
            is_inside = any(item is case[first] for item in case[second])
            yield first, second, "inside", is_inside
    for first, second in permutations(sizes, 2):
        yield first, second, "smaller", sizes[first] < sizes[second]


def _facts_of_list(items: list[Any]) -> Iterator[str]:
    if items:
        yield "not empty"
    if len({len(item) for item in items if isinstance(item, list)}) <= 1:
        yield "rows of one length"
    if len({getattr(item, "size", None) for item in items}) <= 1:
        yield "pictures of one size"
    if len(set(map(repr, items))) == len(items):
        yield "no repeats"
    with suppress(TypeError, ValueError):
        if items == sorted(items):
            yield "in order"
