"""Tells a student's code from library code, and finds it in the notebook."""

import dis
import inspect
import linecache
import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from types import CodeType, FrameType
from typing import Any

_LIBRARY_FOLDERS = tuple(
    os.path.join(os.path.normcase(os.path.realpath(folder)), "")
    for folder in (
        os.path.dirname(os.path.dirname(__file__)),
        sysconfig.get_path("stdlib"),
        os.path.dirname(inspect.__file__),  # In a browser, the standard library is in a zip.
        *site.getsitepackages(),
        site.getusersitepackages(),
    )
    if folder  # A browser has no folder for a user's packages.
)


@cache
def is_library_file(filename: str) -> bool:
    """Whether the file belongs to Python, labkit or an installed package."""
    if filename.startswith("<"):
        return filename.startswith("<frozen ")
    path = os.path.normcase(os.path.realpath(filename))
    return path.startswith(_LIBRARY_FOLDERS) or f"{os.sep}site-packages{os.sep}" in path


def is_library_frame(frame: FrameType) -> bool:
    """Whether the frame runs library code."""
    filename = frame.f_code.co_filename
    if filename == "<string>":  # Such as the methods that a library's dataclass generates.
        if frame.f_globals.get("__name__", "").startswith("namedtuple_"):
            return True
        filename = frame.f_globals.get("__file__") or filename
    return is_library_file(filename)


def is_student_function(value: object) -> bool:
    """Whether it is a function that the student wrote."""
    code = code_of(value)
    return code is not None and not is_library_file(code.co_filename)


def is_student_class(kind: type) -> bool:
    """Whether the student wrote one of the class's methods."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    is_library = kind.__module__ != "__main__" and file is not None and is_library_file(file)
    return not is_library and any(map(is_student_function, methods_of(kind)))


def methods_of(kind: type) -> list[object]:
    """What a class's own body has set, with the function of each property in its place."""
    return [part.fget if isinstance(part, property) else part for part in vars(kind).values()]


def is_student_code(value: object) -> bool:
    """Whether it is a function or a class that the student wrote."""
    if isinstance(value, type):
        return is_student_class(value)
    return is_student_function(value)


def code_of(function: object) -> CodeType | None:
    """The code that was written for a function, beneath any decorators."""
    if not callable(function):
        return None
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code if isinstance(code, CodeType) else None


def global_names(code: CodeType) -> Iterator[str]:
    """The global names that code reads, also inside the functions that it defines."""
    for op in dis.get_instructions(code):
        if op.opname in ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"):
            yield op.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)


def callers_namespace() -> dict[str, Any]:
    """The variables of the notebook or program that called into labkit."""
    frame: FrameType | None = sys._getframe()
    while frame is not None and is_library_frame(frame):
        frame = frame.f_back
    return {} if frame is None else frame.f_globals


def namespace_of(definition: object) -> dict[str, Any]:
    """The variables of the notebook or module in which a function or class was defined."""
    parts = [definition]
    if isinstance(definition, type):
        kinds = [definition, *filter(is_student_class, definition.__mro__[1:])]
        parts = [part for kind in kinds for part in vars(kind).values()]
    for part in parts:
        if callable(part) and hasattr(inspect.unwrap(part), "__globals__"):
            namespace: dict[str, Any] = inspect.unwrap(part).__globals__
            return namespace
    return {}


def blank_lines_above(filename: str) -> int:
    """How many blank lines start a cell. Jupyter drops them before Python counts the lines."""
    shell = running_shell()
    source = "".join(linecache.getlines(filename)).strip()
    if shell is None or not source:
        return 0
    for cell in reversed(shell.history_manager.input_hist_raw):
        if cell.strip() == source:
            space_above: str = cell[: len(cell) - len(cell.lstrip())]
            return space_above.count("\n")
    return 0


def running_shell() -> Any:
    """The IPython shell that runs the notebook, or None. It is not imported just to ask."""
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_ipython() if get_ipython else None
