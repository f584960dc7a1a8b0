"""Says in plain words what a script's step looked for in a view, or in what was printed."""

import ast
from typing import Any

from labkit.exercises.values import show


def not_as_it_should_be(step: str, got: Any, expected: Any) -> str:
    """What to say of a step that gave another value than the solution's."""
    should = "should" if expected else "should not"
    match ast.parse(f"({step})", mode="eval").body:
        case ast.Call(ast.Name("shows"), [_, ast.Constant(words)]):
            return f"Your view {should} show {words!r}."
        case ast.Call(ast.Name("cards_shown")):
            return f"Your view shows the cards {show(got)}, but it should show {show(expected)}."
        case ast.Compare(ast.Constant(words), [ast.In()], [ast.Call(ast.Name("printed_by"), args)]):
            return f"{_call(args)} {should} print {words!r}."
        case ast.Compare(
            ast.Call(
                ast.Attribute(ast.Call(ast.Name("printed_by"), args), "count"),
                [ast.Constant(words)],
            ),
            [ast.GtE()],
            [ast.Constant(times)],
        ):
            return f"{_call(args)} {should} print {words!r} at least {times!r} times."
    return f"{step} gave {show(got)}, but it should give {show(expected)}."


def _call(args: list[ast.expr]) -> str:
    function, *arguments = map(ast.unparse, args)
    return f"{function}({', '.join(arguments)})"
