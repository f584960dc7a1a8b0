"""A cell's code as separate statements, each with the names that it reads and sets."""

import ast
import dis
import linecache
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from labkit.handout.notebook_file import CONFLICT_MARKER
from labkit.tracing.authorship import global_names

# These magics only time or hush the Python that follows them.
WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?<![^\n])%time +")
# The start of a line at the left margin, unless it carries on what came before.
MARGIN = re.compile(r"^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)
DEFINED = re.compile(r"^\W*(?:def|class)\s+(\w+)|^(\w+)\s*[=(]", re.MULTILINE | re.IGNORECASE)
CANNOT_COMPILE = (SyntaxError, ValueError, RecursionError, MemoryError)
LONGEST_SPAN = 100  # pieces that are tried together, as a string over several lines needs


class Place(NamedTuple):
    """Where a statement starts. Only code cells are counted, from 1. Line 0 is the whole cell."""

    cell: int
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"code cell {self.cell}" + (f", line {self.line}" if self.line else "")


@dataclass(eq=False)
class Statement:
    """One top-level statement, or a piece of a cell that Python cannot read."""

    place: Place
    code: CodeType | None
    binds: set[str] = field(default_factory=set)  # `from x import *` binds "*"
    reads: set[str] = field(default_factory=set)  # global names, also inside functions
    is_import: bool = False
    is_definition: bool = False
    calls: str = ""  # the function, if the statement is nothing but a call
    syntax_error: str = ""  # the first one in its cell


def statements_in(source: str, number: int, flags: int = 0, title: str = "cell") -> list[Statement]:
    """The statements of one cell, compiled with these flags."""
    return _Cell(number, source, f"<{title} {number}>", flags).statements()


class _Cell:
    def __init__(self, number: int, source: str, filename: str, flags: int) -> None:
        self.number, self.source, self.filename, self.flags = number, source, filename, flags

    def statements(self) -> list[Statement]:
        try:
            return self._compiled(self.source)
        except CANNOT_COMPILE:
            self.source = as_python(self.source)
        finally:
            # This is where the checks find her lines, to quote them.
            lines = self.source.splitlines(keepends=True)
            linecache.cache[self.filename] = (len(self.source), None, lines, self.filename)
        try:
            return self._compiled(self.source)
        except CANNOT_COMPILE as error:
            statements = list(self._salvaged())
            for statement in statements:
                statement.syntax_error = self._describe(error)
            return statements

    def _compiled(self, text: str, lines_above: int = 0) -> list[Statement]:
        tree = ast.parse("\n" * lines_above + text, self.filename)
        return [self._statement(node) for node in tree.body]

    def _statement(self, node: ast.stmt) -> Statement:
        flags = self.flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = compile(ast.Module([node], []), self.filename, "exec", flags, dont_inherit=True)
        place = Place(self.number, node.lineno, node.col_offset)
        statement = Statement(place, code, reads=set(global_names(code)))
        stores = (op for op in dis.get_instructions(code) if op.opname.startswith("STORE_"))
        statement.binds = {op.argval for op in stores if op.opname.endswith(("NAME", "GLOBAL"))}
        statement.is_import = isinstance(node, ast.Import | ast.ImportFrom)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                statement.is_definition = True
            case ast.ImportFrom(names=[ast.alias("*")]):
                statement.binds.add("*")
            case ast.Expr(ast.Call(ast.Name(name))):
                statement.calls = name
        return statement

    def _salvaged(self) -> Iterator[Statement]:
        """What can be read of a cell with a syntax error, and a note of what cannot."""
        pieces = MARGIN.split(self.source)
        start = lines_above = 0
        while start < len(pieces):
            for end in range(start + 1, min(start + LONGEST_SPAN, len(pieces)) + 1):
                try:
                    yield from self._compiled("".join(pieces[start:end]), lines_above)
                    break
                except CANNOT_COMPILE:
                    continue
            else:
                end = start + 1
                names = {"".join(groups) for groups in DEFINED.findall(pieces[start])}
                yield Statement(Place(self.number, lines_above + 1), None, binds=names)
            lines_above += "".join(pieces[start:end]).count("\n")
            start = end

    def _describe(self, error: Exception) -> str:
        if marker := CONFLICT_MARKER.search(self.source):
            return f"It still has the markers of a Git conflict:  {marker[0].strip()}"
        if not isinstance(error, SyntaxError) or not error.lineno:
            return f"Python cannot read the cell ({type(error).__name__})."
        line = linecache.getline(self.filename, error.lineno).strip()
        return f"{type(error).__name__}: {error.msg}\nLine {error.lineno}:  {line}"


def as_python(source: str) -> str:
    """The cell with its magics turned into calls on `get_ipython()`, as Jupyter does."""
    with suppress(*CANNOT_COMPILE):
        ast.parse(source)
        return source  # Much quicker than asking IPython.
    source = WRAPPING_MAGIC.sub("", source)
    try:
        return str(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]
    except Exception:  # it fails in many ways on a cell that is broken anyway
        return source
