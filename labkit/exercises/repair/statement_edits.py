"""Edits that rewrite, move, add or drop whole statements."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations
from typing import cast

from labkit.exercises.copying.listing import INDENT, Listing, statements
from labkit.exercises.repair.class_edits import missing_steps
from labkit.exercises.repair.edits import CodeEdit
from labkit.exercises.repair.expression_edits import ARITHMETIC, SIGNS, Rewrites
from labkit.exercises.repair.gaps import Gap, Loop, gaps_in, inserted, rows_of
from labkit.exercises.repair.scope import Scope
from labkit.exercises.repair.vocabulary import names_in, parameters_in
from labkit.tracing.uses.definitions import last_line

_EMPTY_VALUES = ("0", "[]", "''", "False", "True", "1", "{}", "-1")
_SMALLEST_INPUTS = ("not {}", "len({}) == 1", "{} == 1", "len({}) <= 1", "not {}.strip()")
_IN_PLACE = (
    *("append", "extend", "insert", "remove", "sort", "reverse", "shuffle"),
    *("paste", "on_click", "show_row"),
)
_ADVANCES = ("+= 1", "-= 1", "//= 10", "= False", "= True")
_LONGEST_RUN = 3  # Statements that move together, as a swap through a variable does.


def statement_edits(
    function: ast.FunctionDef, listing: Listing, scope: Scope
) -> Iterator[CodeEdit]:
    """Every small change to the statements of a function."""
    gaps = list(gaps_in(function, listing[function.lineno - 1].depth))
    for statement in statements(function):
        start = statement.lineno - 1
        row = listing[start]
        for kind, text in _rewrites(statement, row.text, scope):
            yield CodeEdit(kind, start, start, start + 1, rows_of(text, row.depth, row.origin))
        yield from _block_edits(statement, listing, scope)
    for _, move in sorted(_moves(gaps, listing), key=lambda each: each[0]):
        if scope.members and move.kind == "order":
            move = move._replace(extra_doubt=2)  # Most of a method's steps can go in any order.
        is_long_way = move.stop - move.start > 2 * _LONGEST_RUN
        if not (scope.members and is_long_way):
            yield move
    yield from _additions(function, gaps, listing, scope)
    if scope.members:
        yield from missing_steps(function, gaps, listing, scope)


def _rewrites(statement: ast.stmt, line: str, scope: Scope) -> Rewrites:
    """Other ways to write a statement's first line."""
    text = scope.text
    given = scope.variables[0] if scope.variables else "_"
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"), [*_, value])):
            yield "print", f"return {text(value)}"
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield "unused", f"{text(left)} = {text(right)}"
        case ast.Expr(ast.Call(method)) if scope.sort_of(method):
            pass  # A method of the student's is called for what it does.
        case ast.Expr(value) if not _works_in_place(value):
            yield "unused", f"return {text(value)}"
            for name in _places(scope):
                yield "unused", f"{name} = {text(value)}"
                yield "unused", f"{name} += {text(value)}"
        case ast.Assign([target], value):
            can_grow = scope.sort_of(target) in ("", "int", "float", "str", "List")
            if can_grow and text(value) not in ("(0)", "([])", "('')"):
                yield "accumulate", f"{text(target)} += {text(value)}"
            if scope.may_be_a_number(target):
                yield "accumulate", f"{text(target)} *= {text(value)}"
            if text(target) in scope.parameters:
                yield "rebinding", f"{text(target)}[:] = {text(value)}"
            if _works_in_place(value):
                yield "in place", text(value)
            if text(target) in scope.unread:
                for place in _places(scope):
                    if place.startswith("self."):
                        yield "owner", f"{place} = {text(value)}"
        case ast.AugAssign(target, op, value):
            yield "accumulate", f"{text(target)} = {text(value)}"
            for sign in ARITHMETIC:
                yield "operator", f"{text(target)} {sign}= {text(value)}"
            yield "sides", f"{text(target)} = {text(value)} {SIGNS.get(type(op))} {text(target)}"
            yield "type", f"{text(target)}.append({text(value)})"
            if isinstance(target, ast.Subscript):
                yield "restart", f"{text(target.value)}.setdefault({text(target.slice)}, 0)\n{line}"
        case ast.Return(None):
            for result in (*scope.variables, *_EMPTY_VALUES):
                yield "value", f"return {result}"
        case ast.Return(ast.expr() as value):
            if b" ".join(scope.source).count(given.encode()) > 1:  # Not only in the def line.
                yield "rebinding", f"{given}[:] = {text(value)}"
            if _works_in_place(value):
                for name in scope.variables:
                    yield "in place", f"{text(value)}\nreturn {name}"
        case ast.If() if line.startswith("elif"):
            yield "branch", line.removeprefix("el")
        case ast.If():
            yield "branch", f"el{line}"
            if not statement.orelse:
                yield "repeat", line.replace("if", "while", 1)
        case ast.While():
            yield "repeat", line.replace("while", "if", 1)
        case ast.FunctionDef(name, args):
            yield from _definition(name, args, line, scope)


