"""Follows the calls in the student's code. Each view of a run has a subclass of its own."""

import dis
import inspect
from contextvars import ContextVar
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from labkit.tracing.problems import Problem


@dataclass(eq=False)
class OpenCall:
    """A call that has not yet ended. `number` counts the calls before it."""

    frame: FrameType
    number: int
    line: int  # The one that it is on.

    @property
    def has_returned(self) -> bool:
        """Python reports a return of None even when an error ends the call."""
        operation = self.frame.f_code.co_code[self.frame.f_lasti]
        return dis.opname[operation].startswith("RETURN")


class Recorder:
    """Hand `see` to a guard as its watcher, or set `RECORDER` to hear from every guard."""

    def __init__(self) -> None:
        self.open_calls: list[OpenCall] = []
        self.call_count = 0

    def see(self, frame: FrameType, event: str, arg: Any) -> None:
        """Take in one event, as `sys.settrace` tells it."""
        if event == "call":
            if self.follows(frame):
                call = OpenCall(frame, self.call_count, frame.f_lineno)
                self.call_count += 1
                self.open_calls.append(call)
                self.call_opens(call)
            return
        if not self.open_calls or self.open_calls[-1].frame is not frame:
            return
        call = self.open_calls[-1]
        if event == "line":
            self.line_starts(call, frame.f_lineno)
            call.line = frame.f_lineno
        elif event == "exception":
            call.line = frame.f_lineno
            self.error_arises(call, arg[1])
        elif event == "return":
            self.call_ends(call, arg)
            self.open_calls.pop()

    def follows(self, frame: FrameType) -> bool:
        """Whether this counts as a call. To the student, a sort key is just part of a line."""
        return not (self.open_calls and is_nameless(frame.f_code))

    def run_begins(self, function: object) -> None:
        """A guard is about to call this function."""
        self.open_calls.clear()  # Code that was stopped leaves its calls open.

    def call_opens(self, call: OpenCall) -> None:
        """This call has its arguments, and no line of it has run."""

    def line_starts(self, call: OpenCall, number: int) -> None:
        """The line with this number is about to run. `call.line` is still the one before."""

    def error_arises(self, call: OpenCall, error: BaseException) -> None:
        """An error has reached this call, which may yet catch it."""

    def call_ends(self, call: OpenCall, value: Any) -> None:
        """This call is about to leave `open_calls`."""

    def text_printed(self, text: str) -> None:
        """The student's code has printed this."""

    def run_ends(self, problem: Problem | None) -> None:
        """The guard has control again."""


RECORDER: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


def is_nameless(code: CodeType) -> bool:
    """Whether it is a lambda or a comprehension."""
    return code.co_name.startswith("<")


def is_generator(code: CodeType) -> bool:
    """Whether Python runs each of its turns as a call."""
    return bool(code.co_flags & inspect.CO_GENERATOR)
