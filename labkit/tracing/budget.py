"""Decides when a student's code has run too long or grown too large."""

import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter
from types import FrameType
from typing import Any

from labkit.tracing.authorship import is_library_file
from labkit.tracing.loops import BusyLines
from labkit.tracing.problems import Line, Problem, runaway

Watcher = Callable[[FrameType, str, Any], None]

STEP_LIMIT = 500_000  # A step is a line of the student's code, or a call that it makes.
DEPTH_LIMIT = 1500
BYTES_LIMIT = 100_000_000
BITS_LIMIT = 250_000  # Arithmetic on longer numbers is so slow that steps no longer measure it.
# These two are only for steps that are each very slow. Counting ends all other loops first.
WORK_LIMIT = 0.8  # Seconds of a quick processor's own time, which other programs do not use up.
WAIT_LIMIT = 120  # Seconds by the clock, for a loop that only waits.

_LOOK_EVERY = 0.002
_LONGEST_PAUSE = 0.5  # One long step, such as an import or a laptop's nap, counts as no more.
# Near the end of a budget, the student's lines are noted, to find which loop it is.
_LAST_STEPS = 20_000
_NEAR_THE_END = 0.9
_COST_OF_GROWTH = 15_000  # In steps.
_COST_OF_A_LIBRARY_CALL = 4

processor_time = getattr(time, "thread_time", time.process_time)


@dataclass
class TrialBudget:
    """Tighter limits for all the guarded calls in a block, and a count of what they have used.

    Nobody reads their problems, so those are not explained.
    """

    steps_each: int
    bytes_each: int
    steps_in_all: int = sys.maxsize
    call_cost: int = 0  # What the work outside the student's code costs, in steps.
    watch: Watcher | None = None
    steps: int = 0
    calls: int = 0
    longest: int = 0  # The most steps in a call that ended by itself.

    @property
    def steps_left(self) -> int:
        """When there are none, every call is stopped at its first line."""
        return max(self.steps_in_all - self.steps, 0)

    def charge(self, budget: "Budget", stopped_by: Problem | None) -> None:
        """Count one call."""
        self.calls += 1
        self.steps += self.call_cost
        if stopped_by and stopped_by.kind == "memory":  # The clock decides when that is noticed.
            self.steps += _COST_OF_GROWTH
            return
        self.steps += budget.steps + _COST_OF_A_LIBRARY_CALL * budget.library_calls
        if stopped_by is None:
            self.longest = max(self.longest, budget.steps)


TRIAL_BUDGET: ContextVar[TrialBudget | None] = ContextVar("trial_budget", default=None)


class Budget:
    """What one call may spend. The guard counts `steps`, and asks `review` when that is due."""

    def __init__(self, limit: int, trial_budget: TrialBudget | None = None) -> None:
        self.steps = self.library_calls = 0
        if trial_budget is None:
            self._limit = limit
            self._bytes_limit = BYTES_LIMIT
            self.review_at_step = limit - min(_LAST_STEPS, limit // 2)
        else:
            self._limit = min(limit, trial_budget.steps_each, trial_budget.steps_left)
            self._bytes_limit = trial_budget.bytes_each
            self.review_at_step = self._limit
        self.review_at_time = perf_counter() + _LOOK_EVERY
        self._worked = self._waited = self._work_limit = 0.0
        self._last_look: float | None = None  # Most calls end before the first.

    @cached_property
    def _busy(self) -> BusyLines:
        return BusyLines()  # Few calls last long enough to need it.

    def excuse(self, seconds: float) -> None:
        """Do not hold this much time against the student's code."""
        self.review_at_time += seconds

    def review(self, frame: FrameType) -> Problem | None:
        """The reason to stop at this frame's line, if there is one."""
        late = perf_counter() - self.review_at_time
        if late > 0:
            if any(map(self._is_too_large, _values_in_reach(frame))):
                return runaway("memory", Line.at(frame))
            self._count_time(min(_LOOK_EVERY + late, _LONGEST_PAUSE))
        if self.steps > self.review_at_step:
            self._busy.note(frame)
            if self.steps > self._limit or self._time_used() > 1:
                return self._busy.problem(frame)
        return None

    def _count_time(self, waited: float) -> None:
        self._waited += waited
        if self._last_look is not None:
            self._worked += min(waited, processor_time() - self._last_look)
        if self._worked > WORK_LIMIT / 2 and not self._work_limit:
            self._work_limit = WORK_LIMIT * _slowness()
        if self._time_used() > _NEAR_THE_END:
            self.review_at_step = 0
        self._last_look = processor_time()
        self.review_at_time = perf_counter() + _LOOK_EVERY

    def _time_used(self) -> float:
        work_limit = self._work_limit or WORK_LIMIT
        return max(self._worked / work_limit, self._waited / WAIT_LIMIT)

    def _is_too_large(self, value: object) -> bool:
        if isinstance(value, int):
            return value.bit_length() > min(BITS_LIMIT, self._bytes_limit // 50)
        size = 0
        if isinstance(value, str | bytes | bytearray | set):
            size = sys.getsizeof(value)
        elif isinstance(value, list | tuple) and value:
            size = len(value) * (8 + sys.getsizeof(value[-1]))
        elif isinstance(value, dict) and value:
            last = next(reversed(value.values()))
            size = len(value) * (64 + sys.getsizeof(last))
        return size > self._bytes_limit


def _slowness() -> float:
    """How many times slower this processor is than one that adds a million numbers in 25 ms."""
    started = processor_time()
    sum(range(2_000_000))
    return max(1, (processor_time() - started) / 0.05)


def _values_in_reach(frame: FrameType) -> list[object]:
    values = list(frame.f_locals.values())
    values += [frame.f_globals.get(name) for name in frame.f_code.co_names]
    caller = frame.f_back
    if caller is not None and not is_library_file(caller.f_code.co_filename):
        values += caller.f_locals.values()
    attributes = getattr(frame.f_locals.get("self"), "__dict__", {})
    values += attributes.values()
    return values
