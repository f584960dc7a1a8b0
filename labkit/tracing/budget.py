"""Decides when a student's code has run too long or grown too large."""

import sys
from time import perf_counter
from types import FrameType

from labkit.tracing.authorship import is_library_file
from labkit.tracing.problems import Line, Problem, runaway

STEP_LIMIT = 500_000  # A step is a line of her code, or a call that it makes.
DEPTH_LIMIT = 1500
BYTES_LIMIT = 100_000_000
BITS_LIMIT = 250_000  # Arithmetic on longer numbers is so slow that steps no longer measure it.
SECONDS_LIMIT = 1.5  # Only for steps that are each very slow. Counting ends all other loops first.

_LOOK_EVERY = 0.005
_LONGEST_PAUSE = 0.5  # One long step, such as an import or a laptop's nap, counts as no more.
_LAST_STEPS = 20_000


class Budget:
    """What one call may spend. The guard counts `steps`, and asks `review` when that is due."""

    def __init__(self, limit: int) -> None:
        self.steps = 0
        self.review_at_step = limit - min(_LAST_STEPS, limit // 2)
        self.review_at_time = perf_counter() + _LOOK_EVERY
        self._limit = limit
        self._seconds = 0.0
        self._top_lines: dict[FrameType, int] = {}

    def excuse(self, seconds: float) -> None:
        """Do not hold this much time against her code."""
        self.review_at_time += seconds

    def review(self, frame: FrameType) -> Problem | None:
        """The reason to stop at this frame's line, if there is one."""
        number = frame.f_lineno or frame.f_code.co_firstlineno
        if self.steps > self.review_at_step:
            self._top_lines[frame] = min(number, self._top_lines.get(frame, number))
            if self.steps > self._limit:
                return runaway("loop", self._head_of_loop(frame))
        late = perf_counter() - self.review_at_time
        if late > 0:
            self._seconds += min(_LOOK_EVERY + late, _LONGEST_PAUSE)
            if any(map(_is_too_large, _values_in_reach(frame))):
                return runaway("memory", Line.of(frame.f_code, number))
            if self._seconds > SECONDS_LIMIT:
                return runaway("slow", Line.of(frame.f_code, number))
            self.review_at_time = perf_counter() + _LOOK_EVERY
        return None

    def _head_of_loop(self, frame: FrameType) -> Line:
        """The top line that the outermost busy function kept coming back to."""
        caller = frame.f_back
        while caller is not None:
            if caller in self._top_lines:
                frame = caller
            caller = caller.f_back
        return Line.of(frame.f_code, self._top_lines[frame])


def _values_in_reach(frame: FrameType) -> list[object]:
    values = list(frame.f_locals.values())
    values += [frame.f_globals.get(name) for name in frame.f_code.co_names]
    caller = frame.f_back
    if caller is not None and not is_library_file(caller.f_code.co_filename):
        values += caller.f_locals.values()
    return [*values, *getattr(frame.f_locals.get("self"), "__dict__", {}).values()]


def _is_too_large(value: object) -> bool:
    if isinstance(value, int):
        return value.bit_length() > BITS_LIMIT
    if isinstance(value, list | tuple) and value:
        return len(value) * (8 + sys.getsizeof(value[-1])) > BYTES_LIMIT
    if isinstance(value, dict) and value:
        return len(value) * (64 + sys.getsizeof(next(reversed(value.values())))) > BYTES_LIMIT
    return isinstance(value, str | bytes | bytearray | set) and sys.getsizeof(value) > BYTES_LIMIT
