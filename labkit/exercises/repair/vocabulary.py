"""The names and values that an edit may put into the student's code."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from keyword import kwlist
from typing import Any

from labkit.exercises.copying.harmless import BUILTINS
from labkit.exercises.copying.listing import Row, listing_of
from labkit.tracing.authorship import code_of, namespace_of
from labkit.tracing.uses.definitions import definition_of

LARGE = 10_000  # A list times a number of this size could fill the memory in one step.
_MOST_DEFINITIONS = 6
_VARIABLE = re.compile(rf"(?<![\w.'])(?!({'|'.join([*kwlist, *BUILTINS])})\b)[A-Za-z_]\w*")


class Reference:
    """What the solution is made of, with the functions and constants beside it that it uses."""

    def __init__(self, solution: Any) -> None:
        self.trees: list[ast.stmt] = []
        values: list[object] = []
        found = [solution]
        waiting = [solution]
        while waiting and len(self.trees) < _MOST_DEFINITIONS:
            part = waiting.pop(0)
            definition = definition_of(part)
            if definition is None:
                continue
            _, tree = definition
            self.trees.append(tree)
            used = [namespace_of(part).get(name) for name in names_in(tree)]
            helpers = [each for each in used if _is_beside(each, part) and each not in found]
            found += helpers
            waiting += helpers
            values += used
        values += [node.value for node in _nodes_in(self.trees) if isinstance(node, ast.Constant)]
        self.values = _short_texts(values)
        self.attributes = attributes_in(*self.trees)
        self.shapes: set[tuple[int, str]] = set()
        for tree in self.trees[:1]:
            self.shapes.update(shape_of(row) for row in listing_of(tree) if row.text != "pass")


def shape_of(row: Row) -> tuple[int, str]:
    """What a line is, whatever its variables are called: its depth, and its other words."""
    return row.depth, _shape(row.text)


@lru_cache(maxsize=512)
def _shape(text: str) -> str:
    return re.sub(r"[() ]", "", _VARIABLE.sub("_", text))


def _short_texts(values: list[object]) -> list[str]:
    """The numbers and strings among these values and their keys, as they are written in code."""
    keys: list[object] = []
    for value in values:
        if isinstance(value, dict):
            keys.extend(value)
    texts = [repr(value) for value in values + keys if type(value) in (int, float, str)]
    # Not a docstring or a message.
    return [text for text in dict.fromkeys(texts) if len(text) < 30 and not text.endswith(".'")]


def _nodes_in(trees: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for tree in trees:
        yield from ast.walk(tree)


def _is_beside(value: object, part: object) -> bool:
    code = code_of(value)
    home = code_of(part)
    if code is None or home is None:
        return False
    return code.co_filename == home.co_filename or value.__module__.startswith("labkit.")


def names_in(tree: ast.AST) -> list[str]:
    """The names that are read or set."""
    return list(dict.fromkeys(node.id for node in ast.walk(tree) if isinstance(node, ast.Name)))


def parameters_in(tree: ast.AST) -> list[str]:
    """The parameters of a function, and of those inside it."""
    return [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]


def variables_in(tree: ast.AST) -> list[str]:
    """The parameters, and the names that are set."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    stored = [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return list(dict.fromkeys(parameters_in(tree) + stored))


def assigned_in(tree: ast.AST) -> list[str]:
    """The variables that an assignment sets. A parameter or a loop's variable may not be one."""
    names = []
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
                names.append(name)
    return list(dict.fromkeys(names))


def unread_in(tree: ast.AST) -> set[str]:
    """The variables that an assignment sets, and that nothing reads."""
    unread = set(assigned_in(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            unread.discard(node.id)
    return unread


def attributes_in(*trees: ast.AST) -> list[str]:
    """The names that follow a dot."""
    names = [node.attr for node in _nodes_in(trees) if isinstance(node, ast.Attribute)]
    return list(dict.fromkeys(names))


def numbers_in(tree: ast.AST) -> list[str]:
    """The whole numbers that are written out."""
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [repr(value) for value in constants if type(value) is int and value < LARGE]
