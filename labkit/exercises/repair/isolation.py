"""Keeps the trials of edited code away from the student's variables and files."""

import ast
import builtins
import io
import logging
import os
import pickle
import re
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NoReturn

from labkit.tracing.authorship import is_library_file, is_student_class, is_student_function
from labkit.tracing.budget import BITS_LIMIT

# Objects from these packages hold nothing but data.
_DATA_PACKAGES = {
    *("builtins", "collections", "copyreg", "datetime", "decimal", "fractions", "pathlib"),
    *("random", "re", "labkit", "numpy", "PIL"),
}
_CHANGES_TO_FILES = (
    *("open", "remove", "unlink", "rename", "replace", "mkdir", "rmdir", "truncate", "chmod"),
    *("chdir", "link", "symlink", "system", "_exit"),
)
_REAL_OPEN = io.open
_NEEDS_SAFEGUARDS = re.compile(r"\*\*|\bdel |(?<!\bself)\.\w+\)*(,.*)? [-+*/%]*= ")


class _Absent:
    """Stands in for what cannot be copied, such as an open file. Using it does nothing."""

    def __getattr__(self, name: str) -> "_Absent":
        return self

    def __call__(self, *args: object, **options: object) -> "_Absent":
        return self

    def __eq__(self, other: object = None) -> NoReturn:
        raise TypeError("A trial cannot depend on this.")

    __bool__ = __eq__


class _DataPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        kind = value if isinstance(value, type | FunctionType) else type(value)
        if kind.__module__.partition(".")[0] not in _DATA_PACKAGES:
            raise pickle.PicklingError
        return NotImplemented


def copy_of(value: Any) -> Any:
    """A variable's value, in a form through which nothing of the student's can be changed."""
    if isinstance(value, ModuleType):
        filename = getattr(value, "__file__", None) or os.__file__
        return value if is_library_file(filename) else _Absent()
    if isinstance(value, type):
        return _Absent() if is_student_class(value) else value
    if isinstance(value, FunctionType):
        if getattr(value, "__wrapped__", None) is _REAL_OPEN:
            return io.open  # IPython gives a notebook its own `open`, which would get past ours.
        return _Absent() if is_student_function(value) else value
    if isinstance(value, MethodType | BuiltinFunctionType):
        if value.__self__ in (sys.modules[os.name], io, sys.modules["_io"]):
            module = os if value.__self__.__name__ == os.name else io
            return getattr(module, value.__name__)
        if isinstance(value.__self__, ModuleType) or value.__module__ == "random":
            return value
    file = io.BytesIO()
    try:
        _DataPickler(file).dump(value)
        return pickle.loads(file.getvalue())
    except Exception:  # There are many ways in which an object can refuse.
        return _Absent()


def reaches_out(line: str) -> bool:
    """Whether a line could change one of the student's modules, or Python's own settings."""
    if imported := re.match(r"(?:from|import) (\w+)", line):
        return isinstance(copy_of(sys.modules.get(imported[1], sys)), _Absent)
    return bool(re.search(r"\bsys\.(?!maxsize|exit|std)|\benviron\b|\bbuiltins\b", line))


@contextmanager
def files_left_alone() -> Iterator[None]:
    """In this block, and on this thread, files can only be read. What is written is dropped."""
    real_open = io.open
    thread = threading.get_ident()

    def open_to_read(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if set(mode) & set("wax+"):
            file = os.devnull
        return real_open(file, mode, *args, **options)

    def refuse(*args: Any, **options: Any) -> NoReturn:
        raise PermissionError

    def swap(owner: object, name: str, stand_in: Callable[..., Any]) -> None:
        real = getattr(owner, name)

        def replacement(*args: Any, **options: Any) -> Any:
            if threading.get_ident() == thread:
                return stand_in(*args, **options)
            return real(*args, **options)

        undo.callback(setattr, owner, name, real)
        setattr(owner, name, replacement)

    with ExitStack() as undo, warnings.catch_warnings(action="ignore"):
        swap(builtins, "open", open_to_read)
        swap(io, "open", open_to_read)
        swap(subprocess.Popen, "__init__", refuse)
        swap(logging.Logger, "handle", lambda *args: None)
        for name in _CHANGES_TO_FILES:
            if hasattr(os, name):
                swap(os, name, refuse)
        yield


def _small_power(base: Any, exponent: Any, *modulus: Any) -> Any:
    """The same as `pow`, but it refuses a result that would take for ever: the guard cannot."""
    if isinstance(base, int) and base.bit_length() * exponent > BITS_LIMIT and not modulus:
        raise OverflowError
    return pow(base, exponent, *modulus)


def _unshared(owner: Any) -> Any:
    """Refuses a library's class or module, so that no trial can set `Button.description`."""
    if isinstance(owner, type | ModuleType | FunctionType) and copy_of(owner) is owner:
        raise TypeError
    return owner


SAFEGUARDS = {
    "pow": _small_power,
    "setattr": lambda owner, name, value: setattr(_unshared(owner), name, value),
    "__power__": _small_power,
    "__unshared__": _unshared,
}


class _Safeguarding(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        power = ast.Name("__power__", ast.Load())
        unshared = ast.Name("__unshared__", ast.Load())
        node = self.generic_visit(node)
        match node:
            case ast.BinOp(left, ast.Pow(), right):
                return ast.copy_location(ast.Call(power, [left, right], []), node)
            case ast.AugAssign(ast.Name(name) as target, ast.Pow(), right):
                call = ast.Call(power, [ast.Name(name, ast.Load()), right], [])
                return ast.copy_location(ast.Assign([target], call), node)
            case ast.Attribute(owner, _, ast.Store() | ast.Del()):
                node.value = ast.copy_location(ast.Call(unshared, [owner], []), owner)
        return node


@lru_cache(maxsize=512)
def safeguarded(line: str) -> str:
    """A line of code, made to use `SAFEGUARDS` if it has a power or sets an attribute."""
    if not _NEEDS_SAFEGUARDS.search(line):
        return line
    if line.endswith(":"):
        # Even an elif can be parsed, between these two lines.
        return _safeguarded_lines(f"if _: pass\n{line} pass")[-2]
    return _safeguarded_lines(line)[-1]


def _safeguarded_lines(source: str) -> list[str]:
    tree = ast.parse(source)
    _Safeguarding().visit(tree)
    return ast.unparse(ast.fix_missing_locations(tree)).split("\n")
