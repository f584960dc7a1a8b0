"""Finds games that are the same after renaming. Their code is only read, never run."""

import ast
import warnings
from collections.abc import Iterator

from labkit.grading.ledger.courses import KeptCourse
from labkit.grading.marks import Mark, StudentReport

# With fewer kinds of statement that the lesson does not show, two people may well agree by chance.
FEWEST_OWN_STATEMENTS = 16

Token = str | tuple[object, str]  # A piece of syntax, or else a name and what it belongs to.
Fingerprint = tuple[str | int, ...]

_NAME_FIELDS = {"id", "arg", "attr", "name"}
_IGNORED_FIELDS = {"ctx", "kind", "annotation", "returns", "type_comment"}


def alike_games(
    course: KeptCourse, reports: list[StudentReport]
) -> list[tuple[str, list[str], bool]]:
    """For each game worth a look: its exercise, who handed it in, and if it is the solution."""
    games: dict[tuple[str, str, Fingerprint], dict[str, Mark]] = {}
    for report in reports:
        for mark in report.marks:
            if mark.status != "not started" and (fingerprint := _fingerprint(mark.source)):
                key = mark.notebook, mark.exercise, fingerprint
                games.setdefault(key, {})[report.student.label] = mark
    alike = []
    for notebook in sorted({notebook for notebook, _, _ in games}):
        given: set[tuple[str, ...]] = set()
        for cell in course.given.get(notebook, []):
            given.update(_kinds_of_statement(cell))
        solutions = set(map(_fingerprint, course.solved.get(notebook, [])))
        for (lesson, exercise, fingerprint), marks in games.items():
            is_solution = fingerprint in solutions
            if lesson != notebook or (len(marks) == 1 and not is_solution):
                continue
            mark = next(iter(marks.values()))
            could_be_starter = not given and mark.status != "passed"
            own = set(_kinds_of_statement(mark.source)) - given
            if len(own) >= FEWEST_OWN_STATEMENTS and not could_be_starter:
                alike.append((exercise, sorted(marks), is_solution))
    return sorted(alike)


def _parsed(source: str) -> ast.Module:
    """The code as a tree, which is empty if it is not plain Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.parse("")


def _fingerprint(source: str) -> Fingerprint:
    """The code with each name replaced by a number, in order of first use."""
    tree = _parsed(source)
    numbers: dict[Token, int] = {}
    try:
        tokens = _tokens(tree, {}) if tree.body else []
    except RecursionError:
        return ()
    return tuple(t if isinstance(t, str) else numbers.setdefault(t, len(numbers)) for t in tokens)


def _kinds_of_statement(source: str) -> Iterator[tuple[str, ...]]:
    """The outline of each simple statement, and of each condition."""
    for node in ast.walk(_parsed(source)):
        if isinstance(node, ast.If | ast.While):
            yield _outline(_tokens(node.test, {}))
        elif isinstance(node, ast.stmt) and not hasattr(node, "body") and not _is_idle(node):
            yield _outline(_tokens(node, {}))


def _outline(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(token if isinstance(token, str) else "" for token in tokens)


def _is_idle(node: object) -> bool:
    """Whether this is a docstring, an import or `pass`."""
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Import | ast.ImportFrom | ast.Pass)


def _tokens(node: object, owners: dict[str, ast.AST], in_class: bool = False) -> list[Token]:
    """The tree, flattened. `owners` gives the function that each local variable belongs to."""
    if not isinstance(node, ast.AST):
        return [repr(node)]
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        owners = owners | dict.fromkeys(_local_names(node), node)
    tokens: list[Token] = [type(node).__name__]
    for field, value in ast.iter_fields(node):
        if field in _NAME_FIELDS and isinstance(value, str):
            tokens.append(("member" if in_class else _owner(node, value, owners), value))
        elif isinstance(value, list):
            holds_methods = isinstance(node, ast.ClassDef) and field == "body"
            parts = [_tokens(each, owners, holds_methods) for each in value if not _is_idle(each)]
            if holds_methods or isinstance(node, ast.Module):
                parts.sort(key=_outline)
            tokens += ["[", *(token for part in parts for token in part), "]"]
        elif field not in _IGNORED_FIELDS:
            tokens += _tokens(value, owners)
    return tokens


def _local_names(function: ast.AST) -> Iterator[str]:
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _owner(node: ast.AST, name: str, owners: dict[str, ast.AST]) -> object:
    """What keeps `self.message`, `self.surface.message` and a variable `message` apart."""
    if isinstance(node, ast.Attribute):
        function = owners.get(getattr(node.value, "id", ""))
        first = function.args.args[:1] if isinstance(function, ast.FunctionDef) else []
        return "member" if first and first[0].arg == getattr(node.value, "id", "") else "attribute"
    return "keyword" if isinstance(node, ast.keyword) else owners.get(name, "global")
