"""The names, values and phrases that an edit may put into the student's code."""

import ast
import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import permutations
from typing import Any

from labkit.tracing.authorship import code_of, namespace_of
from labkit.tracing.uses.definitions import definition_of

LARGE = 10_000  # A list times a number of this size could fill the memory in one step.
_MOST_DEFINITIONS = 6
_MOST_UNKNOWNS = 2  # Variables in a phrase that have to be matched with the student's.
_WORDS = re.compile(r"\w+|'[^']*'|[<>=!/]+|[^\s()]")


class Reference:
    """What the solution is made of, with the functions and constants beside it that it uses."""

    def __init__(self, solution: Any) -> None:
        self.trees: list[ast.AST] = []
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

    def phrases(self, kind: Any, student_function: ast.AST) -> Iterator[tuple[ast.AST, list[str]]]:
        """Each node of this kind in the solution, and its texts in the student's variables."""
        student_variables = variables_in(student_function)
        student_parameters = parameters_in(student_function)
        for tree in self.trees:
            variables = variables_in(tree)
            known = {name: name for name in variables if name in student_variables}
            if tree is self.trees[0]:
                known.update(zip(parameters_in(tree), student_parameters, strict=False))
            unmatched = [name for name in student_variables if name not in known.values()]
            for node in ast.walk(tree):
                if node is tree or not isinstance(node, kind):
                    continue
                used = [name for name in names_in(node) if name in variables]
                unknown = [name for name in used if name not in known]
                if len(unknown) > _MOST_UNKNOWNS:
                    continue
                text = ast.unparse(node)
                texts = []
                for choice in permutations(unmatched, len(unknown)):
                    renaming = known | dict(zip(unknown, choice, strict=True))
                    texts.append(_renamed(text, renaming))
                yield node, texts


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


def _renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"(?<![\w.'])\w+", lambda word: names.get(word[0], word[0]), text)


def are_alike(first: str, second: str) -> bool:
    """Whether two expressions share most of their words and signs."""
    return SequenceMatcher(None, _WORDS.findall(first), _WORDS.findall(second)).ratio() >= 0.6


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


def attributes_in(*trees: ast.AST) -> list[str]:
    """The names that follow a dot."""
    names = [node.attr for node in _nodes_in(trees) if isinstance(node, ast.Attribute)]
    return list(dict.fromkeys(names))


def numbers_in(tree: ast.AST) -> list[str]:
    """The whole numbers that are written out."""
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [repr(value) for value in constants if type(value) is int and value < LARGE]
