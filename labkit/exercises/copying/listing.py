"""A definition as plain lines, one for each statement, which are easy to edit."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from labkit.tracing.uses.definitions import last_line

INDENT = "    "


class Row(NamedTuple):
    """One line of a listing. `origin` is the number of the line that it came from, in its cell."""

    depth: int
    text: str
    origin: int
    # If it was written on several lines: how far along each part starts, and on which line.
    parts: tuple[tuple[int, int], ...] = ()

    def line_changed_by(self, new: "Row") -> int:
        """The line in the student's cell where this row and an edited one first differ."""
        same = len(_bare(self.text))
        for place, (old, edited) in enumerate(zip(_bare(self.text), _bare(new.text), strict=False)):
            if old != edited:
                same = place
                break
        return max((line for start, line in self.parts if start <= same), default=self.origin)


def _bare(text: str) -> str:
    return re.sub(r"[() ]", "", text)


Listing = tuple[Row, ...]


def listing_of(statement: ast.stmt) -> Listing:
    """The statement in a standard layout, without comments or docstrings."""
    source = ast.unparse(statement)
    pairs = zip(statements(ast.parse(source)), statements(statement), strict=True)
    origins = {}
    docstrings: set[int] = set()
    for tidy, typed in pairs:
        origins[tidy.lineno] = typed.lineno
        match tidy:
            case ast.Expr(ast.Constant(str())):
                docstrings.update(range(tidy.lineno, last_line(tidy) + 1))
    parts = defaultdict(list)
    for new, old in zip(
        _expressions(ast.parse(source).body[0]), _expressions(statement), strict=False
    ):
        if old.lineno > origins.get(new.lineno, old.lineno):
            before = source.split("\n")[new.lineno - 1][: new.col_offset]
            parts[new.lineno].append((len(_bare(before)), old.lineno))
    rows = []
    origin = statement.lineno
    for number, line in enumerate(source.split("\n"), 1):
        origin = origins.get(number, origin)
        text = line.lstrip()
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
