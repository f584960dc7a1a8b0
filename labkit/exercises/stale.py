"""Notices when the function that Python holds is not the one that the student last wrote."""

import ast
import linecache
import re
import warnings
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from labkit.exercises.lessons import Course
from labkit.tracing.authorship import code_of, global_names, is_student_function
from labkit.tracing.uses.names import names_used

_FIRST_WORDS = re.compile(r"^(\w[\w ]*?) *([(:=].*)?$", re.MULTILINE)
_LONG_NAME = 7  # A shorter one is often a letter away from another word: power, lower.


def stale_warnings(course: Course, name: str, variables: Mapping[str, Any]) -> list[str]:
    """Why the answer of this name, or a helper that it uses, may not be the student's latest."""
    if any(exercise.about for exercise in course.exercises_called(name)):
        return []  # An item that is marked by hand has no cell.
    used = names_used(variables.get(name), variables)
    helpers = [each for each in used if each != name and is_student_function(variables.get(each))]
    found = [_warning(course, each, variables) for each in [name, *helpers]]
    return [warning for warning in found if warning]


def _warning(course: Course, name: str, variables: Mapping[str, Any]) -> str:
    earlier = ", so this is about an earlier one" if name in variables else ""
    cells = variables.get("_ih", [])  # IPython's list of the cells that have been run.
    for cell in reversed(cells):
        statements = _parsed(cell)
        if statements is None:
            if _tries_to_define(name, cell):
                return (
                    f"The cell with your latest {name} has a syntax error{earlier}. "
                    "Mend it, and run it again."
                )
            continue
        defined = {_name_defined_by(statement): statement for statement in statements}
        if name in defined:
            if not _was_left_unchanged(name, variables.get(name), cell, defined[name]):
                return ""
            return (
                f"The cell with your latest {name} stopped at an error{earlier}. "
                "Mend it, and run it again."
            )
        for other, statement in defined.items():
            is_slip = other in variables and _is_misspelling(other, statement, name, variables)
            if is_slip and not course.exercises_called(other):
                return (
                    f"You last defined {other}, not {name}{earlier}. "
                    f"If you meant {name}, mend the name and run that cell again."
                )
    return ""


@lru_cache(maxsize=512)
def _parsed(cell: str) -> list[ast.stmt] | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(cell, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            return ast.parse(cell).body
        except (SyntaxError, ValueError):
            return None


def _name_defined_by(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
            return name
    return ""


def _tries_to_define(name: str, cell: str) -> bool:
    """Whether a line at the margin is, or is nearly, the start of its definition."""
    for words, rest in _FIRST_WORDS.findall(cell):
        if words == name and (rest.endswith(":") or rest.startswith("=")):
            return True
        if any(_slips(words, f"{keyword} {name}") <= 1 for keyword in ("def", "class")):
            return True
    return False


def _was_left_unchanged(name: str, value: object, cell: str, statement: ast.stmt) -> bool:
    """Whether the cell has a def of this name, but the function comes from another cell's."""
    code = code_of(value)
    if not (code and code.co_name == name and isinstance(statement, ast.FunctionDef)):
        return False
    source = "".join(linecache.getlines(code.co_filename)).strip()
    return value.__module__ == "__main__" and source not in ("", cell.strip())


def _is_misspelling(
    other: str, statement: ast.stmt, name: str, variables: Mapping[str, Any]
) -> bool:
    # A name with a number added, such as power2, is meant to be another one.
    if abs(len(other) - len(name)) > 2 or _slips(other, name) > 1 or other[-1].isdigit():
        return False
    if isinstance(statement, ast.Assign):
        return isinstance(variables.get(name), str)
    new, old = code_of(variables[other]), code_of(variables.get(name))
    if new is None or old is None:
        return True
    if other in global_names(old) or (other == f"{name}s" and name in global_names(new)):
        return False  # One is the other's helper.
    return new.co_varnames[:1] == old.co_varnames[:1] or len(name) >= _LONG_NAME


def _slips(typed: str, meant: str) -> int:
    """How many letters are wrong, apart from capitals, spaces and underscores."""
    typed, meant = (re.sub("[ _]", "", text).lower() for text in (typed, meant))
    matching = sum(
        block.size for block in SequenceMatcher(None, typed, meant).get_matching_blocks()
    )
    return max(len(typed), len(meant)) - matching
