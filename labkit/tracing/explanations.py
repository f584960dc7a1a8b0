"""Explains an error in a student's code, from the variables that it had when it went wrong."""

import builtins
import re
import sys
from types import CodeType, FrameType, ModuleType

from labkit.text import near_miss
from labkit.tracing.authorship import is_student_class
from labkit.tracing.endless import NO_BASE_CASE, is_recursive
from labkit.tracing.plain_errors import in_plain_words, values_involved
from labkit.tracing.problems import (
    Line,
    Problem,
    arguments_of,
    brief,
    call_text,
    paragraph,
    runaway,
)
from labkit.tracing.recorder import is_nameless

NAME_TAKEN = "a name is taken over"
STARTER_LEFT = "a starter's raise line is still there"

_IMPORTED_AS = {"widgets": "ipywidgets", "Image": "PIL.Image"}

Place = tuple[FrameType, int]  # A frame of the student's code, and the line that it was on.

_MOST_CALLERS = 2


def raised(error: BaseException, places: list[Place], explain: bool = True) -> Problem:
    """The problem with code that raised `error`. `places` go from the outermost call inward."""
    line = None
    if places:
        frame, number = places[-1]
        line = Line.of(frame.f_code, number)
    if isinstance(error, SystemExit):
        return runaway("exit", line)
    if isinstance(error, RecursionError):
        return runaway("recursion", line)
    if isinstance(error, MemoryError):
        return runaway("memory", line)
    cause = explanation = ""
    if line is not None and explain:
        if isinstance(error, NotImplementedError):
            cause, explanation = STARTER_LEFT, _starter_left(frame)
        elif explanation := _name_taken(error, frame, line.text):
            cause = NAME_TAKEN
        elif smallest := _at_smallest_problem(error, places):
            frame, number = smallest
            cause, line = NO_BASE_CASE, Line.of(frame.f_code, number)
            explanation = f"That is in the call {call_text(frame)}, which no base case answers."
        else:
            explanation = _unknown_name(error, frame, line.text) or _general(
                error, frame, line.text
            )
        if not cause:
            explanation = paragraph(explanation, _calling_line(places))
    kind = next(kind for kind in type(error).__mro__ if not kind.__module__.startswith("labkit."))
    headline = f"Your code raised {kind.__name__}: {str(error)[:300]}".removesuffix(": ")
    return Problem("error", paragraph(headline, line, explanation), line, error, cause)


def _calling_line(places: list[Place]) -> str:
    """Where the function that failed was called by another, whose fault it may be."""
    named = [(frame.f_code, number) for frame, number in places if not is_nameless(frame.f_code)]
    callers: dict[CodeType, Line] = {}
    for code, number in reversed(named):
        if code is not named[-1][0]:
            callers.setdefault(code, Line.of(code, number))
    if not callers:
        return ""
    return paragraph("It was called from:", *list(callers.values())[:_MOST_CALLERS])


def taken_over(name: str, value: object) -> str:
    """What to say when the notebook has given one of Python's own names to something else."""
    cure = f"run del {name}" if hasattr(builtins, name) else f"import {name} again"
    return (
        f"A cell that you ran gave the name {name} to {brief(value)}, which hides the {name} that "
        f"your code needs. Choose another name in that cell, and then {cure}."
    )


def _starter_left(frame: FrameType) -> str:
    name = frame.f_code.co_qualname.rpartition("<locals>.")[2]
    return (
        f"That is the starter's raise line. Write {name} if you have not yet, "
        "delete that line, and run its cell again."
    )


def _name_taken(error: BaseException, frame: FrameType, text: str) -> str:
    """How the line came to use a variable where it means a function or a module."""
    code = frame.f_code
    for name, part in re.findall(r"(?<![\w.])(\w+)(?:\(|\.(\w+))", text):
        is_local = name in code.co_varnames + code.co_cellvars + code.co_freevars
        variables = frame.f_locals if is_local else frame.f_globals
        value = variables.get(name)
        if isinstance(error, UnboundLocalError):
            fails = _name_in(error) == name
        elif part:
            fails = isinstance(error, AttributeError) and error.obj is value
        else:
            fails = str(error) == f"'{type(value).__name__}' object is not callable"
        if not fails or isinstance(value, ModuleType):
            continue
        outer = frame.f_globals.get(name, getattr(builtins, name, None))
        if part:
            hides_outer, hides_pythons = isinstance(outer, ModuleType), _module_has(name, part)
        else:
            hides_outer, hides_pythons = callable(outer), hasattr(builtins, name)
        if is_local and hides_outer:
            return (
                f"{code.co_name} has a variable called {name}, which hides the {name} that this "
                "line needs. Give the variable another name."
            )
        if not is_local and hides_pythons:
            return taken_over(name, value)
    return ""


def _module_has(name: str, part: str) -> bool:
    return hasattr(sys.modules.get(_IMPORTED_AS.get(name, name)), part)


def _at_smallest_problem(error: BaseException, places: list[Place]) -> Place | None:
    """The recursive call that looked for more than its empty or one-item argument holds."""
    if not isinstance(error, IndexError | ValueError):
        return None
    recursive = [place for place in places if is_recursive(place[0].f_code)]
    if not recursive:
        return None
    # The outermost function, since a helper that is handed an empty list is not to blame.
    code = recursive[0][0].f_code
    frame, number = [place for place in recursive if place[0].f_code is code][-1]
    sequences = [each for each in arguments_of(frame) if isinstance(each, list | tuple | str)]
    if not sequences:
        return None
    given = sequences[0]
    is_empty = not given or (isinstance(given, str) and given.isspace())
    is_missed = re.search("(?<!assignment )index out of|empty|not enough", str(error))
    text = Line.of(code, number).text
    is_base_case = text.startswith("return") and code.co_name not in text
    needs_two = "[1]" in text and not is_base_case
    if is_missed and (is_empty or (len(given) == 1 and needs_two)):
        return frame, number
    return None


def _unknown_name(error: BaseException, frame: FrameType, text: str) -> str:
    if isinstance(error, NameError):
        name = _name_in(error)
        for owner, value in frame.f_locals.items():
            if name in getattr(value, "__dict__", ()) or (owner == "self" and hasattr(value, name)):
                return f"{owner} has a {name}, but {name} on its own is another variable."
        if isinstance(error, UnboundLocalError):
            return f"{name} is read before {frame.f_code.co_name} has given it a value."
        # A built-in is as often a letter away by chance: "ow" is more likely "low" than "pow".
        question = _similar_name(name, [*frame.f_code.co_varnames, *frame.f_locals])
        question = question or _similar_name(name, [*frame.f_globals, *vars(builtins)])
        return f"No variable or function is called {name}.{question}"
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        if question := _similar_name(error.name, dir(error.obj)):
            return question.strip()
        if is_student_class(type(error.obj)):
            return f"Nothing has set self.{error.name} yet, and the class has no such method."
    return ""


def _name_in(error: NameError) -> str:
    quoted = re.search(r"'(\w+)'", str(error))  # An UnboundLocalError has no `name`.
    return quoted[1] if quoted else ""


def _similar_name(name: str, known: list[str]) -> str:
    public = [each for each in known if not each.startswith("_")]
    return near_miss(name, public, strict=True)


def _general(error: BaseException, frame: FrameType, text: str) -> str:
    if isinstance(error, TypeError) and "missing 1" in str(error) and "on_click(" in text:
        return "To hand a function to on_click, write its name with no brackets after it."
    return f"{in_plain_words(error)} {values_involved(error, frame)}".strip()
