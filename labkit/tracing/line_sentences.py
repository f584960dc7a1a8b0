"""Says what a line has just done."""

import ast

from labkit.tracing.drawing import Drawn, in_words

_MOST_CHANGES = 3


def where_it_goes(statement: ast.stmt | None, next_line: int) -> str:
    """What the heading of a loop or an `if` has decided, as the line that runs next shows."""
    if not isinstance(statement, ast.If | ast.While | ast.For):
        return ""
    first, last = statement.body[0], statement.body[-1]
    if statement.lineno in (first.lineno, next_line):
        return ""  # Its block is on the same line, or a comprehension in it is still at work.
    goes_in = first.lineno <= next_line <= (last.end_lineno or last.lineno)
    if isinstance(statement, ast.For):
        return "The loop takes a turn." if goes_in else "The loop has nothing left."
    return "The test is true." if goes_in else "The test is false."


def returning(statement: ast.stmt | None, function: str, value: object) -> str:
    """How a call has ended."""
    has_return = statement is None or any(
        isinstance(node, ast.Return | ast.Lambda) and node.lineno == statement.lineno
        for node in ast.walk(statement)
    )
    if value is None and not has_return:
        ending = f"{function} has come to its end, and returns None."
        return f"{where_it_goes(statement, 0)} {ending}".strip()
    return f"{function} returns {in_words(value)}."


def changes(variables: dict[str, Drawn], before: dict[str, Drawn | None]) -> str:
    """What the variables that have changed are now."""
    clauses = []
    for name, was in before.items():
        clauses += _clauses(name, was, variables[name])
    if len(clauses) > _MOST_CHANGES:
        clauses[_MOST_CHANGES:] = ["…"]
    return ", ".join(clauses) + "." if clauses else ""


def _clauses(name: str, was: Drawn | None, now: Drawn) -> list[str]:
    if was is None or not (was.kind == now.kind == "pairs" and was.text == now.text):
        if was is not None and was.in_words() == now.in_words():
            return [f"{name} has changed"]
        return [f"{name} is now {now.in_words()}"]
    clauses = []
    old_parts = dict(was.parts)
    for label, part in now.parts:
        if old_parts.get(label) != part:
            path = f"{name}[{label}]" if now.text.endswith("dict") else f"{name}.{label}"
            clauses += _clauses(path, old_parts.get(label), part)
    return clauses or [f"{name} has changed"]
