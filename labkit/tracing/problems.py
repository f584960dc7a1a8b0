"""What went wrong in a student's code, in words that she can act on."""

import inspect
import linecache
import reprlib
from dataclasses import FrozenInstanceError, dataclass
from types import CodeType, FrameType
from typing import Literal

Kind = Literal["error", "loop", "slow", "recursion", "memory", "input", "exit", "cut short"]
SLOW_TO_STOP: tuple[Kind, ...] = ("loop", "slow", "memory")

_MESSAGES: dict[Kind, str] = {
    "loop": "This loop never ends, so labkit stopped it. What is meant to make it stop?",
    "slow": "Your code ran on and on, so labkit stopped it. Does it make far too many calls?",
    "recursion": "The recursion does not reach a base case.",
    "memory": "A value keeps growing, so labkit stopped your code before it filled the memory. "
    "Is there a loop that never ends?",
    "input": "Your code calls input() and waits for typing, but nobody is there to type. "
    "What it needs arrives in its parameters.",
    "exit": "Your code calls exit(), which would stop Python itself. "
    "To leave a function, use return.",
    "cut short": "The recording was cut short here.",
}

# The kind of error, words in its message, and what a beginner needs to be told. The first fits.
_EXPLANATIONS: list[tuple[type | tuple[type, ...], str, str]] = [
    (FrozenInstanceError, "", "A card never changes. Move whole cards."),
    (
        UnboundLocalError,
        "",
        "That variable is read before this function has given it a value. "
        "In a class, a value that lasts needs self. in front of its name.",
    ),
    (NameError, "", "Check the spelling, and that you have run the cell that defines it."),
    (IndexError, "", "A list of n things has the places 0 to n - 1."),
    (
        (TypeError, AttributeError),
        "NoneType",
        "Something on that line is None. A function with no return gives None, and so do "
        "append, remove, sort and random.shuffle, which change the list itself.",
    ),
    (TypeError, "must derive from BaseException", "To hand back an answer, write return."),
    (
        TypeError,
        "argument: 'button'",
        "To hand a function to on_click, write its name with no brackets after it.",
    ),
    (TypeError, "takes 0 positional", "Its def needs a parameter. A method's first is self."),
    (TypeError, "Path' and 'str'", "Python does / before +. Join the file's name first."),
    (
        AttributeError,
        "object has no attribute",
        "Check the spelling. In a class of yours, a variable must be set with self. before it is "
        "read, and a method must be written, and indented inside the class.",
    ),
]


@dataclass(frozen=True)
class Line:
    """A line of her code. `text` is empty when the source cannot be found."""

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
        place = f"Line {self.number}"
        if not self.function.startswith("<"):
            place += f", in {self.function}"
        return f"{place}:  {self.text}" if self.text else f"{place}."


@dataclass(frozen=True)
class Problem:
    """Why her code did not return. `message` is plain text, and quotes her line."""

    kind: Kind
    message: str
    line: Line | None = None
    error: BaseException | None = None


def runaway(kind: Kind, line: Line | None, *details: str, headline: str = "") -> Problem:
    """The problem with code that had to be stopped."""
    return Problem(kind, _lines(headline or _MESSAGES[kind], line, *details), line)


def raised(error: BaseException, line: Line | None) -> Problem:
    """The problem with code that raised `error`."""
    if isinstance(error, SystemExit):
        return runaway("exit", line)
    if isinstance(error, RecursionError):
        return runaway("recursion", line)
    if isinstance(error, MemoryError):
        return runaway("memory", line)
    headline = f"Your code raised {type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
    return Problem("error", _lines(headline, line, _explanation(error, line)), line, error)


def call_text(frame: FrameType) -> str:
    """The call that a frame is running: "power(2, 3)"."""
    names, star, _, values = inspect.getargvalues(frame)
    rest = values.get(star or "")
    arguments = [*map(values.get, names), *(rest if isinstance(rest, tuple) else ())]
    return f"{frame.f_code.co_name}({', '.join(map(brief, arguments))})"


class _Brief(reprlib.Repr):
    def repr_instance(self, x: object, level: int) -> str:
        # Her own __repr__ could loop, and the default one holds an address that changes.
        if x is None or isinstance(x, float | bool) or type(x).__module__.startswith("labkit."):
            return repr(x)
        return f"<{type(x).__name__}>"

    def repr_int(self, x: int, level: int) -> str:
        return super().repr_int(x, level) if x.bit_length() < 1000 else "<a huge number>"


_BRIEF = _Brief()
_BRIEF.maxlist = _BRIEF.maxtuple = 14
_BRIEF.maxstring = 80


def brief(value: object) -> str:
    """A short repr that is safe to take of anything her code made."""
    return _BRIEF.repr(value)


def _explanation(error: BaseException, line: Line | None) -> str:
    if isinstance(error, NotImplementedError):
        function = line.function if line else "the function"
        return (
            f"That is the starter's raise line. Write {function} if you have not yet, "
            "delete that line, and run its cell again."
        )
    for kinds, words, explanation in _EXPLANATIONS:
        if isinstance(error, kinds) and words in str(error):
            return explanation
    return ""


def _lines(*parts: object) -> str:
    return "\n".join(str(part) for part in parts if part)
