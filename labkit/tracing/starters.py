"""Tells an exercise that has not been started from one that has."""

import ast
import dis
import inspect
import re
import textwrap
from types import CodeType

from labkit.tracing.authorship import code_of

_IDLE_OPERATIONS = {
    *("RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE", "LOAD_GLOBAL"),
    *("PUSH_NULL", "PRECALL", "CALL", "RAISE_VARARGS", "POP_TOP"),
}


def is_starter(answer: object) -> bool:
    """Whether a function, class or written answer is still as good as blank."""
    if isinstance(answer, str):
        # The starter is headings, each ending in a colon.
        lines = map(str.strip, answer.splitlines())
        return all(re.fullmatch(r"([\w -]{1,30}:)?[\s.…]*", line) for line in lines)
    if isinstance(answer, type):
        methods = [part for part in vars(answer).values() if code_of(part)]
        return answer.__bases__ == (object,) and all(map(is_starter, methods))
    code = code_of(answer)
    if code is None:
        return answer is None or answer is ...
    return _does_nothing(code) and not _has_dead_code(code)


def _does_nothing(code: CodeType) -> bool:
    names = set(code.co_names)
    constants = set(code.co_consts) - {None, ...}
    if names != {"NotImplementedError"}:
        loaded = {op.argval for op in dis.get_instructions(code) if op.opcode in dis.hasconst}
        if names or loaded - {None, ...}:
            return False
    return all(isinstance(constant, str) for constant in constants) and all(
        op.opname in _IDLE_OPERATIONS for op in dis.get_instructions(code)
    )


def _has_dead_code(code: CodeType) -> bool:
    """Whether she wrote below the starter's `raise`. The compiler drops such lines."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(code))).body[0]
    except (OSError, SyntaxError):
        return False
    body = getattr(definition, "body", [])
    return any(not isinstance(line, ast.Raise | ast.Pass | ast.Expr) for line in body)
