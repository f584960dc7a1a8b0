"""Facts about an item of a list that is taken for a place in it."""

import ast
from collections.abc import Iterator
from types import FrameType

from labkit.exercises.facts.fact import Observation
from labkit.tracing.peeking import peek
from labkit.tracing.source import nodes_of

_PICK_AN_ITEM = ("min", "max", "random.choice")


class Items:
    """Which variables of one call hold an item that was taken from a list."""

    def __init__(self, is_in_place: bool) -> None:
        self._is_in_place = is_in_place  # Whether the task is to change the list.
        self._lists: dict[str, str] = {}

    def facts_on(self, statement: ast.stmt, frame: FrameType) -> Iterator[Observation]:
        """What a statement shows. Give this every statement that runs, in order."""
        for node in nodes_of(statement):
            match node:
                case ast.Subscript(owner, place) | ast.Call(
                    ast.Attribute(owner, "pop" | "insert"), [place, *_]
                ):
                    name = ast.unparse(owner)
                    if self._list_of(place) == name and type(peek(owner, frame)) is list:
                        text = (
                            f"uses {ast.unparse(place)} as a place in {name}, but it comes from "
                            "one of the items. Places are counted 0, 1, 2 and so on."
                        )
                        yield Observation("an item is used as a place", text)
        yield from self._swapped_names(statement)
        self._note(statement)

    def _swapped_names(self, statement: ast.stmt) -> Iterator[Observation]:
        match statement:
            case ast.Assign(
                [ast.Tuple([ast.Name(first), ast.Name(second)])], ast.Tuple([ast.Name(other), _])
            ) if other == second and self._is_in_place and (items := self._lists.get(first)):
                text = f"swaps the names {first} and {second}. That moves nothing in {items}."
                yield Observation("only a name changes", text)

    def _note(self, statement: ast.stmt) -> None:
        found = {}
        match statement:
            case ast.For(ast.Name(name), ast.Name() | ast.Attribute() as items):
                found[name] = ast.unparse(items)
            case ast.Assign([ast.Name(name)], value):
                found[name] = self._list_of(value)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, value in zip(targets, values, strict=False):
                    found[ast.unparse(target)] = self._list_of(value)
        for node in nodes_of(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._lists.pop(node.id, None)
        self._lists |= found

    def _list_of(self, value: ast.expr) -> str:
        """The list of which this is an item, or ""."""
        match value:
            case ast.Name(name) | ast.BinOp(ast.Name(name), ast.Add() | ast.Sub(), ast.Constant()):
                return self._lists.get(name, "")
            case ast.Subscript(owner, place) if not isinstance(place, ast.Slice):
                return ast.unparse(owner)
            case ast.Call(function, [items]) if ast.unparse(function) in _PICK_AN_ITEM:
                return ast.unparse(items)
        return ""
