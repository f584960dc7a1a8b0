"""The statements that she has run, each as she typed it, with the names that it uses."""

import ast
import dis
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from labkit.tracing.authorship import global_names


@dataclass(frozen=True, eq=False)
class TypedStatement:
    """A statement at the left margin of a cell. It `changes` the `x` of `x[0] = 1` or `x.pop()`."""

    node: ast.stmt
    text: str
    sets: set[str]
    reads: list[str]
    changes: set[str]

    @property
    def is_import(self) -> bool:
        """Whether it is an `import`, with or without `from`."""
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        """Whether it is a `def` or a `class`."""
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)


def statements_run(cells: Iterable[str]) -> list[TypedStatement]:
    """The statements of these cells, in order. An import of several names is taken apart."""
    statements: list[TypedStatement] = []
    for cell in cells:
        with suppress(SyntaxError, ValueError):  # Python did not run such a cell either.
            statements += [each for node in ast.parse(cell).body for each in _parts(node, cell)]
    return statements


def _parts(node: ast.stmt, cell: str) -> Iterator[TypedStatement]:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        yield _statement(node, _text_of(node, cell))
        return
    names, start = [ast.unparse(alias) for alias in node.names], "import"
    if isinstance(node, ast.ImportFrom):
        start, module = f"from {node.module} import", sys.modules.get(node.module or "")
        if names == ["*"]:
            names = getattr(module, "__all__", [name for name in dir(module) if name[0] != "_"])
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
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def _text_of(node: ast.stmt, cell: str) -> str:
    """Its lines, with the comments just above it and any that are indented below it."""
    lines = cell.split("\n")
    start = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) - 1
    end = node.end_lineno or node.lineno
    after = lines[end - 1].encode()[node.end_col_offset :].decode()
    if node.col_offset or after.lstrip().startswith(";"):  # It shares a line with another.
        return ast.get_source_segment(cell, node) or ""
    while start > 0 and lines[start - 1].startswith("#") and not lines[start - 1].endswith('"""'):
        start -= 1
    while end < len(lines) and not lines[end][:1].strip():
        end += 1
    return "\n".join(lines[start:end]).rstrip()
