"""Says what became of the arguments in a recursion that did not end."""

import inspect
from collections import Counter
from types import CodeType, FrameType
from typing import NamedTuple

from labkit.tracing.problems import Line, brief

VALUES_SHOWN = 6


class Argument(NamedTuple):
    """How an argument looked when the call opened. `size` is its length, or a whole number."""

    text: str
    size: int | None


class Opening(NamedTuple):
    """A call that is still open, and its arguments by name."""

    code: CodeType
    arguments: dict[str, Argument]

    @classmethod
    def of(cls, frame: FrameType) -> "Opening":
        names, _, _, values = inspect.getargvalues(frame)
        return cls(frame.f_code, {n: Argument(brief(values[n]), _size(values[n])) for n in names})


def _size(value: object) -> int | None:
    if isinstance(value, list | tuple | str):
        return len(value)
    return value if isinstance(value, int) else None


def explain(stack: list[Opening], line: Line | None) -> str:
    """Why these calls, each inside the one before, had to be stopped."""
    [(code, _)] = Counter(call.code for call in stack).most_common(1)
    calls = [call.arguments for call in stack if call.code == code]
    histories = {name: [call[name] for call in calls] for name in calls[0]}
    changing = {name: past for name, past in histories.items() if len(set(past)) > 1}
    if any(map(_is_still_shrinking, changing.values())):
        headline = "The recursion goes too deep for Python."
        advice = "The calls were still getting smaller. Try a smaller input."
    elif all(past[-1] == past[-2] for past in changing.values()):
        headline = "The recursion never ends."
        advice = (
            "The same call is made again and again, so it gets no nearer to a base case. "
            "Each call needs a smaller problem, and the smallest needs an answer of its own."
        )
    else:
        headline = "The recursion does not reach a base case."
        advice = "Is the base case missing, or do the calls step past it or away from it?"
    trends = [_trend(name, past) for name, past in changing.items()]
    return "\n".join(str(part) for part in (headline, line, *trends, advice) if part)


def _is_still_shrinking(past: list[Argument]) -> bool:
    before, last = past[-2].size, past[-1].size
    return before is not None and last is not None and before > last > 0


def _trend(name: str, past: list[Argument]) -> str:
    first = " → ".join(argument.text for argument in past[:VALUES_SHOWN])
    return f"{name} goes {first} → … and is {past[-1].text} after {len(past):,} calls."
