"""Runs as much of a notebook as some names need. Its panels and examples are left alone."""

import ast
import linecache
import sys
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

from IPython.core.inputtransformer2 import TransformerManager

from labkit.errors import BadValue
from labkit.exercises.verdict import repeatable_random
from labkit.exercises.widget_driver import displays_dropped
from labkit.handout.notebook_file import Json
from labkit.text import shortened
from labkit.tracing.redirect_io import Console, redirected_to
from labkit.tracing.uses.names import follow
from labkit.tracing.uses.statements import TypedStatement, statements_run

_file_numbers = count(1)


def statements_of(notebook: Json) -> list[TypedStatement]:
    """The statements of its code cells, in order."""
    cells = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    as_python = TransformerManager().transform_cell  # type: ignore[no-untyped-call]
    return statements_run(map(as_python, cells))


def needed_for(names: Iterable[str], statements: list[TypedStatement]) -> list[TypedStatement]:
    """The statements that set or change these names, or any that they use in their turn."""

    def reads(name: str) -> list[str]:
        found = []
        for statement in statements:
            if name in statement.sets | statement.changes:
                found += statement.reads
        return found

    used = set(follow(list(names), reads))
    return [each for each in statements if used & (each.sets | each.changes)]


def run_statements(
    statements: list[TypedStatement], wanted: list[TypedStatement], path: Path, folder: Path
) -> dict[str, Any]:
    """The variables of the notebook at `path`, after its imports and the `wanted` statements."""
    variables = {"__name__": "__main__", "__session__": str(path)}
    with in_folder(folder), repeatable_random(), displays_dropped():
        for statement in statements:
            if statement.is_import or statement in wanted:
                run_text(statement.text, variables)
    return variables


@contextmanager
def in_folder(folder: Path) -> Iterator[None]:
    """Let code open and import the files that will lie beside the students' notebook."""
    place = str(folder.resolve())
    sys.path.append(place)
    try:
        with chdir(place):
            yield
    finally:
        sys.path.remove(place)


def run_text(text: str, variables: dict[str, Any]) -> None:
    """Run some of the teacher's code, so that its source can be found afterwards."""
    file = f"<lesson statement {next(_file_numbers)}>"
    linecache.cache[file] = (len(text), None, text.splitlines(True), file)
    try:
        with redirected_to(Console(on_input=_nobody_types)):
            exec(compile(text, file, "exec"), variables)
    except Exception as error:
        start = shortened(ast.unparse(ast.parse(text)).splitlines()[0], 40)
        raise ValueError(f"The code that begins `{start}` fails: {_in_words(error)}") from None


def _in_words(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return "it runs a starter's raise. In a class, mark the answer inside each method."
    return str(error) if isinstance(error, BadValue) else f"{type(error).__name__}: {error}"


def _nobody_types() -> NoReturn:
    raise EOFError("nobody types while a lesson is built")
