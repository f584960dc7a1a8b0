"""What can be learnt about the student's function by reading it, before it runs."""

import ast
import dis
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

Location = tuple[str, int]  # A file, and a line's number in it.


@dataclass(frozen=True)
class SourceAnalysis:
    """`lines` is empty, and `pointers` is None, when the source cannot be found."""

    lines: dict[Location, str]
    pointers: dict[str, str] | None  # For each index variable, the list that it points into.
    for_lines: set[int]
    stores: set[int]  # The lines like `cards[i] = ...`.


def analyse(code: CodeType) -> SourceAnalysis:
    """What the source of one function tells."""
    loops = _lines_with(code, "FOR_ITER")
    stores = _lines_with(code, "STORE_SUBSCR")
    try:
        texts, first = inspect.getsourcelines(code)
    except (OSError, SyntaxError):
        return SourceAnalysis({}, None, loops, stores)
    lines = {(code.co_filename, number): text.rstrip() for number, text in enumerate(texts, first)}
    try:
        # Beneath an `if`, a function may be indented. The padding keeps its line numbers.
        opening = "if True:" if texts[0][0].isspace() else ""
        tree = ast.parse(opening + "\n" * (first - 1) + "".join(texts))
    except SyntaxError:  # A lambda in the middle of something longer.
        return SourceAnalysis(lines, None, loops, stores)
    for number in _docstring_lines(tree):
        lines.pop((code.co_filename, number), None)
    return SourceAnalysis(lines, _pointers(tree), loops, stores)


def _lines_with(code: CodeType, operation: str) -> set[int]:
    found = (op.positions for op in dis.get_instructions(code) if op.opname == operation)
    return {position.lineno for position in found if position and position.lineno}


def _docstring_lines(tree: ast.AST) -> Iterator[int]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            docstring = node.body[0]
            yield from range(docstring.lineno, (docstring.end_lineno or 0) + 1)


def _pointers(tree: ast.AST) -> dict[str, str]:
    pointers: dict[str, str] = {}

    def point(row: str, *expressions: ast.expr) -> None:
        for expression in expressions:
            for part in ast.walk(expression):
                if isinstance(part, ast.Name):
                    pointers.setdefault(part.id, row)

    nodes = list(ast.walk(tree))
    for node in nodes:
        match node:
            case ast.Subscript(ast.Name(row), index):
                point(row, index)
            case ast.Call(ast.Attribute(ast.Name(row), "pop" | "insert"), [index, *_]):
                point(row, index)
    for node in nodes:
        match node:
            case ast.Call(ast.Name(), [ast.Name(row), *others]):  # swap(cards, i, j)
                point(row, *others)
            case ast.For(ast.Tuple([index, _]), ast.Call(ast.Name("enumerate"), [ast.Name(row)])):
                point(row, index)
    for node in nodes:
        match node:  # What bounds an index is an index too: `end` in `for i in range(end)`.
            case ast.For(ast.Name(name), bound) | ast.Assign([ast.Name(name)], bound):
                if name in pointers:
                    point(pointers[name], bound)
    return pointers
