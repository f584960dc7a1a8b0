"""Finds the cells of a notebook that call `declare`, and puts checks in their place."""

import ast
import copy
import hashlib
import re

from labkit.handout.notebook_file import Json

BUILT_FROM = "labkit_source"  # In a student notebook's metadata.
_CALL = re.compile(r"(?<!def )\bdeclare\(")  # Also in a comment, which may hold private cases
_IMPORT = re.compile(r"labkit\.exercises\b")


def declared_name(statement: ast.stmt) -> str:
    """The exercise that a statement declares, or else ""."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("declare"), [ast.Name(name) | ast.Constant(str(name))])):
            return name
    return ""


def declared_in(notebook: Json) -> dict[int, list[str]]:
    """The exercises that each cell declares, by its place."""
    code = {}
    for place, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] == "code":
            code[place] = cell["source"]
    if not any(map(_IMPORT.search, code.values())):  # Then any `declare` is the lesson's own.
        return {}
    return {place: _names(place, text) for place, text in code.items() if _CALL.search(text)}


def _names(place: int, source: str) -> list[str]:
    try:
        names = list(filter(None, map(declared_name, ast.parse(source).body)))
    except SyntaxError as error:
        raise ValueError(f"Cell {place + 1}, line {error.lineno}: {error.msg}.") from None
    if len(names) < len(_CALL.findall(source)):
        raise ValueError(f"Cell {place + 1}: begin a line with each declare(…), or delete it.")
    if "BEGIN SOLUTION" in source:
        raise ValueError(f"Cell {place + 1}: give declare a cell of its own, below the answer.")
    return names


def with_checks(source: Json) -> Json:
    """A copy in which each cell that declares has given way to its check."""
    notebook = copy.deepcopy(source)
    for place, names in reversed(declared_in(source).items()):
        cells = []
        for name in names:
            is_written = re.search(rf"declare\(\s*[\"']{name}\b", source["cells"][place]["source"])
            argument = f'"{name}"' if is_written else name
            cells.append(_code_cell(f"check_{name}", f"check({argument})"))
        notebook["cells"][place : place + 1] = cells
    return notebook


def code_fingerprint(source: Json) -> str:
    """It changes whenever the lesson's checks may have."""
    code = [cell["source"] for cell in source["cells"] if cell["cell_type"] == "code"]
    return hashlib.sha256(ascii(list(filter(None, code))).encode()).hexdigest()[:12]


def _code_cell(name: str, text: str) -> Json:
    cell: Json = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    return cell | {"id": name, "source": text}
