"""What a cell defines, or tries to define if Python cannot read it."""

import ast
import re
import warnings
from difflib import SequenceMatcher
from functools import lru_cache

_FIRST_WORDS = re.compile(r"^(\w[\w ]*?) *([(:=].*)?$", re.MULTILINE)
LONG_NAME = 7  # A shorter one is often a letter away from another word: power, lower.


@lru_cache(maxsize=512)
def parsed(cell: str) -> list[ast.stmt] | None:
    """The cell's statements, or None if it has a syntax error."""
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(cell, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            return ast.parse(cell).body
        except (SyntaxError, ValueError):
            return None


@lru_cache(maxsize=512)
def definitions_in(cell: str) -> dict[str, ast.stmt]:
    """The statements at the cell's margin that define a name, by that name."""
    definitions: dict[str, ast.stmt] = {}
    for statement in parsed(cell) or []:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                definitions[name] = statement
    return definitions


def tries_to_define(name: str, cell: str) -> bool:
    """Whether a line at the margin is, or is nearly, the start of its definition."""
    for words, rest in _FIRST_WORDS.findall(cell):
        if words == name and (rest.endswith(":") or rest.startswith("=")):
            return True
        may_be_misspelt = len(name) >= LONG_NAME and not words[-1].isdigit()
        is_near = any(slips(words, f"{keyword} {name}") <= 1 for keyword in ("def", "class"))
        if is_near and (may_be_misspelt or words.endswith(name)):
            return True
    return False


def slips(typed: str, meant: str) -> int:
    """How many letters are wrong, apart from capitals, spaces and underscores."""
    typed, meant = (re.sub("[ _]", "", text).lower() for text in (typed, meant))
    matching = sum(
        block.size for block in SequenceMatcher(None, typed, meant).get_matching_blocks()
    )
    return max(len(typed), len(meant)) - matching


def _is_blank(definition: ast.stmt) -> bool:
    """Whether it is a starter, which loses nothing by being replaced."""
    for node in ast.walk(definition):
        match node:
            case ast.FunctionDef() | ast.ClassDef() | ast.Raise() | ast.Pass():
                continue
            case ast.Expr(ast.Constant()):
                continue
            case ast.stmt():
                return False
    return True


def pushes_aside(later: ast.stmt, earlier: ast.stmt) -> bool:
    """Whether a second definition of a name loses anything of the first."""
    if not isinstance(earlier, ast.FunctionDef | ast.ClassDef) or _is_blank(earlier):
        return False
    match later:
        case ast.Assign():
            return False  # It is meant, as in `power = cache(power)`.
        case ast.ClassDef(name, [ast.Name(base)]) if base == name:
            return False  # `class Game(Game):` builds on the earlier one.
    return ast.dump(later) != ast.dump(earlier)
