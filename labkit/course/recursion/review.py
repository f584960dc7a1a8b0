"""The review exercises."""

import inspect
import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from labkit.exercises.common_mistakes import returned_none
from labkit.exercises.exercise import (
    Case,
    Criterion,
    Exercise,
    Finding,
    Mistake,
    Remark,
)
from labkit.exercises.technique import library_ordering
from labkit.exercises.values import same
from labkit.recursion import factorial, power, smallest, sort_numbers

_TERMS = ("Recursion", "Iteration", "Infinite recursion", "Recursive helper")
_OUTLINE = ("Base case", "Recursive step")
# No longer, since a right answer may make the same recursive call two or three times over.
_LONG_LIST = [49, 97, 53, 5, 33, 65, 2, 51, 38]


_ALWAYS_0 = Mistake(
    "the result is always 0",
    "Anything times 0 is 0, so one 0 anywhere in a product is enough. Where does yours come from?",
    when=lambda call: call.value == 0,
)


def _blank_headings(text: str, headings: Sequence[str]) -> str:
    """The headings that have nothing after them wherever they stand, as a list in words."""
    any_heading = rf"^[\s#]*({'|'.join(headings)}):"
    _, *parts = re.split(any_heading, text, flags=re.MULTILINE | re.IGNORECASE)
    found = []
    written = set()
    for heading, words in zip(parts[::2], parts[1::2], strict=True):
        heading = heading.lower()
        if heading not in found:
            found.append(heading)
        if re.search(r"\w", words):
            written.add(heading)
    return ", ".join(heading for heading in found if heading not in written)


def blank_parts(name: str, answer: Any) -> str:
    """What the student has yet to put into words in a review answer, as a sentence, or ""."""
    if isinstance(answer, str):
        blank = _blank_headings(answer, _TERMS)
        return f"Still to be defined: {blank}." if blank else ""
    try:
        comments = re.findall(r"#.*", inspect.getsource(answer))
    except (OSError, TypeError):
        comments = []
    # The docstring comes last, so that no other comment is taken for its outline.
    docstring = answer.__doc__ or ""
    blank = _blank_headings("\n".join([*comments, docstring]), _OUTLINE)
    return f"The outline in the docstring of {name} is still blank: {blank}." if blank else ""


def _reminder(name: str, answer: Any) -> Remark | None:
    blank = blank_parts(name, answer)
    return Remark(blank, is_unfinished=True) if blank else None


DEFINITIONS = Exercise(
    name="definitions",
    points=3,
    solution=None,
    written=True,
    test=partial(_reminder, "definitions"),
    hints=[
        "A sentence or two for each term is enough. Imagine telling a friend.",
        "Recursion and iteration both repeat something. What repeats, and what stops it?",
        "For infinite recursion, say what is missing. For a helper, say what its extra parameters "
        "let it do.",
    ],
    rubric=[
        Criterion("recursion", "Recursion: a function calls itself on a smaller problem.", 0.75),
        Criterion("iteration", "Iteration: a loop repeats steps.", 0.75),
        Criterion("infinite", "Infinite recursion: the calls never reach a base case.", 0.75),
        Criterion("helper", "Recursive helper: it recurses for another function.", 0.75),
    ],
)


def _lists(shortest: int) -> Callable[[], Iterator[Case]]:
    def cases() -> Iterator[Case]:
        for length in range(shortest, 5):
            for choices in ((1, 2, 3), (-5, 0, 2000.5)):
                for numbers in product(choices, repeat=length):
                    yield (list(numbers),)
        yield ([10**12, 10**11],)
        yield (_LONG_LIST,)

    return cases


SMALLEST = Exercise(
    name="smallest",
    points=3,
    solution=smallest,
    cases=_lists(shortest=1),
    # Largest first as well, for an answer that recurses only when it meets a smaller number.
    must_recurse=[(_LONG_LIST,), (sorted(_LONG_LIST, reverse=True),)],
    test=partial(_reminder, "smallest"),
    mistakes=[
        Mistake("finds the largest", "Of any two numbers, keep the smaller.", acts_like=max),
        Mistake(
            "0 gets in among the numbers",
            "The result must be in the list. The smallest of one number is that number.",
            acts_like=lambda numbers: min(0, *numbers),
        ),
    ],
    hints=[
        "Which list is so short that you know its smallest number without comparing anything?",
        "Suppose that smallest(numbers[1:]) already works. What is there left to compare?",
        "If the list has one number, return it. Otherwise find the smallest of the rest, and "
        "return whichever is smaller: that or the first number.",
    ],
)


