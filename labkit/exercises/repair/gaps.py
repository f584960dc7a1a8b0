"""The places in a function where a statement could go."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from labkit.exercises.copying.listing import INDENT, Listing, Row
from labkit.exercises.repair.edits import CodeEdit
from labkit.tracing.uses.definitions import last_line

Loop = ast.For | ast.While


class Gap(NamedTuple):
    """A place where a statement could go: before the row `at`, in the block `body`."""

    at: int
    depth: int
    body: list[ast.stmt]
    loops: tuple[Loop, ...]  # Those that it is inside.


def gaps_in(owner: ast.AST, depth: int, loops: tuple[Loop, ...] = ()) -> Iterator[Gap]:
    """Every gap in a statement's blocks."""
    for field in ("body", "orelse"):
        body = getattr(owner, field, [])
        is_elif = len(body) == 1 and body[0].col_offset == getattr(owner, "col_offset", -1)
        inside = (*loops, owner) if isinstance(owner, Loop) and field == "body" else loops
        if is_elif:
            yield from gaps_in(body[0], depth, loops)
        elif body:
            for statement in body:
                yield Gap(statement.lineno - 1, depth + 1, body, inside)
                yield from gaps_in(statement, depth + 1, inside)
            yield Gap(last_line(body[-1]), depth + 1, body, inside)


def rows_of(text: str, depth: int, origin: int) -> Listing:
    """New lines of code, as rows at this depth."""
    return tuple(
        Row(depth + line.count(INDENT), line.lstrip(), origin) for line in text.split("\n")
    )


def inserted(kind: str, text: str, gap: Gap, listing: Listing, row: int | None = None) -> CodeEdit:
    """The edit that puts a statement in a gap. It points at the row before, unless told."""
    if row is None:
        row = gap.at - 1
    return CodeEdit(kind, row, gap.at, gap.at, rows_of(text, gap.depth, listing[row].origin))
