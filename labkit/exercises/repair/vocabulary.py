"""The names, values and phrases that an edit may put into her code."""

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import permutations
from typing import Any

from labkit.exercises.repair.listing import definition_of
from labkit.tracing.authorship import code_of, namespace_of

LARGE = 10_000  # A list times a number of this size could fill the memory in one step.
_MOST_DEFINITIONS = 6
_MOST_UNKNOWNS = 2  # Variables in a phrase that have to be matched with hers.
_WORDS = re.compile(r"\w+|'[^']*'|[<>=!/]+|[^\s()]")


class Reference:
    """What the solution is made of, with the functions and constants beside it that it uses."""

    def __init__(self, solution: Any) -> None:
        self.trees: list[ast.AST] = []
        values: list[object] = []
        parts = [solution]
        for part in parts:
            if (definition := definition_of(part)) and len(self.trees) < _MOST_DEFINITIONS:
                self.trees.append(definition[1])
                used = [namespace_of(part).get(name) for name in names_in(definition[1])]
                parts += [each for each in used if _is_beside(each, part) and each not in parts]
                values += used
        nodes = [node for tree in self.trees for node in ast.walk(tree)]
        values += [node.value for node in nodes if isinstance(node, ast.Constant)]
        values += [key for value in values if isinstance(value, dict) for key in value]
        texts = [repr(value) for value in values if type(value) in (int, float, str)]
        # Not a docstring or a message.
        self.values = [
            text for text in dict.fromkeys(texts) if len(text) < 30 and text[-2:] != ".'"
        ]
        self.attributes = attributes_in(*self.trees)

    def phrases(self, kind: Any, her_function: ast.AST) -> Iterator[tuple[ast.AST, list[str]]]:
        """Each node of this kind in the solution, and every way to write it in her variables."""
        hers = variables_in(her_function)
        for tree in self.trees:
            known = {name: name for name in variables_in(tree) if name in hers}
            if tree is self.trees[0]:
                known |= dict(zip(parameters_in(tree), parameters_in(her_function), strict=False))
            for node in ast.walk(tree):
                if node is tree or not isinstance(node, kind):
                    continue
                unknown = [n for n in names_in(node) if n in variables_in(tree) and n not in known]
                if len(unknown) <= _MOST_UNKNOWNS:
                    choices = permutations(
                        [n for n in hers if n not in known.values()], len(unknown)
                    )
                    renamings = (known | dict(zip(unknown, c, strict=True)) for c in choices)
                    text = ast.unparse(node)
                    yield node, [_renamed(text, renaming) for renaming in renamings]


def _is_beside(value: object, part: object) -> bool:
    code, home = code_of(value), code_of(part)
    if code is None or home is None:
        return False
    return code.co_filename == home.co_filename or value.__module__.startswith("labkit.")


def _renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"(?<![\w.'])\w+", lambda word: names.get(word[0], word[0]), text)


def are_alike(first: str, second: str) -> bool:
    """Whether two expressions share most of their words and signs."""
    return SequenceMatcher(None, _WORDS.findall(first), _WORDS.findall(second)).ratio() >= 0.6


def names_in(tree: ast.AST) -> list[str]:
    """The names that are read or set."""
    return list(dict.fromkeys(n.id for n in ast.walk(tree) if isinstance(n, ast.Name)))


def parameters_in(tree: ast.AST) -> list[str]:
    """The parameters of a function, and of those inside it."""
    return [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]


def variables_in(tree: ast.AST) -> list[str]:
    """The parameters, and the names that are set."""
    stored = [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    return list(dict.fromkeys(parameters_in(tree) + stored))


def attributes_in(*trees: ast.AST) -> list[str]:
    """The names that follow a dot."""
    nodes = (node for tree in trees for node in ast.walk(tree))
    return list(dict.fromkeys(node.attr for node in nodes if isinstance(node, ast.Attribute)))


def numbers_in(tree: ast.AST) -> list[str]:
    """The whole numbers that are written out."""
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [repr(value) for value in constants if type(value) is int and value < LARGE]
