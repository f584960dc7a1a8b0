"""The review exercises."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from labkit.exercises.common_mistakes import PRINTS, raised, returned_none
from labkit.exercises.exercise import Call, Case, CustomCheck, Exercise, Failure, Mistake, Remark
from labkit.exercises.technique import library_ordering, not_recursive
from labkit.recursion import factorial, power, smallest, sort_numbers

_TERMS = ("Recursion", "Iteration", "Infinite recursion", "Recursive helper")
# No longer, since a right answer may make the same recursive call two or three times over.
_LONG_LIST = [49, 97, 53, 5, 33, 65, 2, 51, 38]


def never_ends(call: Call) -> bool:
    """Whether the call recursed without end."""
    return call.problem is not None and call.problem.kind == "recursion"


def _recursing_for_ever(*args: Any) -> None:
    raise RecursionError


NO_BASE_CASE = Mistake(
    "no base case is ever reached",
    "The smallest problem needs an answer without another call, and each call must be given "
    "a smaller problem than the last.",
    acts_like=_recursing_for_ever,
)
RETURN_MISSING = Mistake(
    "a return is missing",
    "One branch works out its result, but does not return it. The recursive branch needs a "
    "return just as the base case does.",
    when=lambda call: returned_none(call) or raised(call, TypeError, "NoneType"),
)
NO_CLOSER = Mistake(
    "the calls get no closer to the base case",
    "Look at the calls above. Is each one given a smaller problem?",
    when=never_ends,
)
NO_RESULT = (NO_BASE_CASE, PRINTS, RETURN_MISSING)
_DROPPED = (
    "the recursive result is thrown away",
    "The call for the smaller problem returns something. Keep it, and use it in your result.",
)


def _blank_terms(exercise: Exercise, answer: str) -> Remark | None:
    headings = "|".join(_TERMS)
    blank = re.findall(rf"^\s*({headings}):\s*(?=^\s*(?:{headings}):|\Z)", answer, re.MULTILINE)
    return Remark(f"Still to be defined: {', '.join(blank).lower()}.") if blank else None


DEFINITIONS = Exercise(
    name="definitions",
    points=3,
    solution=None,
    written=True,
    custom=CustomCheck(extra_check=_blank_terms),
    hints=[
        "A sentence or two for each term is enough. Imagine telling a friend.",
        "Recursion and iteration both repeat something. What repeats, and what stops it?",
        "For infinite recursion, say what is missing. For a helper, say what its extra parameters "
        "let it do.",
    ],
)


def _lists(shortest: int) -> Callable[[], Iterator[Case]]:
    def cases() -> Iterator[Case]:
        for length in range(shortest, 5):
            yield from ((list(numbers),) for numbers in product((1, 2, 3), repeat=length))
            yield from ((list(numbers),) for numbers in product((-5, 0, 2000.5), repeat=length))
        yield ([10**12, 10**11],)
        yield (_LONG_LIST,)

    return cases


SMALLEST = Exercise(
    name="smallest",
    points=3,
    solution=smallest,
    cases=_lists(shortest=1),
    # Largest first as well, for an answer that recurses only when it meets a smaller number.
    custom=CustomCheck(
        may_reorder=True,
        extra_check=lambda exercise, answer: not_recursive(
            exercise, answer, [(_LONG_LIST,), (sorted(_LONG_LIST, reverse=True),)]
        ),
    ),
    mistakes=[
        *NO_RESULT,
        Mistake(*_DROPPED, acts_like=lambda numbers: numbers[0]),
        Mistake(
            "the first number is never compared",
            "The call finds the smallest of the rest. The number you set aside may be smaller.",
            acts_like=lambda numbers: numbers[-1],
        ),
        NO_CLOSER,
        Mistake("finds the largest", "Look at which way your comparison points.", acts_like=max),
        Mistake(
            "the base case is wrong",
            "0 is not in the list. The smallest of one number is that number.",
            acts_like=lambda numbers: min(0, *numbers),
        ),
        Mistake(
            "the base case is missing",
            "The list shrinks until there is nothing to pick. Stop when one number is left.",
            acts_like=lambda numbers: [][0],
        ),
        Mistake(
            "off by one: the last number is left out",
            "Stop when one number is left, not two.",
            acts_like=lambda numbers: min(numbers[:-1] or numbers),
        ),
    ],
    hints=[
        "Which list is so short that you know its smallest number without comparing anything?",
        "Suppose that smallest(numbers[1:]) already works. What is there left to compare?",
        "If the list has one number, return it. Otherwise find the smallest of the rest, and "
        "return whichever is smaller: that or the first number.",
    ],
)


def _check_sort(exercise: Exercise, answer: Any) -> Failure | None:
    return library_ordering(answer, (_LONG_LIST,)) or not_recursive(
        exercise, answer, [(_LONG_LIST,)], ignoring="smallest"
    )


SORT_NUMBERS = Exercise(
    name="sort_numbers",
    points=3,
    solution=sort_numbers,
    cases=_lists(shortest=0),
    custom=CustomCheck(may_reorder=True, extra_check=_check_sort),
    mistakes=[
        NO_BASE_CASE,
        Mistake(
            "sorts in place, and returns nothing",
            "This exercise asks you to return the sorted list.",
            when=lambda call: (
                returned_none(call) and not call.printed and call.after[0] == call.expected
            ),
        ),
        PRINTS,
        RETURN_MISSING,
        Mistake(
            "the base case is at 1",
            "An empty list is already sorted too, and it never reaches your base case.",
            when=lambda call: call.problem is not None and call.args[0] == [],
        ),
        NO_CLOSER,
        Mistake(*_DROPPED, acts_like=lambda numbers: sorted(numbers)[:1]),
        Mistake(
            "equal numbers are lost",
            "Take out just one copy of a number, and leave the others in the rest.",
            acts_like=lambda numbers: sorted(set(numbers)),
        ),
        Mistake(
            "sorts from high to low",
            "The smallest number goes in front of the sorted rest.",
            acts_like=lambda numbers: sorted(numbers, reverse=True),
        ),
        Mistake(
            "the base case drops a number",
            "A list of one number is sorted as it is, so that number has to be in the result.",
            acts_like=lambda numbers: sorted(numbers)[:-1],
        ),
    ],
    hints=[
        "An empty list is sorted already. In any other, which number goes first?",
        "list(numbers) makes a copy, and the copy's remove method takes one number out of it.",
        "If the list is empty, return []. Otherwise find the smallest number, and remove it from "
        "a copy. Return a list of that number, plus the sorted copy.",
    ],
)


def _base_case_mistakes(is_zero: Callable[[Call], bool]) -> list[Mistake]:
    return [
        *NO_RESULT,
        Mistake(
            "no base case for 0",
            "Your base case is at 1, so n = 0 goes straight past it. What is the result for 0?",
            when=lambda call: never_ends(call) and is_zero(call),
        ),
        NO_CLOSER,
        Mistake(
            "the base case returns 0",
            "Everything is multiplied by what the base case returns. Which number changes nothing?",
            when=lambda call: call.value == 0 and call.problem is None,
        ),
    ]


POWER = Exercise(
    name="power",
    points=3,
    solution=power,
    cases=lambda: [(x, n) for n in (*range(9), 13) for x in (2, 3, 1, 0, -2, 0.5)],
    custom=CustomCheck(
        extra_check=lambda exercise, answer: not_recursive(exercise, answer, [(7, 29), (11, 301)])
    ),
    mistakes=[
        Mistake(*_DROPPED, acts_like=lambda x, n: x if n else 1),
        *_base_case_mistakes(lambda call: call.args[1] == 0),
        Mistake(
            "the base case is wrong",
            "Any number to the power 0 is 1, not the number itself.",
            when=lambda call: call.value in (call.expected * call.args[0], call.args[0]),
        ),
        Mistake(
            "off by one: a multiplication too few",
            "The result is 1 when n is 0. When n is 1, it is x.",
            acts_like=lambda x, n: x ** max(n - 1, 0),
        ),
        Mistake(
            "adds in place of multiplying",
            "A power is repeated multiplication.",
            acts_like=lambda x, n: x * n + 1,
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
    custom=CustomCheck(
        extra_check=lambda exercise, answer: not_recursive(
            exercise, answer, [(40,), (160,), (640,)]
        )
    ),
    mistakes=[
        Mistake(*_DROPPED, acts_like=lambda n: n or 1),
        Mistake(
            "the base case is wrong for 0",
            "The factorial of 0 is 1, by definition.",
            acts_like=lambda n: n and math.factorial(n),
        ),
        *_base_case_mistakes(lambda call: call.args[0] == 0),
        Mistake(
            "adds in place of multiplying",
            "A factorial is a product: 4 × 3 × 2 × 1.",
            when=lambda call: call.value - math.comb(call.args[0] + 1, 2) in (0, 1),
        ),
        Mistake(
            "n is never multiplied in",
            "Every call hands on the base case's 1 unchanged. What should each call add to it?",
            acts_like=lambda n: 1,
        ),
    ],
    hints=[
        "5 × 4 × 3 × 2 × 1 is 5 times the factorial of 4.",
        "The factorial of 0 is 1. That is your base case.",
        "If n is 0, return 1. Otherwise return n times the factorial of n - 1.",
    ],
)
