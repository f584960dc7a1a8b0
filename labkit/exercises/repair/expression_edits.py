"""Edits to one expression. Each is a kind of edit, and the text to put in its place."""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

Rewrites = Iterator[tuple[str, str]]

SIGNS: dict[type, str] = {
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.And: "and", ast.Or: "or", ast.Pow: "**", ast.BitXor: "^"},
}
ARITHMETIC = ("+", "-", "*", "//", "/", "%")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_MIXED_UP = [
    *({"min", "max"}, {"any", "all"}, {"randint", "randrange"}, {"rank", "value", "suit"}),
    *({"append", "extend", "add"}, {"pop", "remove"}, {"width", "height"}, {"lower", "upper"}),
    *({"keys", "values", "items"}, {"int", "float", "round"}, {"sum", "len"}),
]
_COMMON_METHODS = [name for kind in (list, str, dict) for name in dir(kind) if name[0] != "_"]
_CONVERSIONS = ("list({})", "str({})", "int({})", "[{}]", "len({})", "' '.join({})", "{}.split()")
_WITH_A_NUMBER = ("{} % {}", "min({}, {})", "{} * {}")
_TIDYINGS = ("set({})", "{}.strip()", "{}.lower()", "abs({})", "''.join({})")


@dataclass
class Scope:
    """What may be named where an expression stands."""

    source: list[bytes]  # The listing's lines. A node's columns count bytes.
    parameters: list[str]
    variables: list[str]
    outer_names: list[str]
    attributes: list[str]
    values: list[str]

    def text(self, node: ast.expr) -> str:
        """The expression as it is written, in a form that is safe inside another."""
        text = self.source[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        is_whole = isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
        return text if is_whole or isinstance(node, ast.Slice | ast.Starred) else f"({text})"

    def may_be_a_number(self, node: ast.expr) -> bool:
        """False for a list, a new object, or what a dot or an index follows anywhere."""
        if isinstance(node, ast.List | ast.JoinedStr) or re.match(
            r"[\w.]*\b[A-Z]\w*\(", self.text(node)
        ):
            return False
        used_as_owner = rb"(?<![\w.])%b[.[]" % re.escape(self.text(node).encode())
        return not re.search(used_as_owner, b" ".join(self.source))


def rewrites(node: ast.expr, parent: ast.AST, scope: Scope) -> Rewrites:
    """Every small change to this expression."""
    if isinstance(node, ast.Name) and node.id == "self":
        return
    match node:
        case ast.Name():
            yield from _name(node, parent, scope)
        case ast.Attribute():
            yield from _attribute(node, parent, scope)
        case ast.Constant():
            yield from _constant(node.value, scope)
        case ast.Call():
            yield from _call(node, scope)
        case ast.Subscript():
            yield from _subscript(node, scope)
        case ast.Compare():
            yield from _comparison(node, scope)
        case ast.BoolOp():
            yield from _and_or(node, scope)
        case ast.BinOp():
            yield from _arithmetic(node, scope)
        case ast.UnaryOp(op, operand):
            yield "condition" if isinstance(op, ast.Not) else "operator", scope.text(operand)
        case ast.IfExp(test, body, orelse):
            yield "sides", "{} if {} else {}".format(*map(scope.text, (orelse, test, body)))
        case ast.List([only], ast.Load()):
            yield "type", scope.text(only)
        case ast.List([_, _, *_] as items):
            yield from (("sides", f"[{each}]") for each in _reordered([*map(scope.text, items)]))
        case ast.List([]) | ast.Dict([]):
            yield from (("value", empty) for empty in ("[]", "{}", "''", "0"))
        case ast.Tuple([first, second]):
            yield "sides", f"{scope.text(second)}, {scope.text(first)}"
            yield "type", f"{scope.text(first)} + {scope.text(second)}"
    if not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        yield from _by_position(node, parent, scope)


def _by_position(node: ast.expr, parent: ast.AST, scope: Scope) -> Rewrites:
    """Edits that depend on what the expression is used for."""
    text = scope.text(node)
    if node is getattr(parent, "test", None):
        yield "condition", f"not {text}"
    if node is getattr(parent, "iter", None):
        for template in ("range({})", "range(len({}))", "{}.split()", "{}.items()", "{}.values()"):
            yield "type", template.format(text)
        yield "copy", f"list({text})"
        yield "sides", f"reversed({text})"
        yield "off by one", f"{text}[1:]"
        return
    is_inner = node is getattr(parent, "func", None) or isinstance(parent, ast.Expr | ast.Attribute)
    if is_inner or isinstance(node, ast.Slice | ast.Starred | ast.Tuple):
        return
    if isinstance(parent, ast.Return):
        yield "condition", f"not {text}"
        yield "expression", f"{text}[::-1]"
    if isinstance(node, ast.Compare | ast.BoolOp):
        return
    if isinstance(node, ast.Constant):
        yield from (("variable", name) for name in scope.variables)
        return
    if scope.may_be_a_number(node):
        yield from (("off by one", f"{text} {sign} 1") for sign in "+-")
    if isinstance(parent, ast.Assign | ast.Call | ast.Return) and isinstance(node, ast.Name):
        yield "copy", f"{text}.copy()"
    yield from (("type", template.format(text)) for template in _CONVERSIONS)
    if isinstance(parent, ast.Return | ast.Assign | ast.Compare):
        yield from (("expression", template.format(text)) for template in _TIDYINGS)
    if isinstance(parent, ast.Return | ast.Assign | ast.AugAssign):
        yield from [("operator", f"-{text}")] * scope.may_be_a_number(node)
        for name in scope.variables:
            yield from (("expression", f"{name} {sign} {text}") for sign in "+*")
            yield from (("expression", f"{text} {sign} {name}") for sign in "+*/")
    yield "expression", f"{text} // 2"
    for number in scope.values:
        if number.isdigit() and int(number) > 2:
            yield from (("expression", each.format(text, number)) for each in _WITH_A_NUMBER)


def _name(node: ast.Name, parent: ast.AST, scope: Scope) -> Rewrites:
    name, known = node.id, [*scope.variables, *scope.outer_names, *vars(builtins)]
    is_called = node is getattr(parent, "func", None)
    if name not in known:
        close = [other for other in known if other.lower() == name.lower()]
        yield from (("spelling", other) for other in close + get_close_matches(name, known, 4, 0.7))
        yield "type", repr(name)
    if name in scope.attributes and name not in scope.parameters:
        yield from (("owner", f"{owner}.{name}") for owner in scope.parameters[:1])
    yield from (("attribute", other) for other in _mixed_up_with(name) if is_called)
    if is_called or name in vars(builtins).keys() - scope.variables:
        return
    if node is not getattr(parent, "target", None) or isinstance(parent, ast.AugAssign):
        yield from (("variable", other) for other in scope.variables)
    if type(node.ctx) is ast.Store:
        return
    if name not in scope.variables:
        yield from (("call", f"{name}({given})") for given in ["", *scope.variables])
    elif not isinstance(parent, ast.Attribute):
        parts = [part for part in scope.attributes if part not in _COMMON_METHODS]
        yield from (("attribute", f"{name}.{part}") for part in parts[:6])
        yield from (("value", number) for number in "01")
        yield from (("part", f"{name}[{place}]") for place in ("0", "-1", "1:", ":-1"))
    yield from (("expression", f"{other}[{name}]") for other in scope.variables if other != name)


def _attribute(node: ast.Attribute, parent: ast.AST, scope: Scope) -> Rewrites:
    owner, is_called = scope.text(node.value), node is getattr(parent, "func", None)
    if b" ".join(scope.source).count(node.attr.encode()) <= 2:  # A name in wide use is no slip.
        close = get_close_matches(node.attr, [*scope.attributes, *_COMMON_METHODS], cutoff=0.75)
        yield from (("spelling", f"{owner}.{other}") for other in close)
    yield from (("attribute", f"{owner}.{other}") for other in _mixed_up_with(node.attr))
    yield from (("expression", f"{owner}.{other}") for other in scope.attributes)
    if not is_called and scope.may_be_a_number(node):
        yield "call", f"{owner}.{node.attr}()"
        yield "attribute", owner
    elif node.attr == "append" and isinstance(parent, ast.Call):
        yield "sides", f"(lambda item: {owner}.insert(0, item))"


def _mixed_up_with(name: str) -> list[str]:
    return [other for family in _MIXED_UP if name in family for other in sorted(family)]


def _constant(value: object, scope: Scope) -> Rewrites:
    if isinstance(value, bool):
        yield "value", repr(not value)
    elif isinstance(value, int | float):
        yield from (("off by one", repr(value + step)) for step in (1, -1))
        numbers = [text for text in scope.values if text[0] != "'"]
        yield from (("value", text) for text in ["0", repr(-value), *numbers])
        yield "type", repr(str(value))
        yield "type", repr(int(value))
        yield from (("expression", f"len({name})") for name in scope.variables)
        yield from (("expression", f"{name}[0]") for name in scope.variables)
    elif isinstance(value, str):
        texts = [text for text in scope.values if text[0] == "'"]
        close = get_close_matches(repr(value), texts, 2, 0.75) if value else []
        yield from (("spelling", text) for text in close)
        yield from (("value", text) for text in [*texts, "''", "' '", repr(value.swapcase())])
        if value.isalnum():
            yield "type", value
        if "{" in value:
            yield "spelling", f"f{value!r}"
    else:
        yield from (("value", text) for text in ("0", "[]", "''", "False"))


def _call(node: ast.Call, scope: Scope) -> Rewrites:
    function, args = scope.text(node.func), [scope.text(arg) for arg in node.args]
    keywords = [f"{k.arg}={scope.text(k.value)}" for k in node.keywords if k.arg]

    def call(*given: str) -> str:
        return f"{function}({', '.join([*given, *keywords])})"

    yield "call", function
    if isinstance(node.func, ast.Attribute):
        yield "extra", scope.text(node.func.value)
    if len(args) == 1:
        yield "brackets", f"{function}[{args[0]}]"
        if function.endswith(".append"):
            yield "in place", f"{function.removesuffix('.append')} + [{args[0]}]"
        yield "type", args[0]
        yield from (("expression", call(first, *args)) for first in ["0", "1", *scope.variables])
        if isinstance(inner := node.args[0], ast.BinOp) and type(inner.op) in SIGNS:
            left, right = scope.text(inner.left), scope.text(inner.right)
            yield "brackets", f"{call(left)} {SIGNS[type(inner.op)]} {right}"
    for place in range(len(args)):
        yield "extra", call(*args[:place], *args[place + 1 :])
        if place > 1:
            yield "brackets", call(*args[: place - 1], f"({args[place - 1]}, {args[place]})")
    yield from (("sides", call(each)) for each in _reordered(args))
    yield from (("expression", call(*args, last)) for last in ["0", "-1", *scope.variables])


def _reordered(items: list[str]) -> Iterator[str]:
    """The items with two neighbours exchanged, or with an end one taken to the other end."""
    orders = [[*items[:n], items[n + 1], items[n], *items[n + 2 :]] for n in range(len(items) - 1)]
    return map(", ".join, [*orders, items[1:] + items[:1], items[-1:] + items[:-1]])


def _subscript(node: ast.Subscript, scope: Scope) -> Rewrites:
    whole, place = scope.text(node.value), scope.text(node.slice)
    yield "part", whole
    if not isinstance(node.slice, ast.Slice):
        yield "expression", place
        yield "brackets", f"{whole}({place})"
        yield "part", f"{whole}[{place}:]"
        yield "expression", f"{whole}[-1]"
        yield "expression", f"{whole}.get({place}, 0)"
        yield from (("attribute", f"{whole}[{place}].{part}") for part in scope.attributes[:6])
        return
    start, stop = (scope.text(end) if end else "" for end in (node.slice.lower, node.slice.upper))
    for cut in (f"{stop}:{start}", f"{start}:", f":{stop}", "1:", ":-1", start or stop):
        yield "part", f"{whole}[{cut}]"


def _comparison(node: ast.Compare, scope: Scope) -> Rewrites:
    sides = [scope.text(side) for side in (node.left, *node.comparators)]
    signs = [SIGNS[type(op)] for op in node.ops]

    def chain(signs: list[str]) -> str:
        return sides[0] + "".join(f" {s} {side}" for s, side in zip(signs, sides[1:], strict=True))

    for other in (*_COMPARISONS, "in", "not in"):
        yield "comparison", chain([other] * len(signs))
        for place in range(len(signs) if len(signs) > 1 else 0):
            yield "comparison", chain([*signs[:place], other, *signs[place + 1 :]])
    yield "sides", f"{sides[-1]} {signs[0]} {sides[0]}"
    yield "condition", sides[0]


def _and_or(node: ast.BoolOp, scope: Scope) -> Rewrites:
    parts, sign = [scope.text(value) for value in node.values], f" {SIGNS[type(node.op)]} "
    yield "operator", (" and " if sign == " or " else " or ").join(parts)
    yield "order", sign.join(parts[::-1])
    yield from (("extra", sign.join(parts[:n] + parts[n + 1 :])) for n in range(len(parts)))
    tests = [value for value in node.values if isinstance(value, ast.Compare)]
    if len(tests) == 1:  # Such as `x == 1 or 2`, and `x or y == 1`.
        [test] = tests
        left, right = scope.text(test.left), scope.text(test.comparators[0])
        whole = f"{left} {SIGNS[type(test.ops[0])]} {{}}"
        if test is not node.values[0]:
            whole = f"{{}} {SIGNS[type(test.ops[0])]} {right}"
        pairs = zip(node.values, parts, strict=True)
        yield "half a test", sign.join(p if v is test else whole.replace("{}", p) for v, p in pairs)
    if len(parts) == 2 and isinstance(inner := node.values[1], ast.BoolOp):
        first, *rest = map(scope.text, inner.values)
        yield "brackets", f" {SIGNS[type(inner.op)]} ".join([f"({parts[0]}{sign}{first})", *rest])


def _arithmetic(node: ast.BinOp, scope: Scope) -> Rewrites:
    left, right, sign = scope.text(node.left), scope.text(node.right), SIGNS.get(type(node.op))
    others = ["**"] if sign == "^" else ARITHMETIC
    yield from (("operator", f"{left} {other} {right}") for other in others)
    yield "off by one" if right == "(1)" else "extra", left
    yield "extra", right
    yield "sides", f"{right} {sign} {left}"
    if isinstance(last := getattr(node.left, "right", node.left), ast.Call):
        yield "brackets", f"{left.rstrip(')')} {sign} {right}" + ")" * (1 + (last is not node.left))
    if isinstance(inner := node.left, ast.BinOp):
        a, b = scope.text(inner.left), scope.text(inner.right)
        yield "brackets", f"{a} {SIGNS.get(type(inner.op))} ({b} {sign} {right})"
        yield "sides", f"{right} {sign} {b} {SIGNS.get(type(inner.op))} {a}"
    if isinstance(inner := node.right, ast.BinOp):
        a, b = scope.text(inner.left), scope.text(inner.right)
        yield "brackets", f"({left} {sign} {a}) {SIGNS.get(type(inner.op))} {b}"
