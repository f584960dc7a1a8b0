"""What can be learnt about the student's function by reading it, before it runs."""

import ast
import dis
from dataclasses import dataclass
from types import CodeType

from labkit.tracing.source import Location, lines_of, tree_of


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
    tree = tree_of(code)
    pointers = None if tree is None else _pointers(tree)
    return SourceAnalysis(lines_of(code), pointers, loops, stores)


def _lines_with(code: CodeType, operation: str) -> set[int]:
    found = (op.positions for op in dis.get_instructions(code) if op.opname == operation)
    return {position.lineno for position in found if position and position.lineno}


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
