"""Facts about one statement that is about to run, from its words and the values in them."""

import ast
import re
from collections.abc import Iterator
from types import FrameType, FunctionType
from typing import Any

from labkit.cards.card import SUITS, Card
from labkit.cards.pictures import is_picture
from labkit.exercises.facts.fact import Observation, names_in
from labkit.tracing.authorship import is_student_function
from labkit.tracing.peeking import UNKNOWN, peek
from labkit.tracing.source import nodes_of, tree_of

THROWN_AWAY = "a result is thrown away"

_KINDS = {int: "a number", float: "a number", str: "text", Card: "a whole card", list: "a list"}
_ONLY_GIVE_A_RESULT = {
    *("sorted", "reversed", "len", "min", "max", "sum", "abs", "round", "list", "str", "int"),
    *("Card", "random.sample", "random.choice", "random.randrange", "random.randint", "input"),
}
_GIVE_A_NEW_PICTURE = ("resize", "convert", "crop", "copy", "rotate")


def facts_on(statement: ast.stmt, frame: FrameType) -> Iterator[Observation]:
    """All that can be seen in a statement before it runs."""
    if isinstance(statement, ast.Expr) and _only_gives_a_result(statement.value, frame):
        yield thrown_away(statement.value)
    if isinstance(statement, ast.Assign):
        yield from _turned_round(statement)
    for node in nodes_of(statement):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from _lacks_its_f(node.value, statement, frame)
        if isinstance(node, ast.BoolOp):
            yield from _half_a_test(node)
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            yield from _never_equal(node.left, node.comparators[0], frame)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield from _hidden_method(node, frame)
        for part in _used_as_values(node, frame):
            if callable(peek(part, frame)):
                text = f"names {ast.unparse(part)}, but does not call it: no brackets follow."
                yield Observation("a function is named, but not called", text)


def thrown_away(value: ast.expr) -> Observation:
    """The fact about a line that is only this expression."""
    text = f"works out {ast.unparse(value)}, and then throws the result away."
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        return Observation(THROWN_AWAY, f"{text} == compares, and = stores.")
    return Observation(THROWN_AWAY, f"{text} Nothing stores or returns it.")


def _only_gives_a_result(value: ast.expr, frame: FrameType) -> bool:
    match value:
        case ast.BinOp() | ast.Compare() | ast.UnaryOp() | ast.Subscript():
            return True
        case ast.Call(function) if ast.unparse(function) in _ONLY_GIVE_A_RESULT:
            return not is_student_function(peek(function, frame))
        case ast.Call(ast.Attribute(owner, method)):
            owner_value = peek(owner, frame)
            if is_picture(owner_value):
                return method in _GIVE_A_NEW_PICTURE
            return type(owner_value) is str or (type(owner_value) is list and method == "copy")
    return False


def _turned_round(assignment: ast.Assign) -> Iterator[Observation]:
    if isinstance(assignment.value, ast.UnaryOp) and isinstance(assignment.value.op, ast.UAdd):
        name = ast.unparse(assignment.targets[0])
        yield Observation("=+ in place of +=", f"has =+, which replaces {name}. += adds to it.")


def _lacks_its_f(text: str, statement: ast.stmt, frame: FrameType) -> Iterator[Observation]:
    braces = re.search(r"\{(\w+)[\w.]*\}", text)
    if braces and braces[1] in frame.f_locals and ".format" not in ast.unparse(statement):
        text = f"has {braces[0]} in a string with no f before its quotes, so nothing is filled in."
        yield Observation("an f is missing", text)


def _half_a_test(test: ast.BoolOp) -> Iterator[Observation]:
    """`value == 11 or 12`, and `first.value or second.value == 14`."""
    sides = []
    for part in test.values:
        if isinstance(part, ast.Compare):
            sides += [part.left, *part.comparators]
    word = "or" if isinstance(test.op, ast.Or) else "and"
    for part in test.values:
        is_constant = isinstance(part, ast.Constant) and type(part.value) in (int, str)
        if sides and (is_constant or any(_are_alike(part, side) for side in sides)):
            text = f'has {ast.unparse(part)} on its own beside "{word}", compared with nothing.'
            if isinstance(part, ast.Constant) and part.value:
                text += " On its own, it always counts as true."
            yield Observation("half a comparison", text)


def _are_alike(alone: ast.expr, compared: ast.expr) -> bool:
    if ast.dump(alone) == ast.dump(compared):
        return False  # `card.value and card.value < 10` only takes care.
    if isinstance(alone, ast.Attribute) and isinstance(compared, ast.Attribute):
        return alone.attr == compared.attr
    if isinstance(alone, ast.Call) and isinstance(compared, ast.Call):
        is_a_size = ast.unparse(alone.func) == "len"
        return ast.dump(alone.func) == ast.dump(compared.func) and not is_a_size
    return False


def _never_equal(left: ast.expr, right: ast.expr, frame: FrameType) -> Iterator[Observation]:
    tree = tree_of(frame.f_code)
    stored = names_in(tree, ast.Store) if tree else []
    if any(isinstance(side, ast.Name) and stored.count(side.id) > 1 for side in (left, right)):
        return  # It may be of the other kind at another time.
    value = peek(right, frame)
    kinds = [_KINDS.get(type(peek(left, frame))), _KINDS.get(type(value))]
    opening = f"compares {ast.unparse(left)} with {ast.unparse(right)}."
    if None not in kinds and kinds[0] != kinds[1]:
        reason = f"The first is {kinds[0]} and the second is {kinds[1]}, so they are never equal."
    elif isinstance(right, ast.Constant):
        reason = _no_such_card(left, value, frame)
    else:
        return
    if reason:
        yield Observation("a comparison that is never equal", f"{opening} {reason}")


def _no_such_card(part: ast.expr, constant: Any, frame: FrameType) -> str:
    if not (isinstance(part, ast.Attribute) and isinstance(peek(part.value, frame), Card)):
        return ""
    if part.attr == "value" and constant not in range(2, 15):
        return "No card has that value: values go from 2 to 14."
    if part.attr == "suit" and constant not in list(SUITS):
        return "No card has that suit: a suit is one of the letters C, D, H and S."
    return ""


def _hidden_method(target: ast.Attribute, frame: FrameType) -> Iterator[Observation]:
    owner = peek(target.value, frame)
    method = getattr(type(owner), target.attr, None)
    if owner is not UNKNOWN and isinstance(method, FunctionType) and is_student_function(method):
        name = ast.unparse(target)
        text = f"sets {name}, which is also a method's name. After it, {name} is not the method."
        yield Observation("an attribute hides a method", text)


def _used_as_values(node: ast.AST, frame: FrameType) -> list[ast.expr]:
    """The parts in which a function makes no sense unless it is called."""
    match node:
        case ast.Expr(value) | ast.If(value) | ast.While(value) | ast.UnaryOp(_, value):
            return [value]
        case ast.BoolOp(_, values) if any(isinstance(each, ast.Compare) for each in values):
            return values
        case ast.Compare(left, _, [right]):
            if {type(peek(left, frame)), type(peek(right, frame))} & _KINDS.keys():
                return [left, right]
    return []
