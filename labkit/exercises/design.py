"""Remarks on the design of a class that works. Each states only what is plain in its code."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from labkit.text import listed
from labkit.tracing.authorship import blank_lines_above, is_student_code, namespace_of
from labkit.tracing.uses.definitions import definition_of
from labkit.tracing.uses.names import names_used

MOST_REMARKS = 3
_REPEATED_LINES = 3
_LONG_METHOD = 30  # Statements.
_CHANGING = ("append", "clear", "extend", "insert", "pop", "remove")
_SAYS_NOTHING = re.compile(r"[a-w]\d*")  # x, y and z may be coordinates.

Definition = tuple[str, ast.stmt]  # With the file that it is in.


def design_remarks(answer: Any, other_exercises: Collection[str]) -> list[str]:
    """The few that matter most, about the class and its own helpers."""
    notebook = namespace_of(answer)
    names = [name for name in names_used(answer, notebook) if name not in other_exercises]
    definitions: list[Definition] = []
    for value in filter(is_student_code, [answer, *map(notebook.get, names)]):
        if (definition := definition_of(value)) and definition not in definitions:
            definitions.append(definition)
    nodes = [node for _, statement in definitions for node in ast.walk(statement)]
    variables = [name for name in names if name in notebook and not callable(notebook[name])]
    variables = [name for name in variables if not hasattr(notebook[name], "__spec__")]
    kinds = [
        _changed_globals(nodes, variables, notebook),
        _one_handler(nodes),
        _repeated_blocks(definitions),
        _empty_names(nodes, variables),
        _long_methods(nodes),
    ]
    first_of_each_kind = chain.from_iterable(islice(kind, 1) for kind in kinds)
    return list(islice(first_of_each_kind, MOST_REMARKS))


def _changed_globals(
    nodes: list[ast.AST], variables: list[str], notebook: Mapping[str, Any]
) -> Iterator[str]:
    changed = []
    for function in _functions(nodes):
        inside = list(ast.walk(function))
        declared = [name for node in inside if isinstance(node, ast.Global) for name in node.names]
        own = {node.arg for node in inside if isinstance(node, ast.arg)}
        for node in inside:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                own.add(node.id)
        changed += [name for name in declared if name in own]
        for name in filter(None, map(_changed_in_place, inside)):
            if name in variables and name not in own and isinstance(notebook[name], list | dict):
                changed.append(name)
    if changed:
        yield (
            f"Your code changes {listed(sorted(set(changed)))}, outside the object. Two objects of "
            "your class would share that. What belongs to one object goes on self."
        )


def _changed_in_place(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _CHANGING:
            return name
        case ast.Subscript(ast.Name(name), ctx=ast.Store()):
            return name
    return ""


def _one_handler(nodes: list[ast.AST]) -> Iterator[str]:
    handlers: Counter[str] = Counter()
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(attr="on_click"), [ast.Attribute(attr=name)]):
                handlers[name] += 1
    for function in _functions(nodes):
        branches = [node for node in ast.walk(function) if isinstance(node, ast.If)]
        parameters = [each.arg for each in function.args.args[1:]]
        asking = [each for each in branches if _reads_any(each.test, parameters)]
        if handlers[function.name] and len(asking) > 1:
            yield (
                f"{function.name} asks which button was clicked, and then does one of several "
                "jobs. With a method for each button, each job would have a name."
            )


def _reads_any(test: ast.expr, names: list[str]) -> bool:
    return any(isinstance(node, ast.Name) and node.id in names for node in ast.walk(test))


def _repeated_blocks(definitions: list[Definition]) -> Iterator[str]:
    for file, statement in definitions:
        first_seen: dict[str, ast.stmt] = {}
        for function in _functions(list(ast.walk(statement))):
            if function.name == "__init__":
                continue  # It sets the same attributes that a new round does.
            for block in _blocks_in(function):
                first = first_seen.setdefault("".join(map(ast.dump, block)), block[0])
                if abs(first.lineno - block[0].lineno) >= _REPEATED_LINES:
                    lines = sorted([first.lineno, block[0].lineno])
                    one, other = (line + blank_lines_above(file) for line in lines)
                    yield (
                        f"The steps from line {one} of the cell are written again from line "
                        f"{other}. If they were one method, a change would be made only once."
                    )


def _blocks_in(function: ast.FunctionDef) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(function):
        for body in getattr(node, "body", None), getattr(node, "orelse", None):
            if isinstance(body, list):
                for start in range(len(body) - _REPEATED_LINES + 1):
                    yield body[start : start + _REPEATED_LINES]


def _empty_names(nodes: list[ast.AST], variables: list[str]) -> Iterator[str]:
    names = [function.name for function in _functions(nodes)] + variables
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                names.append(name)
    if empty := list(filter(_SAYS_NOTHING.fullmatch, names)):
        yield (
            f"A reader cannot tell what you mean by {listed(sorted(set(empty)))}. "
            "A name such as bet or next_card says what a thing holds or does."
        )


def _long_methods(nodes: list[ast.AST]) -> Iterator[str]:
    for function in _functions(nodes):
        steps = sum(isinstance(node, ast.stmt) for node in ast.walk(function)) - 1
        if steps > _LONG_METHOD and function.name != "__init__":
            yield f"{function.name} has {steps} steps. Which of them could be a method with a name?"


def _functions(nodes: list[ast.AST]) -> list[ast.FunctionDef]:
    return [node for node in nodes if isinstance(node, ast.FunctionDef)]
