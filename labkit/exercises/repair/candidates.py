"""Every small edit of one definition."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations

from labkit.exercises.copying.listing import INDENT, Listing, source_of
from labkit.exercises.repair.class_edits import members_of
from labkit.exercises.repair.edits import CodeEdit
from labkit.exercises.repair.expression_edits import rewrites
from labkit.exercises.repair.scope import Scope
from labkit.exercises.repair.statement_edits import statement_edits
from labkit.exercises.repair.vocabulary import (
    Reference,
    assigned_in,
    attributes_in,
    numbers_in,
    parameters_in,
    unread_in,
    variables_in,
)

Change = tuple[ast.expr, str]  # An expression, and the text to put in its place.

# A slip of these kinds is often made in several places.
_HABITS = (
    *("spelling", "owner", "attribute", "comparison", "off by one", "type", "half a test"),
    *("brackets", "operator", "value", "variable"),
)


def small_edits(function: ast.stmt, listing: Listing, scope: Scope) -> Iterator[CodeEdit]:
    """The edits of one function or method."""
    habits: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for node, parent in _expressions(function):
        for kind, text in rewrites(node, parent, scope):
            if scope.text(node) in (text, f"({text})"):
                continue
            doubt = _extra_doubt(kind, node, parent, scope)
            yield _edit(kind, listing, [(node, text)], doubt)
            if kind in _HABITS:
                pattern = _pattern(node, text, scope)
                if kind == "variable":
                    pattern += type(getattr(parent, "op", parent)).__name__
                habits[kind, pattern].append((node, text))
    if isinstance(function, ast.FunctionDef):
        yield from statement_edits(function, listing, scope)
    yield from _exchanges(function, listing, scope)
    for (kind, _), changes in habits.items():
        yield from _repeated_edits(kind, listing, changes)


def _extra_doubt(kind: str, node: ast.expr, parent: ast.AST, scope: Scope) -> int:
    """How much further from the student's code this change is than others of its kind."""
    doubt = 0
    if kind == "off by one" and not isinstance(node, ast.Constant):
        doubt += 1  # It adds to the line, where others change one word of it.
    if kind == "operator" and not isinstance(node, ast.BinOp | ast.BoolOp | ast.UnaryOp):
        doubt += 1
    if kind in ("value", "condition") and _is_yes_or_no(node, scope):
        doubt -= 1  # It is only turned round.
    if kind == "variable" and not isinstance(getattr(node, "ctx", None), ast.Load):
        doubt += 1
    is_worked_out = isinstance(node, ast.Name) and node.id in scope.settable
    is_bound = isinstance(parent, ast.Call) and scope.text(parent.func) == "range"
    if kind in ("off by one", "type") and is_worked_out and not is_bound:
        doubt += 1  # It is likelier to be wrong where it is set.
    return doubt


def _is_yes_or_no(node: ast.expr, scope: Scope) -> bool:
    text = scope.text(node)
    return text.startswith(("(True", "(False", "(not ")) or scope.sort_of(node) == "bool"


def _exchanges(function: ast.stmt, listing: Listing, scope: Scope) -> Iterator[CodeEdit]:
    """Two variables on one line, each put in the other's place."""
    names = []
    for node, _ in _expressions(function):
        if isinstance(node, ast.Name) and node.id in scope.variables:
            names.append(node)
    for left, right in combinations(names, 2):
        if left.lineno == right.lineno and left.col_offset < right.col_offset:
            yield _edit("sides", listing, [(left, scope.text(right)), (right, scope.text(left))])


def _repeated_edits(kind: str, listing: Listing, changes: list[Change]) -> Iterator[CodeEdit]:
    """The same change in several places: everywhere, and then line by line."""
    doubt = int(kind == "off by one")
    changes = list(dict(changes).items())  # One for each expression.
    if len(changes) > 1:
        yield _edit(kind, listing, changes, doubt)._replace(is_repeated=True)
    for node, _ in changes:
        on_its_line = [(other, text) for other, text in changes if other.lineno == node.lineno]
        if len(on_its_line) > 1:
            yield _edit(kind, listing, on_its_line, doubt)


def functions_in(
    listing: Listing, reference: Reference, outer_names: Collection[str], has_error: bool
) -> Iterator[tuple[ast.stmt, Scope]]:
    """The definition itself, or each method of a class."""
    source = source_of(listing)
    [definition] = ast.parse(source).body
    lines = [line.encode() for line in source.split("\n")]
    defined = [node.name for node in ast.walk(definition) if isinstance(node, ast.FunctionDef)]
    attributes = list(dict.fromkeys(reference.attributes + attributes_in(definition)))
    values = list(dict.fromkeys(reference.values + numbers_in(definition)))
    if isinstance(definition, ast.ClassDef):
        parts = definition.body
        attributes += defined
        names = list(outer_names)
        members = members_of(definition)
    else:
        parts = [definition]
        names = [*outer_names, *defined]
        members = {}
    for part in parts:
        scope = Scope(
            source=lines,
            parameters=parameters_in(part),
            variables=variables_in(part),
            settable=assigned_in(part),
            unread=unread_in(part),
            outer_names=names,
            attributes=attributes,
            values=values,
            members=members,
            has_error=has_error,
        )
        yield part, scope


def _expressions(parent: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.expr):
            yield node, parent
        if not isinstance(node, ast.JoinedStr):  # Python 3.11 gives its parts no true columns.
            yield from _expressions(node)


def _pattern(node: ast.expr, text: str, scope: Scope) -> str:
    """A change with its operands left out, so that the same change elsewhere looks the same."""
    children = list(ast.iter_child_nodes(node))
    parts = [scope.text(child) for child in children if isinstance(child, ast.expr)]
    if isinstance(node, ast.Name | ast.Call | ast.Subscript) and scope.text(node) in text:
        parts = [scope.text(node)]
    for part in sorted(parts, key=len, reverse=True):
        text = text.replace(part, "_")
    if not parts:
        return f"{scope.text(node)} → {text}"
    if isinstance(node, ast.Attribute):
        return f"{node.attr} → {text}"
    signs = [type(each) for each in children if not isinstance(each, ast.expr | ast.expr_context)]
    return f"{signs} → {text}"


def _edit(kind: str, listing: Listing, changes: list[Change], extra_doubt: int = 0) -> CodeEdit:
    changes = sorted(changes, key=lambda change: (change[0].lineno, change[0].col_offset))
    start = changes[0][0].lineno - 1
    stop = changes[-1][0].lineno
    rows = list(listing[start:stop])
    for node, text in reversed(changes):
        place = node.lineno - 1 - start
        row = rows[place]
        line = row.text.encode()
        margin = len(INDENT) * row.depth
        before = line[: node.col_offset - margin].decode()
        after = line[(node.end_col_offset or 0) - margin :].decode(errors="ignore")
        rows[place] = row._replace(text=f"{before}({text}){after}")
    return CodeEdit(kind, start, start, stop, tuple(rows), extra_doubt)
