"""Notices when the function that Python holds is not the one that she last wrote."""

import ast
import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from labkit.exercises.catalog import CATALOG
from labkit.tracing.authorship import code_of, global_names, is_student_function

_DEFINED = re.compile(r"^\W*(?i:def|class)\s+(\w+)|^(\w+)\s*=\s*['\"]", re.MULTILINE)
_NEAR_MISS = 0.8


def stale_warnings(name: str, variables: Mapping[str, Any]) -> list[str]:
    """Why the answer of this name, or a helper that it calls, may not be her latest."""
    code = code_of(variables.get(name))
    used = dict.fromkeys(global_names(code) if code else ())
    helpers = [each for each in used if each != name and is_student_function(variables.get(each))]
    warnings = (_warning(each, variables, used) for each in [name, *helpers])
    return [warning for warning in warnings if warning]


def _warning(name: str, variables: Mapping[str, Any], used: Mapping[str, None]) -> str:
    for cell in reversed(variables.get("_ih", [])):  # IPython's list of the cells that she has run.
        defined = ["".join(groups) for groups in _DEFINED.findall(cell)]
        if name in defined:
            if _compiles(cell):
                return ""
            earlier = ", so this is about an earlier one" if name in variables else ""
            return (
                f"Your latest {name} has a syntax error{earlier}. Mend its cell, and run it again."
            )
        for other in defined:
            if other in variables and other not in used and _is_misspelling(other, name, variables):
                earlier = f", so this is about an earlier {name}" if name in variables else ""
                return (
                    f"You last defined {other}, not {name}{earlier}. "
                    f"If you meant {name}, mend the name and run that cell again."
                )
    return ""


def _is_misspelling(other: str, name: str, variables: Mapping[str, Any]) -> bool:
    # A name with a word added, such as test_power or power_2, is meant to be another one.
    if CATALOG.exercises_called(other) or re.search(rf"_{name}$|^{name}_?(\d|_)", other):
        return False
    new, old = code_of(variables[other]), code_of(variables.get(name))
    if new and old and new.co_argcount != old.co_argcount:
        return False
    return SequenceMatcher(None, other.lower(), name.lower()).ratio() >= _NEAR_MISS


def _compiles(cell: str) -> bool:
    try:
        compile(cell, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError):
        return False
    return True