def _places(scope: Scope) -> list[str]:
    """Where a result that is thrown away could be kept."""
    places = [name for name in scope.variables if name != "self"]
    for name, sort in scope.members.items():
        if not sort.startswith(("def", "widgets.")):
            places.append(f"self.{name}")
    return places


def _works_in_place(value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and getattr(value.func, "attr", "") in _IN_PLACE


def _definition(name: str, args: ast.arguments, line: str, scope: Scope) -> Rewrites:
    given = ast.unparse(args)
    if scope.has_error:
        yield "parameters", f"def {name}(self, {given}):"
        yield "parameters", f"def {name}({given}, _):" if given else f"def {name}(_):"
    if name.strip("_").lower() in ("init", "int", "innit"):
        yield "spelling", f"def __init__({given}):"
    for arg, default in zip(args.args[::-1], args.defaults[::-1], strict=False):
        if isinstance(default, ast.List | ast.Dict):
            yield "shared default", f"{line}\n{INDENT}{arg.arg} = {arg.arg}.copy()"


def _block_edits(statement: ast.stmt, listing: Listing, scope: Scope) -> Iterator[CodeEdit]:
    start = statement.lineno - 1
    stop = last_line(statement)
    head = listing[start]
    depth_after = listing[stop].depth if stop < len(listing) else 0
    is_whole_block = listing[start - 1].depth < head.depth > depth_after
    if head.depth and not is_whole_block and not isinstance(statement, ast.Pass | ast.FunctionDef):
        yield CodeEdit("needless", start, start, stop, ())
    if isinstance(statement, Loop) and scope.variables:
        again = head._replace(text=f"for _ in range(len({scope.variables[0]})):")
        rows = (again, *_shifted(listing[start:stop], 1))
        if head.depth == 1:
            yield CodeEdit("repeat", start, start, stop, rows, extra_doubt=2)
    if isinstance(statement, ast.If | Loop):
        end = last_line(statement.body[-1])
        if not statement.orelse:
            yield CodeEdit("extra", start, start, stop, _shifted(listing[start + 1 : stop], -1))
            for count in (1, 2):  # What follows may be meant for the other case only.
                rest = listing[stop : stop + count]
                if len(rest) == count and isinstance(statement, ast.If):
                    rows = (head._replace(text="else:"), *_shifted(rest, 1))
                    yield CodeEdit("branch", stop, stop, stop + count, rows)
        elif listing[end].text == "else:":
            rest = listing[end + 1 : stop]
            yield CodeEdit("needless", end + 1, end, stop, ())
            if rest[-1].text.startswith("return"):
                yield CodeEdit("indentation", end + 1, end, stop, _shifted(rest, -1))
            owner = next(row for row in listing[start::-1] if row.depth < head.depth)
            if owner.text.startswith(("for ", "while ")) and rest[0].text.startswith("return"):
                yield CodeEdit("out of the loop", end + 1, end, stop, _shifted(rest, -2))
    if isinstance(statement, ast.If):
        yield from _branch_edits(statement, listing, scope)


def _branch_edits(branch: ast.If, listing: Listing, scope: Scope) -> Iterator[CodeEdit]:
    start = branch.lineno - 1
    end = last_line(branch.body[-1])
    head = listing[start]
    later = branch
    while later.orelse and listing[later.orelse[0].lineno - 1].text.startswith("elif "):
        later = cast(ast.If, later.orelse[0])  # It is brought forward.
        at = later.lineno - 1
        stop = last_line(later.body[-1])
        first = head._replace(text="elif " + head.text.partition(" ")[2])
        moved = listing[at]._replace(text=f"{head.text.split()[0]} {scope.text(later.test)}:")
        rows = (moved, *listing[at + 1 : stop], first, *listing[start + 1 : at])
        yield CodeEdit("order", at, start, stop, rows)
    test = branch.test
    if isinstance(test, ast.Compare):  # A best so far that is never kept.
        for old, new in permutations([test.left, test.comparators[0]]):
            kept = listing[end - 1]._replace(depth=head.depth + 1)
            kept = kept._replace(text=f"{scope.text(old)} = {scope.text(new)}")
            yield CodeEdit("best so far", start, end, end, (kept,))


def _moves(gaps: list[Gap], listing: Listing) -> Iterator[tuple[int, CodeEdit]]:
    """One statement, or a few in a row, taken to another gap. With it is how many rows move."""
    for source in gaps:
        ends = [gap.at for gap in gaps if gap.body is source.body and gap.at > source.at]
        for stop in dict.fromkeys(ends[:_LONGEST_RUN] + ends[-1:]):
            start = source.at
            run = listing[start:stop]
            is_whole_block = start == source.body[0].lineno - 1 and stop == ends[-1]
            if run[0].text == "pass" or is_whole_block:  # Its if or its loop would be left idle.
                continue
            for gap in gaps:
                if start < gap.at < stop or (gap.at == stop and gap.depth > source.depth):
                    continue
                passed = max(start - gap.at, gap.at - stop)
                kind = _kind_of_move(source, gap, passed)
                if kind is None:
                    continue
                rows = _shifted(run, gap.depth - source.depth)
                if gap.at == start:
                    move = CodeEdit(kind, start, start, stop, rows)
                elif gap.at < start:
                    rows = rows + listing[gap.at : start]
                    move = CodeEdit(kind, start, gap.at, stop, rows)
                else:
                    rows = listing[stop : gap.at] + rows
                    move = CodeEdit(kind, start, start, gap.at, rows)
                if gap.depth > source.depth and kind != "into the loop":
                    move = move._replace(extra_doubt=gap.depth - source.depth)
                yield len(run), move


def _kind_of_move(source: Gap, gap: Gap, rows_passed: int) -> str | None:
    """None for a far move, which seldom undoes a slip."""
    if gap.body is source.body:
        return "order"
    if source.loops and source.body is source.loops[-1].body and gap.depth == source.depth - 1:
        return "out of the loop" if source.loops[-1] in gap.body else None
    if gap.loops and gap.body is gap.loops[-1].body and gap.loops[-1] in source.body:
        return "into the loop"
    return "indentation" if rows_passed == 0 else None


def _additions(
    function: ast.FunctionDef, gaps: list[Gap], listing: Listing, scope: Scope
) -> Iterator[CodeEdit]:
    """A statement that the student has left out."""
    top = gaps[0]
    body_rows = range(top.at, gaps[-1].at)
    first = next((row for row in body_rows if listing[row].text != "pass"), top.at)
    base_case = _base_case_in(function)
    for name in parameters_in(function):
        if scope.members:
            break  # A method is given a button, or nothing.
        changes = re.compile(rf"\b{name}(\.({'|'.join(_IN_PLACE)}|pop)\b|\[.*\] =)|del {name}\b")
        for row in body_rows:
            if changes.search(listing[row].text):
                yield inserted("copy", f"{name} = {name}.copy()", top, listing, row)
                break
        for test in _SMALLEST_INPUTS:
            for value in (name, f"{name}[0]", *_EMPTY_VALUES[:6]):
                text = f"if {test.format(name)}:\n{INDENT}return {value}"
                yield inserted("base case", text, top, listing, base_case or first)
    for name in names_in(function):
        if name in (*scope.variables, *scope.outer_names) and name not in scope.parameters:
            for value in _EMPTY_VALUES[:3]:
                edit = inserted("restart", f"{name} = {value}", top, listing, first)
                yield edit._replace(extra_doubt=1)
    for value in (*scope.variables, *_EMPTY_VALUES):
        yield inserted("return", f"return {value}", gaps[-1], listing)
    for gap in gaps:
        if gap.loops:
            yield from _additions_to_a_loop(gap, listing, scope)
        yield from _swaps(gap, listing, scope)


def _base_case_in(function: ast.FunctionDef) -> int | None:
    """The row of a recursive function's first test."""
    if function.name in names_in(function):
        for statement in function.body:
            if isinstance(statement, ast.If):
                return statement.lineno - 1
    return None


def _additions_to_a_loop(gap: Gap, listing: Listing, scope: Scope) -> Iterator[CodeEdit]:
    loop = gap.loops[-1]
    head = loop.lineno - 1
    is_last = gap.at == last_line(gap.body[-1])
    tested = []
    if isinstance(loop, ast.While):
        tested = [name for name in names_in(loop.test) if name in scope.variables]
    if gap.at == head + 1:
        values = list(_EMPTY_VALUES[:5])
        if isinstance(loop, ast.For):
            values.append(ast.unparse(loop.target))
        for name in scope.settable:
            for value in values:
                yield inserted("restart", f"{name} = {value}", gap, listing)
    if is_last or listing[gap.at].text == "continue":
        row = head if is_last else gap.at
        strides = [f"+= {name}" for name in scope.parameters]
        for name in tested:
            for change in (*_ADVANCES, f"= {name}[1:]", *strides):
                yield inserted("advance", f"{name} {change}", gap, listing, row)
    else:
        yield from _leftovers(gap, listing, scope)


def _leftovers(gap: Gap, listing: Listing, scope: Scope) -> Iterator[CodeEdit]:
    """The step that follows a gap in a loop, done once more after the loop."""
    step = _statements_after(gap)[0]
    if not isinstance(step, ast.Expr | ast.AugAssign):
        return
    loop = gap.loops[-1]
    head = loop.lineno - 1
    after = gap._replace(at=last_line(loop), depth=listing[head].depth)
    text = listing[gap.at].text
    for name in names_in(step):
        if name in scope.variables:
            yield inserted("leftover", f"if {name}:\n{INDENT}{text}", after, listing, head)


def _swaps(gap: Gap, listing: Listing, scope: Scope) -> Iterator[CodeEdit]:
    """Two assignments in a row, made at once."""
    match _statements_after(gap)[:2]:
        case [ast.Assign([first], first_value), ast.Assign([second], second_value)]:
            if scope.text(first) not in scope.text(second_value):
                return
            targets = f"{scope.text(first)}, {scope.text(second)}"
            values = f"{scope.text(first_value)}, {scope.text(second_value)}"
            row = listing[gap.at]._replace(text=f"{targets} = {values}")
            yield CodeEdit("swap", gap.at, gap.at, gap.at + 2, (row,))


def _statements_after(gap: Gap) -> list[ast.stmt]:
    return [statement for statement in gap.body if statement.lineno > gap.at]


def _shifted(rows: Listing, steps: int) -> Listing:
    return tuple(row._replace(depth=row.depth + steps) for row in rows)
