"""A definition as plain lines, one for each statement, which are easy to edit."""

import ast
import inspect
import linecache
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from labkit.tracing.authorship import code_of

INDENT = "    "


class Row(NamedTuple):
    """One line of a listing. `origin` is the number of the line in her cell that it came from."""

    depth: int
    text: str
    origin: int
    # If she wrote it on several lines: how far along each part starts, and on which line.
    parts: tuple[tuple[int, int], ...] = ()

    def line_changed_by(self, new: "Row") -> int:
        """The line in her cell where this row and an edited one first differ."""
        pairs = enumerate(zip(_bare(self.text), _bare(new.text), strict=False))
        same = next((n for n, (a, b) in pairs if a != b), len(_bare(self.text)))
        return max((line for start, line in self.parts if start <= same), default=self.origin)


def _bare(text: str) -> str:
    return re.sub(r"[() ]", "", text)


Listing = tuple[Row, ...]


def listing_of(statement: ast.stmt) -> Listing:
    """The statement in a standard layout, without comments or docstrings."""
    source = ast.unparse(statement)
    pairs = zip(statements(ast.parse(source)), statements(statement), strict=True)
    origins, docstrings = {}, set()
    for tidy, hers in pairs:
        origins[tidy.lineno] = hers.lineno
        if isinstance(tidy, ast.Expr) and isinstance(tidy.value, ast.Constant):
            is_text = isinstance(tidy.value.value, str)
            docstrings |= set(range(tidy.lineno, last_line(tidy) + 1)) if is_text else set()
    parts = defaultdict(list)
    for new, old in zip(
        _expressions(ast.parse(source).body[0]), _expressions(statement), strict=False
    ):
        if old.lineno > origins.get(new.lineno, old.lineno):
            before = source.split("\n")[new.lineno - 1][: new.col_offset]
            parts[new.lineno].append((len(_bare(before)), old.lineno))
    rows, origin = [], statement.lineno
    for number, line in enumerate(source.split("\n"), 1):
        origin, text = origins.get(number, origin), line.lstrip()
        if text and (number in origins or number not in docstrings):
            depth = (len(line) - len(text)) // len(INDENT)
            text = "pass" if number in docstrings else text
            rows.append(Row(depth, text, origin, tuple(parts[number])))
    return tuple(rows)


def source_of(listing: Listing) -> str:
    """The listing as Python."""
    return "\n".join(INDENT * row.depth + row.text for row in listing)


def statements(tree: ast.AST) -> Iterator[ast.stmt]:
    """Every statement in the tree."""
    return (node for node in ast.walk(tree) if isinstance(node, ast.stmt))


def _expressions(tree: ast.AST) -> Iterator[ast.expr]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.expr))


def last_line(node: ast.stmt) -> int:
    """The number of a statement's last line."""
    return node.end_lineno or node.lineno


def definition_of(value: object) -> tuple[str, ast.stmt] | None:
    """The file and the top-level statement that made a function or class, if they can be found."""
    for code in _codes_in(value):
        for statement in _parsed("".join(linecache.getlines(code.co_filename))):
            top = min(
                node.lineno for node in [statement, *getattr(statement, "decorator_list", [])]
            )
            if top <= code.co_firstlineno <= last_line(statement) and _makes(
                statement, value, code
            ):
                return code.co_filename, statement
    return None


def source_text(value: object) -> str:
    """A function's code in a standard layout, or "" if it cannot be found."""
    definition = definition_of(value)
    return source_of(listing_of(definition[1])) if definition else ""


def is_as_written(value: object) -> bool:
    """False for a function from a module of hers whose file has changed since it was imported."""
    code = code_of(value)
    if (
        code is None
        or getattr(sys.modules.get(value.__module__), "__file__", "") != code.co_filename
    ):
        return True
    source = "".join(linecache.getlines(code.co_filename))
    return bool(_parsed(source)) and code in compile(source, "<file>", "exec").co_consts


def _codes_in(value: object) -> Iterator[CodeType]:
    parts = list(vars(value).values()) if isinstance(value, type) else [value]
    # A decorator's wrapper holds the function that she wrote.
    for cell in (inspect.isfunction(value) and value.__closure__) or ():
        with suppress(ValueError):
            parts.insert(0, cell.cell_contents)
    return filter(None, map(code_of, parts))


def _makes(statement: ast.stmt, value: object, code: CodeType) -> bool:
    match statement:
        case ast.ClassDef(name=name):
            return isinstance(value, type) and name == value.__name__
        case ast.FunctionDef(name=name, decorator_list=decorators):
            return name == code.co_qualname and (code is code_of(value) or bool(decorators))
        case ast.Assign(targets=[ast.Name()], value=ast.Lambda()):
            return code is code_of(value)
    return False


@lru_cache(maxsize=32)
def _parsed(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []
