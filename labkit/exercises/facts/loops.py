"""Facts about a loop: from its words, and from its turns so far."""

import ast
from collections.abc import Iterator
from types import FrameType

from labkit.exercises.facts.fact import Observation, names_in
from labkit.tracing.drawing import Drawing, Drawn, is_data
from labkit.tracing.peeking import UNKNOWN, peek

ONE_TURN = "a loop never has a second turn"
Loop = ast.For | ast.While

_STUCK = 25  # Turns in a row.
_LEAVES = ast.Return | ast.Break | ast.Raise


class Turns:
    """The visits of one call to the heading of one loop."""

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.is_under_way = False
        self._length: int | None = None
        self._tested: dict[str, Drawn] = {}
        self._same_turns = 0

    def visit(self, frame: FrameType) -> Iterator[Observation]:
        """Note one visit, and give what it shows."""
        if isinstance(self.loop, ast.For):
            yield from self._changed_list(self.loop, frame)
        else:
            tested = _tested_values(self.loop.test, frame)
            is_same = self.is_under_way and tested == self._tested
            self._same_turns = self._same_turns + 1 if is_same else 0
            self._tested = tested
        self.is_under_way = True

    def stuck(self) -> Observation | None:
        """The fact about a `while` whose test has stopped changing."""
        if self._same_turns < _STUCK or not self._tested or not self.is_under_way:
            return None
        clauses = [f"{name} stays {value.in_words()}" for name, value in self._tested.items()]
        text = f"makes the same test turn after turn: {', and '.join(clauses)}."
        return Observation("nothing that the loop tests changes", text)

    def _changed_list(self, loop: ast.For, frame: FrameType) -> Iterator[Observation]:
        looped = loop.iter
        if isinstance(looped, ast.Call) and ast.unparse(looped.func) == "enumerate":
            looped = looped.args[0]
        items = peek(looped, frame)
        name = ast.unparse(looped)
        if type(items) is not list or name in names_in(loop, ast.Store):
            return
        if self.is_under_way and self._length not in (None, len(items)):
            change = "adds to it, so it meets the new items too"
            if self._length and len(items) < self._length:
                change = "takes items out of it, so it skips some"
            text = f"goes through {name} while the loop {change}."
            yield Observation("a list changes while it is looped over", text)
        self._length = len(items)


def _tested_values(test: ast.AST, frame: FrameType) -> dict[str, Drawn]:
    if isinstance(test, ast.Name | ast.Attribute):
        value = peek(test, frame)
        if value is not UNKNOWN and is_data(value):
            drawn = Drawing().value(value)
            return {} if drawn.kind == "pairs" else {ast.unparse(test): drawn}
    values: dict[str, Drawn] = {}
    for part in ast.iter_child_nodes(test):
        values |= _tested_values(part, frame)
    return values


def one_turn_only(loop: Loop) -> Iterator[Observation]:
    """The fact about a loop that is left on every way through its block."""
    can_go_round = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
    if always_leaves(loop.body) and not can_go_round:
        text = "starts a loop that never has a second turn: it is always left during the first."
        yield Observation(ONE_TURN, text)


def always_leaves(block: list[ast.stmt]) -> bool:
    """Whether every way through a block meets return, break or raise."""
    for statement in block:
        if isinstance(statement, _LEAVES):
            return True
        match statement:
            case ast.If(_, body, otherwise) if always_leaves(body) and always_leaves(otherwise):
                return True
    return False


def forgotten(statement: ast.stmt, loop: Loop, function: ast.AST) -> Iterator[Observation]:
    """The fact about a total or a list that starts again in each turn, and is read only later."""
    match statement:
        case ast.Assign([ast.Name(name)], ast.Constant() | ast.List([]) | ast.Dict([])):
            reads_inside = names_in(loop, ast.Load).count(name)
            is_read_later = names_in(function, ast.Load).count(name) > reads_inside
            additions, own_reads = _additions_to(name, loop)
            if additions and reads_inside == own_reads and is_read_later:
                text = f"starts {name} again in every turn of the loop, so earlier turns are lost."
                yield Observation("a total starts again in every turn", text)


def _additions_to(name: str, loop: Loop) -> tuple[int, int]:
    """How many statements build on a variable, and how often those read it."""
    additions = reads = 0
    for node in ast.walk(loop):
        match node:
            case (
                ast.AugAssign(ast.Name(target))
                | ast.Assign([ast.Name(target)], ast.BinOp())
                | ast.Assign([ast.Subscript(ast.Name(target))])
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(target), "append" | "insert")))
            ) if target == name:
                additions += 1
                reads += names_in(node, ast.Load).count(name)
    return additions, reads
