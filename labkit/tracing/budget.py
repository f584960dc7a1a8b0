"""Decides when a student's code has run too long or grown too large."""

import dis
import sys
from time import perf_counter
from traceback import walk_stack
from types import CodeType, FrameType

from labkit.tracing.authorship import is_library_file
from labkit.tracing.problems import Line, Problem, runaway

STEP_LIMIT = 500_000  # A step is a line of her code, or a call that it makes.
DEPTH_LIMIT = 1500
BYTES_LIMIT = 100_000_000
BITS_LIMIT = 250_000  # Arithmetic on longer numbers is so slow that steps no longer measure it.
SECONDS_LIMIT = 1.5  # Only for steps that are each very slow. Counting ends all other loops first.

_LOOK_EVERY = 0.005
_LONGEST_PAUSE = 0.5  # One long step, such as an import or a laptop's nap, counts as no more.
# Near the end of either budget, her lines are noted, to find which loop it is.
_LAST_STEPS = 20_000
_LAST_SECONDS = 0.2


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
        late = perf_counter() - self.review_at_time
        if late > 0:
            if any(map(_is_too_large, _values_in_reach(frame))):
                return runaway("memory", Line.at(frame))
            self._seconds += min(_LOOK_EVERY + late, _LONGEST_PAUSE)
            if self._seconds > SECONDS_LIMIT - _LAST_SECONDS:
                self.review_at_step = 0
            self.review_at_time = perf_counter() + _LOOK_EVERY
        if self.steps > self.review_at_step:
            self._top_lines[frame] = min(number, self._top_lines.get(frame, number))
            if self.steps > self._limit or self._seconds > SECONDS_LIMIT:
                return self._endless(frame)
        return None

    def _endless(self, frame: FrameType) -> Problem:
        """Points at the top line that the outermost busy loop kept coming back to."""
        busy = [each for each, _ in walk_stack(frame) if each in self._top_lines]
        looping = [each for each in busy if _has_a_loop(each.f_code)]
        frame = looping[-1] if looping else frame
        return runaway("loop" if looping else "slow", Line.of(frame.f_code, self._top_lines[frame]))


def _has_a_loop(code: CodeType) -> bool:
    return any("JUMP_BACKWARD" in op.opname for op in dis.get_instructions(code))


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
