"""The student's source, as lines to show and as statements."""

import ast
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

from labkit.tracing.authorship import blank_lines_above

Location = tuple[str, int]  # A file, and a line's number in it.
Definition = ast.FunctionDef | ast.Lambda


def statement_at(code: CodeType, number: int) -> ast.stmt | None:
    """The statement that starts on this line or runs over it. A loop has only its heading."""
    return _statements_by_line(_text_of(code)).get(number)


def heading_of(statement: ast.stmt) -> range:
    """The numbers of a statement's lines, without those of the block beneath it."""
    last = statement.end_lineno or statement.lineno
    for part in ast.iter_child_nodes(statement):
        if isinstance(part, ast.stmt | ast.ExceptHandler):
            last = min(last, part.lineno - 1)
    return range(statement.lineno, max(last, statement.lineno) + 1)


def nodes_of(statement: ast.stmt) -> Iterator[ast.AST]:
    """Every node of a statement, without those of the block beneath it."""
    yield statement
    for part in ast.iter_child_nodes(statement):
        if not isinstance(part, ast.stmt | ast.ExceptHandler | ast.match_case):
            yield from ast.walk(part)


def expression_at(code: CodeType, offset: int) -> ast.expr | None:
    """The expression that the operation at this offset works out."""
    position = list(code.co_positions())[offset // 2]
    for node in _nodes(_text_of(code)):
        if not isinstance(node, ast.expr):
            continue
        if position == (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset):
            return node
    return None


def tree_of(code: CodeType) -> Definition | None:
    """The definition of a function, if its source can be found."""
    return _definitions(_text_of(code)).get((code.co_firstlineno, code.co_name))


def is_a_cell(code: CodeType) -> bool:
    """Whether it is the code at the left margin, outside any function."""
    return code.co_name == "<module>"


def lines_of(code: CodeType) -> dict[Location, str]:
    """A function's lines, without its docstring, or all of a cell's."""
    if is_a_cell(code):
        lines = enumerate(linecache.getlines(code.co_filename), start=1)
        return {(code.co_filename, number): line.rstrip() for number, line in lines}
    tree = tree_of(code)
    if tree is None:
        return {}
    numbers = set(range(code.co_firstlineno, (tree.end_lineno or tree.lineno) + 1))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            numbers -= set(heading_of(node.body[0])) - {node.lineno}
    file = code.co_filename
    return {(file, number): linecache.getline(file, number).rstrip() for number in sorted(numbers)}


def number_in_cell(location: Location) -> int:
    """The number that the student sees beside a line."""
    file, number = location
    return number + blank_lines_above(file)


def in_reading_order(locations: list[Location]) -> list[Location]:
    """File by file, as they are first met, and from top to bottom in each."""
    files = list(dict.fromkeys(file for file, _ in locations))
    return sorted(locations, key=lambda location: (files.index(location[0]), location[1]))


def _text_of(code: CodeType) -> str:
    return "".join(linecache.getlines(code.co_filename))


@lru_cache(maxsize=32)
def _nodes(text: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):
        return []


@lru_cache(maxsize=32)
def _statements_by_line(text: str) -> dict[int, ast.stmt]:
    statements: dict[int, ast.stmt] = {}
    for node in _nodes(text):  # The outer of two statements on one line comes first.
        if isinstance(node, ast.stmt):
            for number in heading_of(node):
                statements.setdefault(number, node)
    return statements


@lru_cache(maxsize=32)
def _definitions(text: str) -> dict[tuple[int, str], Definition]:
    definitions: dict[tuple[int, str], Definition] = {}
    for node in _nodes(text):
        if isinstance(node, ast.Lambda):
            definitions[node.lineno, "<lambda>"] = node
        elif isinstance(node, ast.FunctionDef):
            first = node.decorator_list[0] if node.decorator_list else node
            definitions[first.lineno, node.name] = node
    return definitions
