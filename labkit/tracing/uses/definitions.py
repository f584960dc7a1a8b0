"""Finds the statement that made one of a student's functions or classes."""

import ast
import inspect
import linecache
import sys
from contextlib import suppress
from functools import lru_cache
from types import CodeType

from labkit.tracing.authorship import code_of, methods_of


def definition_of(value: object) -> tuple[str, ast.stmt] | None:
    """The file and the top-level statement that made a function or class, if they can be found."""
    for code in codes_in(value):
        for statement in _parsed(_text_of_file(code)):
            holds_it = first_line(statement) <= code.co_firstlineno <= last_line(statement)
            if holds_it and _makes(statement, value, code):
                return code.co_filename, statement
    return None


def is_as_written(value: object) -> bool:
    """False for a function from a module whose file has changed since it was imported."""
    code = code_of(value)
    if code is None:
        return True
    module = sys.modules.get(value.__module__)
    if getattr(module, "__file__", "") != code.co_filename:
        return True
    source = _text_of_file(code)
    return bool(_parsed(source)) and code in compile(source, "<file>", "exec").co_consts


def codes_in(value: object) -> list[CodeType]:
    """The code of a function, or of each of a class's own methods."""
    parts = methods_of(value) if isinstance(value, type) else [value]
    if inspect.isfunction(value) and value.__closure__:
        for cell in value.__closure__:  # A decorator's wrapper holds the student's function.
            with suppress(ValueError):
                parts.insert(0, cell.cell_contents)
    codes = [code_of(part) for part in parts]
    return [code for code in codes if code is not None]


def first_line(statement: ast.stmt) -> int:
    """The number of a statement's first line, which may be a decorator's."""
    decorators = getattr(statement, "decorator_list", [])
    return int(decorators[0].lineno) if decorators else statement.lineno


def last_line(statement: ast.stmt) -> int:
    """The number of a statement's last line."""
    return statement.end_lineno or statement.lineno


def _makes(statement: ast.stmt, value: object, code: CodeType) -> bool:
    match statement:
        case ast.ClassDef(name=name):
            return isinstance(value, type) and name == value.__name__
        case ast.FunctionDef(name=name, decorator_list=decorators):
            return name == code.co_qualname and (code is code_of(value) or bool(decorators))
        case ast.Assign(targets=[ast.Name()], value=ast.Lambda()):
            return code is code_of(value)
    return False


def _text_of_file(code: CodeType) -> str:
    return "".join(linecache.getlines(code.co_filename))


@lru_cache(maxsize=32)
def _parsed(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []
