"""What went wrong in a student's code, in words that the student can act on."""

import inspect
import linecache
import reprlib
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Literal

from labkit.tracing.authorship import blank_lines_above

Kind = Literal["error", "loop", "slow", "recursion", "memory", "input", "exit", "cut short"]
SLOW_TO_STOP: tuple[Kind, ...] = ("loop", "slow", "memory")

_MESSAGES: dict[Kind, str] = {
    "loop": "This loop went on and on, so labkit stopped it. What is meant to make it stop?",
    "slow": "Your code is too slow, so labkit stopped it. Can it do the job in fewer steps?",
    "recursion": "The recursion goes too deep for Python.",
    "memory": "A value keeps growing, so labkit stopped your code before it filled the memory. "
    "What is meant to make it stop?",
    "input": "Your code waits for typed input, but nobody is there to type. "
    "What it needs arrives in its parameters.",
    "exit": "Your code calls exit(), which would stop Python itself. "
    "To leave a function, use return.",
    "cut short": "The recording was cut short here.",
}

_CAUSES: dict[Kind, str] = {
    "slow": "too slow",
    "memory": "a value that grows too large",
    "recursion": "the recursion goes too deep",
    "input": "waits for typed input",
    "exit": "calls exit()",
}


@dataclass(frozen=True)
class Line:
    """A line of the student's code. `text` is empty when the source cannot be found."""

    filename: str
    number: int
    function: str
    text: str

    @classmethod
    def of(cls, code: CodeType, number: int) -> "Line":
        """The line with this number."""
        text = linecache.getline(code.co_filename, number).strip()
        return cls(code.co_filename, number, code.co_name, text)

    @classmethod
    def at(cls, frame: FrameType) -> "Line":
        """The line that a frame is on."""
        return cls.of(frame.f_code, frame.f_lineno or frame.f_code.co_firstlineno)

    def __str__(self) -> str:
        place = f"Line {self.number + blank_lines_above(self.filename)}"
        if not self.function.startswith("<"):
            place += f", in {self.function}"
        return f"{place}:  {self.text}" if self.text else f"{place}."


@dataclass(frozen=True)
class Problem:
    """Why the student's code did not return.

    `message` is plain text, and quotes the line. `cause` is a short name, if there is one.
    """

    kind: Kind
    message: str
    line: Line | None = None
    error: BaseException | None = None
    cause: str = ""


def runaway(
    kind: Kind, line: Line | None, *details: str, headline: str = "", cause: str = ""
) -> Problem:
    """The problem with code that had to be stopped."""
    message = paragraph(headline or _MESSAGES[kind], line, *details)
    return Problem(kind, message, line, cause=cause or _CAUSES.get(kind, ""))


def arguments_of(frame: FrameType) -> list[object]:
    """The values that a frame's parameters have now."""
    names, star, _, values = inspect.getargvalues(frame)
    arguments: list[object] = [values.get(name) for name in names]
    rest = values.get(star) if star else None
    if isinstance(rest, tuple):
        arguments.extend(rest)
    return arguments


def call_text(frame: FrameType) -> str:
    """The call that a frame is running: "power(2, 3)"."""
    arguments = ", ".join(map(brief, arguments_of(frame)))
    return f"{frame.f_code.co_name}({arguments})"


class _Brief(reprlib.Repr):
    def repr_instance(self, x: object, level: int) -> str:
        # The student's own __repr__ could loop, and the default one holds an address that changes.
        if x is None or isinstance(x, float | bool) or type(x).__module__.startswith("labkit."):
            return repr(x)
        return f"<{type(x).__name__}>"

    def repr_int(self, x: int, level: int) -> str:
        return super().repr_int(x, level) if x.bit_length() < 1000 else "<a huge number>"


_BRIEF = _Brief()
_BRIEF.maxlist = _BRIEF.maxtuple = 14
_BRIEF.maxstring = 80
_BRIEF.maxlevel = 2  # A list that holds itself would take for ever to write out.


def brief(value: object) -> str:
    """A short repr that is safe to take of anything the student's code made."""
    return _BRIEF.repr(value)


def paragraph(*parts: object) -> str:
    """The parts that are not empty, each on a line of its own."""
    return "\n".join(str(part) for part in parts if part)
