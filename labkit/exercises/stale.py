"""Notices when the function that Python holds is not the one that the student last wrote."""

import ast
import linecache
from collections.abc import Mapping
from typing import Any

from labkit.exercises.lessons import Course
from labkit.tracing.authorship import code_of, global_names, is_student_class, is_student_function
from labkit.tracing.uses.cell_text import (
    LONG_NAME,
    definitions_in,
    parsed,
    pushes_aside,
    slips,
    tries_to_define,
)
from labkit.tracing.uses.cells import CellRun, cells_run
from labkit.tracing.uses.names import names_used


def stale_warnings(course: Course, name: str, variables: Mapping[str, Any]) -> list[str]:
    """Why the answer of this name, or what it uses, may not be the student's latest."""
    if any(exercise.about for exercise in course.exercises_called(name)):
        return []  # An item that is marked by hand has no cell.
    cells = cells_run(variables)
    found = []
    for each in _names_behind(name, cells, variables):
        if _has_syntax_error(each, cells):
            found.append(_mend_it(each, "has a syntax error", variables))
        elif each == name or is_student_function(variables.get(each)):
            found.append(_warning(course, each, cells, variables) or _defined_twice(each, cells))
    found.append(_built_on_an_earlier_class(name, variables))
    return [warning for warning in found if warning]


def _built_on_an_earlier_class(name: str, variables: Mapping[str, Any]) -> str:
    for base in filter(is_student_class, getattr(variables.get(name), "__bases__", ())):
        if base.__name__ != name and variables.get(base.__name__, base) is not base:
            return (
                f"{name} is still built on an earlier {base.__name__}. "
                f"Run the cell that defines {name} again."
            )
    return ""


def lost_to_syntax_errors(name: str, variables: Mapping[str, Any]) -> list[str]:
    """Which of an answer and the names that it uses a new run from the top would not define."""
    cells = cells_run(variables)
    lost = []
    for each in _names_behind(name, cells, variables):
        has_another_cell = any(
            cell.is_in_notebook and each in definitions_in(cell.source) for cell in cells
        )
        if _has_syntax_error(each, cells) and not has_another_cell:
            lost.append(each)
    return lost


def _names_behind(name: str, cells: list[CellRun], variables: Mapping[str, Any]) -> list[str]:
    """The name, and the student's own helpers and constants that it uses."""
    own: set[str] = set()
    for cell in cells:
        own.update(definitions_in(cell.source))
    used = names_used(variables.get(name), variables)
    return [name] + [each for each in used if each != name and each in own]


def _mend_it(name: str, trouble: str, variables: Mapping[str, Any]) -> str:
    earlier = _about_earlier(name, variables)
    return f"The cell with your latest {name} {trouble}{earlier}. Mend it, and run it again."


def _about_earlier(name: str, variables: Mapping[str, Any]) -> str:
    return ", so this is about an earlier one" if name in variables else ""


def _has_syntax_error(name: str, cells: list[CellRun]) -> bool:
    """Whether Python could not read the latest cell that defines the name."""
    for cell in reversed(cells):
        if cell.is_replaced:
            continue
        if name in definitions_in(cell.source):
            return False
        if parsed(cell.source) is None and tries_to_define(name, cell.source):
            return True
    return False


def _warning(course: Course, name: str, cells: list[CellRun], variables: Mapping[str, Any]) -> str:
    for cell in reversed(cells):
        defined = definitions_in(cell.source)
        if cell.is_replaced:
            if name in defined:
                return ""
            continue
        if name in defined:
            if _was_left_unchanged(name, variables.get(name), cell.source, defined[name]):
                return _mend_it(name, "stopped at an error", variables)
            return ""
        for other, statement in defined.items():
            is_slip = other in variables and _is_misspelling(other, statement, name, variables)
            if is_slip and not course.exercises_called(other):
                return (
                    f"You last defined {other}, not {name}{_about_earlier(name, variables)}. "
                    f"If you meant {name}, mend the name and run that cell again."
                )
    return ""


def _defined_twice(name: str, cells: list[CellRun]) -> str:
    """The warning when one cell's def of this name has been pushed aside by another cell's."""
    definers = [cell for cell in cells if name in definitions_in(cell.source)]
    if not definers or not definers[-1].cell_id:
        return ""
    *others, last = definers
    later = definitions_in(last.source)[name]
    for cell in others:
        if cell.is_in_notebook and pushes_aside(later, definitions_in(cell.source)[name]):
            if last.is_replaced:
                return (
                    f"Python still has the {name} from a cell that has since been changed or "
                    f"deleted. Run the cell that defines {name} now."
                )
            return (
                f"Two cells define {name}, and Python keeps only the one that ran last. "
                "Delete one of the two, or give it another name. Then run the cells again."
            )
    return ""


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
    if abs(len(other) - len(name)) > 2 or slips(other, name) > 1 or other[-1].isdigit():
        return False
    if isinstance(statement, ast.Assign):
        return isinstance(variables.get(name), str)
    new, old = code_of(variables[other]), code_of(variables.get(name))
    if new is None or old is None:
        return True
    if other in global_names(old) or (other == f"{name}s" and name in global_names(new)):
        return False  # One is the other's helper.
    return new.co_varnames[:1] == old.co_varnames[:1] or len(name) >= LONG_NAME
