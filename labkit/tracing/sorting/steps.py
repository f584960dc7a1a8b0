"""The steps of a recording, and what can be worked out from a list of them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from labkit.tracing.sorting.edits import MAIN, Edit
from labkit.tracing.sorting.scene import Variable
from labkit.tracing.source import Location

_LONGEST_LAP = 500
_LAPS_SHOWN = 2


class Step(NamedTuple):
    """One thing that the student's code did. It holds only what changed, and the counts so far."""

    text: str
    line: Location | None
    edits: list[Edit]
    variables: dict[str, Variable | None]  # None for one that has gone.
    compared: tuple[int, ...]
    comparisons: int
    swaps: int


def replay(size: int, steps: Iterable[Step]) -> list[int]:
    """Where these steps leave a deal of `size` cards, each known by its place in the deal."""
    rows = defaultdict(list, {MAIN: list(range(size))})
    for step in steps:
        for row, start, stop, cards in step.edits:
            rows[row][start:stop] = cards
    return rows[MAIN]


def without_repeats(steps: list[Step]) -> list[Step]:
    """The steps of an endless loop, up to where it has twice gone round in the same way."""
    doings = [(step.line, step.edits, step.compared) for step in steps]
    for lap in range(1, min(_LONGEST_LAP, len(steps) // 4)):
        start = len(steps) - lap
        while start > 0 and doings[start - 1] == doings[start - 1 + lap]:
            start -= 1
        if start < len(steps) // 2:
            return steps[: start + _LAPS_SHOWN * lap]
    return steps
