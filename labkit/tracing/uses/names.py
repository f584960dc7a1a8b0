"""The names that an answer reads, directly or through the student's other code."""

import ast
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from types import CodeType
from typing import TypeVar

from labkit.tracing.authorship import global_names, is_library_file, is_student_code, namespace_of
from labkit.tracing.problems import brief
from labkit.tracing.uses.definitions import codes_in, definition_of

Item = TypeVar("Item", bound=Hashable)


def follow(starts: Iterable[Item], uses: Callable[[Item], Iterable[Item]]) -> list[Item]:
    """The starts and all that they lead to, each once, and after what it uses.

    >>> follow(["game"], {"game": ["rule", "card"], "rule": ["card"], "card": []}.get)
    ['card', 'rule', 'game']
    """
    seen = set()
    ordered = []

    def visit(item: Item) -> None:
        if item not in seen:
            seen.add(item)
            for used in uses(item):
                visit(used)
            ordered.append(item)

    for start in starts:
        visit(start)
    return ordered


def names_used(answer: object, notebook: Mapping[str, object]) -> list[str]:
    """Every global name that the answer reaches, whether or not the notebook has it."""
    return follow(names_read(answer), lambda name: names_read(notebook.get(name)))


def code_has(answer: object, pattern: str) -> bool:
    """Whether the answer, its helpers or its numbers match. Comments and docstrings do not."""
    notebook = namespace_of(answer)
    texts = []
    for value in [answer, *map(notebook.get, names_used(answer, notebook))]:
        if type(value) is int:
            texts.append(brief(value))
        elif is_student_code(value) and (definition := definition_of(value)):
            texts.append(re.sub(r'(?s)""".*?"""', "", ast.unparse(definition[1])))
    return any(re.search(pattern, text) for text in texts)


def names_read(value: object) -> list[str]:
    """The global names in one function or class of the student's. Other values have none."""
    # A base class may have lost its name, as after `class Game(Game):`.
    parts = value.__mro__ if isinstance(value, type) else [value]
    names: list[str] = []
    for part in filter(is_student_code, parts):
        if definition := definition_of(part):
            names += _names_in(definition[1])  # Unlike code, it shows decorators and defaults.
            continue
        for code in codes_in(part):
            if not is_library_file(code.co_filename):
                names += _names_in(code)
    return names


@lru_cache(maxsize=256)  # A panel asks at every click.
def _names_in(code: CodeType | ast.stmt) -> tuple[str, ...]:
    if isinstance(code, ast.stmt):
        code = compile(ast.Module([code], []), "<cell>", "exec")
    return tuple(dict.fromkeys(global_names(code)))
