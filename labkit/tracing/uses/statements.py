"""The statements in a student's cells, each as it was typed, with the names that it uses."""

import ast
import dis
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from labkit.tracing.authorship import global_names
from labkit.tracing.uses.definitions import first_line, last_line


@dataclass(frozen=True, eq=False)
class TypedStatement:
    """A statement at the left margin of a cell. It `changes` the `x` of `x[0] = 1` or `x.pop()`."""

    node: ast.stmt
    text: str
    sets: set[str]
    reads: list[str]
    changes: set[str]
    cell: str | int | None = None  # Its cell's id, or else the number of its run, if that matters.

    @property
    def is_import(self) -> bool:
        """Whether it is an `import`, with or without `from`."""
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        """Whether it is a `def` or a `class`."""
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)

    @property
    def reads_at_once(self) -> list[str]:
        """The names that it needs as it runs. A function's body needs none until it is called."""
        return _names_outside_bodies(self.node)


def statements_run(cells: Iterable[str]) -> list[TypedStatement]:
    """The statements of these cells, in order. An import of several names is taken apart."""
    statements: list[TypedStatement] = []
    for cell in cells:
        with suppress(SyntaxError, ValueError):  # Python did not run such a cell either.
            statements += list(_statements_in(cell))
    return statements


def _statements_in(cell: str) -> Iterator[TypedStatement]:
    for node in ast.parse(cell).body:
        yield from _parts(node, cell)


def _parts(node: ast.stmt, cell: str) -> Iterator[TypedStatement]:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        yield _statement(node, _text_of(node, cell))
        return
    names = [ast.unparse(alias) for alias in node.names]
    start = "import"
    if isinstance(node, ast.ImportFrom):
        start = f"from {node.module} import"
        if names == ["*"]:
            module = sys.modules.get(node.module or "")
            public = [name for name in dir(module) if not name.startswith("_")]
            names = getattr(module, "__all__", public)
    for name in names:
        yield _statement(ast.parse(f"{start} {name}").body[0], f"{start} {name}")


def _statement(node: ast.stmt, text: str) -> TypedStatement:
    code = compile(ast.Module([node], []), "<cell>", "exec")
    stores = (op for op in dis.get_instructions(code) if op.opname.startswith("STORE_"))
    sets = {op.argval for op in stores if op.opname in ("STORE_NAME", "STORE_GLOBAL")}
    # A loop sets its own variable before it reads it.
    own = _names_in(loop.target for loop in ast.walk(node) if isinstance(loop, ast.For)) & sets
    reads = [name for name in dict.fromkeys(global_names(code)) if name not in own]
    return TypedStatement(node, text, sets, reads, _names_in(_changed_by(node)))


def _changed_by(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return  # Its body does not run yet.
        case ast.Expr(ast.Call(ast.Attribute(attr="shuffle"), [shuffled])):
            yield shuffled
        case ast.Expr(ast.Call(ast.Attribute(owner))):
            yield owner
        case ast.Attribute(owner, ctx=ast.Store()) | ast.Subscript(owner, ctx=ast.Store()):
            yield owner
    for part in ast.iter_child_nodes(node):
        yield from _changed_by(part)


def _names_in(nodes: Iterable[ast.expr]) -> set[str]:
    names = set()
    for node in nodes:
        names |= {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return names


def _names_outside_bodies(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id]
    body = node.body if isinstance(node, ast.FunctionDef) else []
    names = []
    for part in ast.iter_child_nodes(node):
        if part not in body:
            names += _names_outside_bodies(part)
    return names


def _text_of(node: ast.stmt, cell: str) -> str:
    """Its lines, with the comments just above it and any that are indented below it."""
    lines = cell.split("\n")
    start = first_line(node) - 1
    end = last_line(node)
    after = lines[end - 1].encode()[node.end_col_offset :].decode()
    if node.col_offset or after.lstrip().startswith(";"):  # It shares a line with another.
        return ast.get_source_segment(cell, node) or ""
    while start > 0 and lines[start - 1].startswith("#") and not lines[start - 1].endswith('"""'):
        start -= 1
    while end < len(lines) and not lines[end][:1].strip():
        end += 1
    return "\n".join(lines[start:end]).rstrip()
