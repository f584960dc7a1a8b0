"""What a fact is."""

import ast
from types import CodeType
from typing import NamedTuple

from labkit.tracing.source import number_in_cell


class Observation(NamedTuple):
    """What a rule has seen. `text` goes on from "Line 4", and is true whatever was meant."""

    name: str
    text: str


class Fact(NamedTuple):
    """An observation, and the statement that it is about."""

    observation: Observation
    code: CodeType
    statement: ast.stmt

    @property
    def lines(self) -> range:
        """The statement's lines with its block, as they are numbered in its cell."""
        first = number_in_cell((self.code.co_filename, self.statement.lineno))
        length = (self.statement.end_lineno or 0) - self.statement.lineno + 1
        return range(first, first + length)

    def sentence(self, answer: str) -> str:
        """The fact, for the feedback on the answer of this name."""
        place = f"line {self.lines[0]}"
        if self.code.co_name != answer:
            place += f", in {self.code.co_name},"
        return f"Notice that {place} {self.observation.text}"


def names_in(tree: ast.AST, context: type[ast.expr_context]) -> list[str]:
    """The names that are read, with `ast.Load`, or set, with `ast.Store`."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, context):
            names.append(node.id)
    return names
