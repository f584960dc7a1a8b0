"""Keeps trials away from the student's data. A trial can run a branch that the student never has.

Names and imports are checked before any trial. What a dot reaches depends on what stands before
it (a string's `replace` is harmless, and a path's is not), so that is checked as it is read.
"""

import ast
import builtins
import io
import pickle
import random
import re
import sys
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from labkit.exercises.copying.harmless import BUILTINS, is_harmless
from labkit.exercises.exercise import Failure
from labkit.tracing.authorship import is_library_file, is_student_code
from labkit.tracing.budget import BITS_LIMIT

_PLAIN_TYPES = {bool, dict, float, int, list, str, tuple}
# These are read too often to be checked, and are harmless on all that a trial can hold.
_PLAIN_ATTRIBUTES = ("append", "pop", "randint", "randrange", "rank", "suit", "value")
_NEEDS_SAFEGUARDS = re.compile(
    rf"\*\*|\.(?!({'|'.join(_PLAIN_ATTRIBUTES)})\b)[^\W\d]|\..*[^=!<>]= |\bdel\b|\bfor [^=]*\..* in"
)


class NotHarmless(Exception):
    """The student's code reaches what is not known to be harmless."""


def unless_refused(failure: Failure | None) -> Failure | None:
    """The failure of a trial. One that was only stopped here says nothing of the student's code."""
    if failure and failure.problem and isinstance(failure.problem.error, NotHarmless):
        raise NotHarmless
    return failure


class _DataPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        kind = value if isinstance(value, type | FunctionType) else type(value)
        if kind.__module__ == "__main__" or not is_harmless(value):
            raise NotHarmless
        return NotImplemented


def copy_of(value: Any) -> Any:
    """A variable's value, in a form through which nothing of the student's can be changed."""
    if is_student_code(value) or not is_harmless(value):
        raise NotHarmless
    if isinstance(value, ModuleType):
        if not is_library_file(getattr(value, "__file__", None) or re.__file__):
            raise NotHarmless  # The student's own, with a library's name.
        return value
    if isinstance(value, type | FunctionType):
        return value
    is_method = isinstance(value, MethodType | BuiltinFunctionType)
    if is_method and _is_library_function(value):
        return value
    file = io.BytesIO()
    try:
        _DataPickler(file).dump(value)
        return pickle.loads(file.getvalue())
    except Exception as error:  # There are many ways in which an object can refuse.
        raise NotHarmless from error


def _is_library_function(method: Any) -> bool:
    """True for `sqrt`, and for `randint`, which is a method of a generator that checks put back."""
    return isinstance(method.__self__, ModuleType) or method is vars(random).get(method.__name__)


def require_harmless(statement: ast.stmt) -> None:
    """Raise NotHarmless if a definition imports what it should not, or looks inside Python."""
    for node in ast.walk(statement):
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    copy_of(sys.modules.get(alias.name, sys))
            case ast.ImportFrom(name, aliases):
                module = copy_of(sys.modules.get(str(name), sys))
                for alias in aliases:
                    copy_of(getattr(module, alias.name, sys))
            case ast.Attribute(attr=name):
                if name.endswith("__") and name not in ("__init__", "__name__"):
                    raise NotHarmless


def _harmless(value: Any) -> Any:
    if type(value) in _PLAIN_TYPES or is_harmless(value):
        return value
    raise NotHarmless


def _unshared(owner: Any) -> Any:
    """Refuses a library's class or module, so that no trial can set `Button.description`."""
    if isinstance(owner, type | FunctionType) and owner.__module__ != "__main__":
        raise NotHarmless
    if isinstance(owner, ModuleType):
        raise NotHarmless
    return owner


def _small_power(base: Any, exponent: Any, *modulus: Any) -> Any:
    """The same as `pow`, but it refuses a result that would take for ever: the guard cannot."""
    if isinstance(base, int) and base.bit_length() * exponent > BITS_LIMIT and not modulus:
        raise OverflowError
    return pow(base, exponent, *modulus)


# An edit can turn a variable called `open` into Python's own, so a trial has None in its place.
REFUSED_BUILTINS = {name for name in vars(builtins) if name not in BUILTINS} - {"__name__"}
SAFEGUARDS = {
    **dict.fromkeys(REFUSED_BUILTINS),
    "pow": _small_power,
    "__power__": _small_power,
    "__harmless__": _harmless,
    "__unshared__": _unshared,
}


class _Safeguarding(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        node = self.generic_visit(node)
        match node:
            case ast.BinOp(left, ast.Pow(), right):
                return _call("__power__", left, right)
            case ast.AugAssign(ast.Name(name) as target, ast.Pow(), right):
                return ast.Assign([target], _call("__power__", ast.Name(name), right), lineno=1)
            case ast.Attribute(owner, _, ast.Store() | ast.Del()):
                node.value = _call("__unshared__", owner)
            case ast.Attribute(_, name) if name not in _PLAIN_ATTRIBUTES:
                return _call("__harmless__", node)
        return node


def _call(function: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function), list(args), [])


@lru_cache(maxsize=512)
def safeguarded(line: str) -> str:
    """A line of code, made to use `SAFEGUARDS` if it has a power or an attribute."""
    if not _NEEDS_SAFEGUARDS.search(line):
        return line
    if line.startswith("@"):
        return "@" + safeguarded(line[1:])
    if line.endswith(":"):
        # Even an elif can be parsed, between these two lines.
        return _safeguarded_lines(f"if _: pass\n{line} pass")[-2]
    return _safeguarded_lines(line)[-1]


def _safeguarded_lines(source: str) -> list[str]:
    return ast.unparse(_Safeguarding().visit(ast.parse(source))).split("\n")
