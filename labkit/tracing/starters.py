"""Tells an exercise that has not been started from one that has."""

import ast
import dis
import inspect
import re
import textwrap
from functools import cache
from types import CodeType

from labkit.tracing.authorship import code_of
from labkit.tracing.uses.definitions import codes_in, definition_of


def is_starter(answer: object, handed_out: str = "") -> bool:
    """Whether a function, class or written answer is as good as blank, or is as `handed_out`."""
    if handed_out and answer == handed_out:
        return True
    if handed_out and (definition := definition_of(answer)):
        return ast.unparse(definition[1]) == handed_out or is_starter(answer)
    if isinstance(answer, str):
        # The starter is headings, each ending in a colon.
        lines = map(str.strip, answer.splitlines())
        return all(re.fullmatch(r"([\w -]{1,30}:)?[\s.…]*", line) for line in lines)
    if isinstance(answer, type):
        methods = [part for part in vars(answer).values() if code_of(part)]
        can_be_blank = answer.__bases__ == (object,) or _is_handed_out_subclass(answer)
        return can_be_blank and all(map(is_starter, methods))
    code = code_of(answer)
    if code is None:
        return answer is None or answer is ...
    return _does_nothing(code) and not _has_dead_code(code)


def _is_handed_out_subclass(kind: type) -> bool:
    """Any other has the work of its base, as `class Game(Game):` or `class Game(Mine):` has."""
    raises = ["NotImplementedError" in code.co_names for code in codes_in(kind)]
    return kind.__bases__[0].__name__ != kind.__name__ and bool(raises) and all(raises)


def _does_nothing(code: CodeType) -> bool:
    """Whether it does no more than `pass`, or than raising NotImplementedError with any message."""
    if code.co_names != ("NotImplementedError",):
        return not code.co_names and _operations(code) == _compiled("pass")
    blank = _compiled("raise NotImplementedError('')") + _compiled("NotImplementedError()")
    messages = [each for each in code.co_consts if isinstance(each, str)]
    return all((name, value) in blank or value in messages for name, value in _operations(code))


def _operations(code: CodeType) -> list[tuple[str, object]]:
    return [(op.opname, op.argval) for op in dis.get_instructions(code) if op.opname != "NOP"]


@cache
def _compiled(body: str) -> list[tuple[str, object]]:
    """The operations of a function with this body, which differ from one Python to the next."""
    module = compile(f"def blank(): {body}", "<blank>", "exec")
    functions = [constant for constant in module.co_consts if inspect.iscode(constant)]
    return _operations(functions[0])


def _has_dead_code(code: CodeType) -> bool:
    """Whether the student wrote below the starter's `raise`. The compiler drops such lines."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(code))).body[0]
    except (OSError, SyntaxError):
        return False
    body = getattr(definition, "body", [])
    return any(not isinstance(line, ast.Raise | ast.Pass | ast.Expr) for line in body)
