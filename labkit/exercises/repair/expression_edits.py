"""Edits to one expression. Each is a kind of edit, and the text to put in its place."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from labkit.exercises.copying.harmless import BUILTINS
from labkit.exercises.repair.scope import Scope

Rewrites = Iterator[tuple[str, str]]

SIGNS: dict[type, str] = {
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.And: "and", ast.Or: "or", ast.Pow: "**", ast.BitXor: "^"},
}
ARITHMETIC = ("+", "-", "*", "//", "/", "%")
_MIXED_UP_SIGNS = {"^": ["**"], "**": ["*"]}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_MIXED_UP = [
    *({"min", "max"}, {"any", "all"}, {"randint", "randrange"}, {"rank", "value", "suit"}),
    *({"append", "extend", "add"}, {"pop", "remove"}, {"width", "height"}, {"lower", "upper"}),
    *({"keys", "values", "items"}, {"int", "float", "round"}, {"sum", "len"}),
]
_COMMON_METHODS = [name for kind in (list, str, dict) for name in dir(kind) if name[0] != "_"]
_CONVERSIONS = ("list({})", "str({})", "int({})", "[{}]", "len({})", "' '.join({})", "{}.split()")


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
            yield from _call(node, parent, scope)
        case ast.Subscript():
            yield from _subscript(node, scope)
        case ast.Compare():
            yield from _comparison(node, scope)
        case ast.BoolOp():
            yield from _and_or(node, scope)
        case ast.BinOp():
            yield from _arithmetic(node, scope)
        case ast.UnaryOp(ast.Not(), operand):
            yield "condition", scope.text(operand)
        case ast.UnaryOp(_, operand):
            yield "operator", scope.text(operand)
        case ast.IfExp(test, body, orelse):
            yield "sides", f"{scope.text(orelse)} if {scope.text(test)} else {scope.text(body)}"
        case ast.List([only], ast.Load()):
            yield "type", scope.text(only)
        case ast.List([_, _, *_] as items):
            texts = [scope.text(item) for item in items]
            yield from (("sides", f"[{each}]") for each in _reordered(texts))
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
    if scope.sort_of(node) == "bool":
        yield "condition", f"not {text}"
    is_test = node is getattr(parent, "test", None) or isinstance(node, ast.UnaryOp)
    if scope.members and (is_test or not scope.may_be_a_number(node)):
        return  # A class is long, and its widgets, lists and messages seldom need these.
    if isinstance(parent, ast.Return):
        yield "condition", f"not {text}"
    if isinstance(node, ast.Compare | ast.BoolOp):
        return
    if isinstance(node, ast.Constant):
        yield from (("variable", name) for name in scope.variables if name != "self")
        return
    if scope.may_be_a_number(node):
        yield from (("off by one", f"{text} {sign} 1") for sign in "+-")
    if isinstance(parent, ast.Assign | ast.Call | ast.Return) and isinstance(node, ast.Name):
        yield "copy", f"{text}.copy()"
    if scope.has_error or not scope.members:
        yield from (("type", template.format(text)) for template in _CONVERSIONS)
    if _is_the_result(node, parent, scope):
        return
    is_stored = isinstance(parent, ast.Return | ast.Assign | ast.AugAssign)
    if is_stored and scope.may_be_a_number(node):
        yield "operator", f"-{text}"


def _is_the_result(node: ast.expr, parent: ast.AST, scope: Scope) -> bool:
    """True for the name in `return total`. To patch it up there would hide the real slip."""
    return isinstance(parent, ast.Return) and scope.text(node) in scope.settable


def _name(node: ast.Name, parent: ast.AST, scope: Scope) -> Rewrites:
    name = node.id
    known = [*scope.variables, *scope.outer_names, *BUILTINS]
    is_called = node is getattr(parent, "func", None)
    if name not in known:
        close = [other for other in known if other.lower() == name.lower()]
        yield from (("spelling", other) for other in close + get_close_matches(name, known, 4, 0.7))
        yield "type", repr(name)
    is_given = name in scope.parameters and isinstance(node.ctx, ast.Load)
    # A name that is set without its `self.` is not yet among the class's members.
    owned = scope.attributes if isinstance(node.ctx, ast.Store) else scope.members
    if name in (owned or scope.attributes) and scope.parameters and not is_given:
        yield "owner", f"{scope.parameters[0]}.{name}"
    if is_called:
        yield from (("attribute", other) for other in _mixed_up_with(name))
        return
    is_module = isinstance(parent, ast.Attribute) and name in scope.outer_names
    if (name in BUILTINS or is_module) and name not in scope.variables:
        return
    if type(node.ctx) is ast.Store:
        if not isinstance(parent, ast.For | ast.comprehension):
            yield from (("variable", other) for other in scope.settable)
        return
    pointless = ["self"]
    if isinstance(parent, ast.Compare) or isinstance(getattr(parent, "op", None), ast.Sub):
        pointless += [getattr(side, "id", "") for side in ast.iter_child_nodes(parent)]  # x - x
    yield from (("variable", other) for other in scope.variables if other not in pointless)
    if name not in scope.variables:
        yield from (("call", f"{name}({given})") for given in ["", *scope.variables])
    elif not isinstance(parent, ast.Attribute) and (scope.has_error or not scope.members):
        parts = [part for part in scope.attributes if part not in _COMMON_METHODS]
        yield from (("attribute", f"{name}.{part}") for part in parts[:6])
        yield from (("value", number) for number in "01")
        if not _is_the_result(node, parent, scope):
            yield from (("part", f"{name}[{place}]") for place in ("0", "-1", "1:", ":-1"))
    for other in scope.variables:
        item = f"{other}[{name}]"
        if item.encode() in b" ".join(scope.source):
            yield "place or item", item


def _attribute(node: ast.Attribute, parent: ast.AST, scope: Scope) -> Rewrites:
    owner = scope.text(node.value)
    is_called = node is getattr(parent, "func", None)
    is_rare = b" ".join(scope.source).count(node.attr.encode()) <= 2
    if is_rare and node.attr not in _COMMON_METHODS:
        close = get_close_matches(node.attr, [*scope.attributes, *_COMMON_METHODS], cutoff=0.75)
        yield from (("spelling", f"{owner}.{other}") for other in close)
    yield from (("attribute", f"{owner}.{other}") for other in _mixed_up_with(node.attr))
    if scope.sort_of(node):
        yield from _member(node, is_called, scope)
        return
    if not is_called and scope.may_be_a_number(node) and isinstance(node.ctx, ast.Load):
        yield "call", f"{owner}.{node.attr}()"
        yield "attribute", owner
    elif node.attr == "append" and isinstance(parent, ast.Call):
        yield "sides", f"(lambda item: {owner}.insert(0, item))"


def _member(node: ast.Attribute, is_called: bool, scope: Scope) -> Rewrites:
    """Changes to `self.something`."""
    sort = scope.sort_of(node)
    for other, other_sort in scope.members.items():
        if other_sort == sort:
            yield "attribute", f"self.{other}"
    if sort == "def 1" and not is_called:
        yield "call", f"self.{node.attr}()"
    if sort.startswith("def") or not isinstance(node.ctx, ast.Load):
        return
    if sort.endswith(("Text", "Slider")):
        yield "attribute", f"self.{node.attr}.value"
    if sort == "List":
        yield "value", "[]"
    for name in scope.variables[len(scope.parameters) :]:
        yield "variable", name


def _mixed_up_with(name: str) -> list[str]:
    others = []
    for family in _MIXED_UP:
        if name in family:
            others += sorted(family)
    return others


def _constant(value: object, scope: Scope) -> Rewrites:
    if isinstance(value, bool):
        yield "value", repr(not value)
    elif isinstance(value, int | float):
        yield from (("off by one", repr(value + step)) for step in (1, -1))
        numbers = [text for text in scope.values if text[0] != "'"]
        yield from (("value", text) for text in ["0", repr(-value), *numbers])
        yield "type", repr(str(value))
        yield "type", repr(int(value))
        if value == 0:
            yield from (("value", empty) for empty in ("''", "[]"))
        for name in scope.parameters:
            yield "value", f"len({name})"
            yield "value", f"{name}[0]"
    elif isinstance(value, str):
        texts = [text for text in scope.values if text[0] == "'"]
        if value:
            close = get_close_matches(repr(value), texts, 2, 0.75)
            yield from (("spelling", text) for text in close)
        if scope.members and " " in value:
            return  # A message.
        yield from (("value", text) for text in [*texts, "''", "' '", repr(value.swapcase())])
        if value.isalnum():
            yield "type", value
        if value in scope.variables:
            yield "type", f"str({value})"
        if "{" in value:
            yield "spelling", f"f{value!r}"
    else:
        yield from (("value", text) for text in ("0", "[]", "''", "False"))


def _call(node: ast.Call, parent: ast.AST, scope: Scope) -> Rewrites:
    function = scope.text(node.func)
    args = [scope.text(arg) for arg in node.args]
    keywords = [f"{each.arg}={scope.text(each.value)}" for each in node.keywords if each.arg]

    def call(*given: str) -> str:
        return f"{function}({', '.join([*given, *keywords])})"

    may_be_meant = isinstance(parent, ast.Call | ast.keyword) or scope.has_error
    if not isinstance(parent, ast.Expr) and (may_be_meant or not scope.members):
        yield "call", function
        if isinstance(node.func, ast.Attribute):
            yield "extra", scope.text(node.func.value)
    if len(args) == 1:
        if scope.has_error:
            yield "brackets", f"{function}[{args[0]}]"
        if function.endswith(".append"):
            yield "in place", f"{function.removesuffix('.append')} + [{args[0]}]"
        yield "type", args[0]
        if function == "range":
            yield "off by one", call("1", *args)
        inner = node.args[0]
        if isinstance(inner, ast.BinOp) and type(inner.op) in SIGNS:
            left, right = scope.text(inner.left), scope.text(inner.right)
            yield "brackets", f"{call(left)} {SIGNS[type(inner.op)]} {right}"
    if function.endswith(".pop") and not args:
        yield "which item", call("0")
    for place in range(len(args)):
        yield "extra", call(*args[:place], *args[place + 1 :])
        if place > 1:
            yield "brackets", call(*args[: place - 1], f"({args[place - 1]}, {args[place]})")
    yield from (("sides", call(each)) for each in _reordered(args))


def _reordered(items: list[str]) -> Iterator[str]:
    """The items with two neighbours exchanged, or with an end one taken to the other end."""
    for i in range(len(items) - 1):
        exchanged = items.copy()
        exchanged[i], exchanged[i + 1] = items[i + 1], items[i]
        yield ", ".join(exchanged)
    yield ", ".join(items[1:] + items[:1])
    yield ", ".join(items[-1:] + items[:-1])


def _subscript(node: ast.Subscript, scope: Scope) -> Rewrites:
    whole = scope.text(node.value)
    place = scope.text(node.slice)
    yield "part", whole
    if not isinstance(node.slice, ast.Slice):
        if scope.has_error:
            yield "brackets", f"{whole}({place})"
        yield "part", f"{whole}[{place}:]"
        yield from (("attribute", f"{whole}[{place}].{part}") for part in scope.attributes[:6])
        return
    start = scope.text(node.slice.lower) if node.slice.lower else ""
    stop = scope.text(node.slice.upper) if node.slice.upper else ""
    for cut in (f"{stop}:{start}", f"{start}:", f":{stop}", "1:", ":-1", start or stop):
        yield "part", f"{whole}[{cut}]"
    if start and stop:
        yield "part", f"{whole}[{start}:{start} + {stop}]"


def _comparison(node: ast.Compare, scope: Scope) -> Rewrites:
    sides = [scope.text(side) for side in (node.left, *node.comparators)]
    signs = [SIGNS[type(op)] for op in node.ops]

    def chain(signs: list[str]) -> str:
        text = sides[0]
        for sign, side in zip(signs, sides[1:], strict=True):
            text += f" {sign} {side}"
        return text

    others = list(_COMPARISONS)
    if not sides[-1].strip("()").isdigit() and len(signs) == 1:
        others += ["in", "not in"]
    for other in others:
        if [other] * len(signs) != signs:
            yield "comparison", chain([other] * len(signs))
        if len(signs) > 1:
            for place in range(len(signs)):
                yield "comparison", chain([*signs[:place], other, *signs[place + 1 :]])
    yield "sides", f"{sides[-1]} {signs[0]} {sides[0]}"
    yield "condition", sides[0]


def _and_or(node: ast.BoolOp, scope: Scope) -> Rewrites:
    parts = [scope.text(value) for value in node.values]
    sign = f" {SIGNS[type(node.op)]} "
    other_sign = " and " if sign == " or " else " or "
    yield "operator", other_sign.join(parts)
    yield "order", sign.join(parts[::-1])
    yield from (("extra", sign.join(parts[:n] + parts[n + 1 :])) for n in range(len(parts)))
    tests = [value for value in node.values if isinstance(value, ast.Compare)]
    if len(tests) == 1:  # Such as `x == 1 or 2`, and `x or y == 1`.
        yield "half a test", sign.join(_whole_tests(node, tests[0], scope))
    inner = node.values[1]
    if len(parts) == 2 and isinstance(inner, ast.BoolOp):
        first, *rest = map(scope.text, inner.values)
        inner_sign = f" {SIGNS[type(inner.op)]} "
        yield "brackets", inner_sign.join([f"({parts[0]}{sign}{first})", *rest])


def _whole_tests(node: ast.BoolOp, test: ast.Compare, scope: Scope) -> Iterator[str]:
    """The parts of an `and` or an `or`, each made into a comparison like `test`."""
    sign = SIGNS[type(test.ops[0])]
    if test is node.values[0]:
        template = f"{scope.text(test.left)} {sign} {{}}"
    else:
        template = f"{{}} {sign} {scope.text(test.comparators[0])}"
    for value in node.values:
        if value is test:
            yield scope.text(value)
        else:
            yield template.replace("{}", scope.text(value))


def _arithmetic(node: ast.BinOp, scope: Scope) -> Rewrites:
    left, right = scope.text(node.left), scope.text(node.right)
    sign = SIGNS.get(type(node.op))
    others = _MIXED_UP_SIGNS.get(sign or "", ARITHMETIC)
    yield from (("operator", f"{left} {other} {right}") for other in others)
    if right == "(1)":
        yield "off by one", left
    else:
        yield "extra", left
    yield "extra", right
    yield "sides", f"{right} {sign} {left}"
    if isinstance(node.left, ast.Call):
        yield "brackets", f"{left.rstrip(')')} {sign} {right})"
    if isinstance(node.left, ast.BinOp):
        if isinstance(node.left.right, ast.Call):
            yield "brackets", f"{left.rstrip(')')} {sign} {right}))"
        first, second = scope.text(node.left.left), scope.text(node.left.right)
        inner_sign = SIGNS.get(type(node.left.op))
        yield "brackets", f"{first} {inner_sign} ({second} {sign} {right})"
        yield "sides", f"{right} {sign} {second} {inner_sign} {first}"
    if isinstance(node.right, ast.BinOp):
        first, second = scope.text(node.right.left), scope.text(node.right.right)
        inner_sign = SIGNS.get(type(node.right.op))
        yield "brackets", f"({left} {sign} {first}) {inner_sign} {second}"
