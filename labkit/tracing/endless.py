"""Says what became of the arguments in a recursion that did not end."""

from collections import Counter
from collections.abc import Sequence
from types import CodeType, FrameType
from typing import NamedTuple

from labkit.tracing.problems import Line, Problem, arguments_of, call_text, runaway

NO_BASE_CASE = "a base case is missing"
NO_CLOSER = "the calls get no closer to a base case"
_FIRST_CALLS = 4


class StackEntry(NamedTuple):
    """A call that is still open. `sizes` has each argument's length, or the whole number itself."""

    f_code: CodeType  # Named as in a frame.
    text: str
    sizes: list[int]

    @classmethod
    def of(cls, frame: FrameType) -> "StackEntry":
        sizes = []
        for argument in arguments_of(frame):
            if isinstance(argument, int):
                sizes.append(argument)
            elif isinstance(argument, list | tuple | str):
                sizes.append(len(argument))
        return cls(frame.f_code, call_text(frame), sizes)


def is_recursive(code: CodeType) -> bool:
    """Whether a function names itself."""
    return code.co_name in (*code.co_names, *code.co_freevars)


def endless_recursion(stack: Sequence[StackEntry | FrameType], line: Line | None) -> Problem:
    """Why these calls, each inside the one before, had to be stopped."""
    [(code, count)] = Counter(call.f_code for call in stack).most_common(1)
    if count < _FIRST_CALLS:
        return runaway("recursion", line)
    calls = [call for call in stack if call.f_code == code]
    start = [_as_entry(call) for call in calls[:_FIRST_CALLS]]
    before = _as_entry(calls[-2])
    last = _as_entry(calls[-1])
    first = " → ".join(call.text for call in start)
    trail = f"It goes {first} → … and is at {last.text} after {count:,} calls."
    changes = list(zip(before.sizes, last.sizes, strict=False))
    headline = cause = ""
    if any(old > new > 0 for old, new in changes):
        advice = "The calls were still getting smaller, so a smaller input may work."
    elif before == last and start[0] == last and (any(last.sizes) or not last.sizes):
        headline = "The recursion never ends."
        cause = NO_CLOSER
        advice = "The same call is made again and again. Each call needs a smaller problem."
    elif before == last and (sum(last.sizes) < sum(start[0].sizes) or set(last.sizes) == {0}):
        headline = "The recursion never ends."
        cause = NO_BASE_CASE
        advice = "The problem can get no smaller, and no base case has stopped the calls."
    elif any(old > new for old, new in changes):
        headline = "The recursion does not reach a base case."
        cause = NO_BASE_CASE
        advice = "The calls go past 0, and no base case stops them."
    else:
        advice = "Is there a base case, and do the calls move toward it?"
    return runaway("recursion", line, trail, advice, headline=headline, cause=cause)


def _as_entry(call: StackEntry | FrameType) -> StackEntry:
    return call if isinstance(call, StackEntry) else StackEntry.of(call)