def _check_sort(answer: Any) -> Finding:
    return library_ordering(answer, (_LONG_LIST,)) or _reminder("sort_numbers", answer)


SORT_NUMBERS = Exercise(
    name="sort_numbers",
    points=3,
    solution=sort_numbers,
    cases=_lists(shortest=0),
    must_recurse=[(_LONG_LIST,)],
    test=_check_sort,
    mistakes=[
        Mistake(
            "sorts in place, and returns nothing",
            "This exercise asks you to return the sorted list.",
            when=lambda call: (
                returned_none(call) and not call.printed and call.after[0] == call.expected
            ),
        ),
        Mistake(
            "the first number is taken out, not the smallest",
            "The rest is every number but the one that you have put in front.",
            acts_like=lambda numbers: [min(numbers[n:]) for n in range(len(numbers))],
        ),
        Mistake(
            "equal numbers are lost",
            "A number that comes twice in the list must come twice in the result.",
            acts_like=lambda numbers: sorted(set(numbers)),
        ),
    ],
    hints=[
        "An empty list is sorted already. In any other, which number goes first?",
        "list(numbers) makes a copy, and the copy's remove method takes one number out of it.",
        "If the list is empty, return []. Otherwise find the smallest number, and remove it from "
        "a copy. Return a list of that number, plus the sorted copy.",
    ],
)


def _power_cases() -> Iterator[Case]:
    for n in (*range(9), 13):
        for x in (2, 3, 1, 0, -2, 0.5):
            yield x, n
    yield 1001, 7  # It has more digits than a float can hold.


POWER = Exercise(
    name="power",
    points=3,
    solution=power,
    cases=_power_cases,
    explain=lambda x, n: f"That is {' × '.join([str(x)] * n) or 1}.",
    must_recurse=[(7, 29), (11, 301)],
    mistakes=[
        _ALWAYS_0,
        Mistake(
            "the power 0 is wrong",
            "Any number to the power 0 is 1, not the number itself.",
            acts_like=lambda x, n: x ** max(n, 1),
        ),
        Mistake(
            "one x too many",
            "Each result is x times what it should be. Any number to the power 0 is 1.",
            acts_like=lambda x, n: x ** (n + 1),
        ),
    ],
    hints=[
        "2 to the power 5 is 2 times 2 to the power 4.",
        "Each call makes n smaller by 1. Where does that stop, and what is the result there?",
        "If n is 0, return 1. Otherwise return x times the power with n - 1.",
    ],
)

FACTORIAL = Exercise(
    name="factorial",
    points=3,
    solution=factorial,
    cases=lambda: [(n,) for n in range(15)],
    explain=lambda n: f"A factorial multiplies every whole number from 1 up to n, which is {n}.",
    must_recurse=[(40,), (160,), (640,)],
    # A float goes wrong only at 23, which a right answer that recurses twice cannot reach.
    accept=lambda call: same(call.value, call.expected) and not isinstance(call.value, float),
    mistakes=[
        Mistake(
            "the factorial of 0 is wrong",
            "The factorial of 0 is 1, by definition.",
            acts_like=lambda n: n and math.factorial(n),
        ),
        _ALWAYS_0,
        Mistake(
            "adds in place of multiplying",
            "A factorial is a product: 4 × 3 × 2 × 1.",
            when=lambda call: call.value - math.comb(call.args[0] + 1, 2) in (0, 1),
        ),
    ],
    hints=[
        "5 × 4 × 3 × 2 × 1 is 5 times the factorial of 4.",
        "The factorial of 0 is 1. That is your base case.",
        "If n is 0, return 1. Otherwise return n times the factorial of n - 1.",
    ],
)
