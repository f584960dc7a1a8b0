"""Facts about a whole function that has been called."""

import ast
from collections.abc import Iterator
from types import CodeType, FrameType

from labkit.cards.card import Card
from labkit.cards.pictures import is_picture
from labkit.exercises.facts.fact import Observation, names_in
from labkit.exercises.facts.loops import always_leaves
from labkit.tracing.authorship import global_names
from labkit.tracing.source import tree_of

Found = Iterator[tuple[ast.stmt, Observation]]


def dead_code(function: ast.FunctionDef) -> Found:
    """A statement that comes after return or break."""
    for node in ast.walk(function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if not isinstance(block, list):
                continue
            for place, statement in enumerate(block):
                is_filler = isinstance(statement, ast.Raise | ast.Pass | ast.Break)
                if always_leaves(block[:place]) and not is_filler:
                    text = "can never run: every way to it meets return, break or raise first."
                    yield statement, Observation("a line can never run", text)
                    break


def ignored_parameters(function: ast.FunctionDef, frame: FrameType) -> Found:
    """A parameter that is never read, or that is given a new value first."""
    for parameter in function.args.args:
        name = parameter.arg
        if name == "self":
            continue
        if name not in names_in(function, ast.Load) + _built_on(function):
            text = f"has the parameter {name}, which the function never uses."
            if outside := _outside_variables(frame):
                text += f" It works on {outside}, from elsewhere in the notebook."
            yield function, Observation("a parameter is ignored", text)
            continue
        for statement in function.body:
            if name in names_in(statement, ast.Load) + _built_on(statement):
                break
            if isinstance(statement, ast.Assign) and name in names_in(statement, ast.Store):
                text = f"gives {name} a new value, before the one that was passed in is used."
                yield statement, Observation("a parameter is ignored", text)
                break


def unread_variables(function: ast.FunctionDef, frame: FrameType) -> Found:
    """A variable that is set and never read. It may be meant for an attribute of that name."""
    unread = set(frame.f_code.co_varnames) - set(names_in(function, ast.Load))
    for statement in ast.walk(function):
        match statement:
            case ast.Assign([ast.Name(name)]) if name in unread and name != "_":
                text = f"sets {name}, which nothing ever reads."
                for owner, value in frame.f_locals.items():
                    if owner == "self" or (hasattr(value, "__dict__") and name in dir(value)):
                        text += f" That is not {owner}.{name}."
                yield statement, Observation("a variable is never read", text)


def kept_variables(function: ast.FunctionDef) -> Found:
    """A `global` variable, which carries one call's work into the next."""
    for statement in function.body:
        if isinstance(statement, ast.Global):
            names = " and ".join(statement.names)
            text = f"makes {names} global, so each call starts from what the last one left there."
            yield statement, Observation("a global variable is changed", text)


def renamed_list(function: ast.FunctionDef) -> Found:
    """In a function that must change its first argument, that name is given to another list."""
    for parameter in function.args.args[:1]:
        name = parameter.arg
        for statement in ast.walk(function):
            if not isinstance(statement, ast.Assign):
                continue
            if any(ast.unparse(target) == name for target in statement.targets):
                text = f"gives the name {name} to something else. That does not change the list "
                yield statement, Observation("only a name changes", text + "that was passed in.")


def _built_on(tree: ast.AST) -> list[str]:
    """The names that `+=` and the like read."""
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.AugAssign)]
    return [ast.unparse(node.target) for node in nodes]


def _outside_variables(frame: FrameType) -> str:
    names = []
    for name in dict.fromkeys(global_names(frame.f_code)):
        value = frame.f_globals.get(name)
        if name.islower() and (isinstance(value, list | dict | Card) or is_picture(value)):
            names.append(name)
    return " and ".join(names)


def has_effects(code: CodeType) -> bool:
    """Whether a function changes a list or an object that its caller can see, or may do so."""
    function = tree_of(code)
    if function is None:
        return True
    own = code.co_varnames[code.co_argcount :]
    for node in ast.walk(function):
        match node:
            case ast.Global() | ast.Nonlocal():
                return True
            case (
                ast.Subscript(owner, _, ast.Store() | ast.Del())
                | ast.Attribute(owner, _, ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(owner)))
                | ast.Attribute(owner, "pop")
            ) if ast.unparse(owner) not in own:
                return True
    return False
