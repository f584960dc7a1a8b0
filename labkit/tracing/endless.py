"""Says what became of the arguments in a recursion that did not end."""

import inspect
from collections import Counter
from collections.abc import Sequence
from types import CodeType, FrameType
from typing import NamedTuple

from labkit.tracing.problems import Line, Problem, call_text, runaway

_FIRST_CALLS = 4


class StackEntry(NamedTuple):
    """A call that is still open. `sizes` has each argument's length, or the whole number itself."""

    f_code: CodeType  # Named as in a frame.
    text: str
    sizes: list[int]

    @classmethod
    def of(cls, frame: FrameType) -> "StackEntry":
        names, _, _, values = inspect.getargvalues(frame)
        return cls(frame.f_code, call_text(frame), [_size(values.get(name)) for name in names])


def _size(value: object) -> int:
    if isinstance(value, list | tuple | str):
        return len(value)
    return value if isinstance(value, int) else 0


def endless_recursion(stack: Sequence[StackEntry | FrameType], line: Line | None) -> Problem:
    """Why these calls, each inside the one before, had to be stopped."""
    [(code, count)] = Counter(call.f_code for call in stack).most_common(1)
    if count < _FIRST_CALLS:
        return runaway("recursion", line)
    calls = [call for call in stack if call.f_code == code]
    ends = calls[:_FIRST_CALLS] + calls[-2:]
    *start, before, last = [c if isinstance(c, StackEntry) else StackEntry.of(c) for c in ends]
    first = " → ".join(call.text for call in start)
    trail = f"It goes {first} → … and is at {last.text} after {count:,} calls."
    if any(old > new > 0 for old, new in zip(before.sizes, last.sizes, strict=True)):
        headline = "The recursion goes too deep for Python."
        advice = "The calls were still getting smaller. Try a smaller input."
    elif before == last:
        headline = "The recursion never ends."
        advice = (
            "The same call is made again and again, so it gets no nearer to a base case. "
            "Each call needs a smaller problem, and the smallest needs an answer of its own."
        )
    else:
        headline = ""
        advice = "Is the base case missing, or do the calls step past it or away from it?"
    return runaway("recursion", line, trail, advice, headline=headline)
