"""A notebook as plain JSON, which is quicker than nbformat and takes what any editor has saved."""

import json
import re
from pathlib import Path
from typing import Any

from labkit.text import decode

Json = dict[str, Any]
CONFLICT_MARKER = re.compile(r"^<{7}( .*)?\r?$", re.MULTILINE)
DEPTH_LIMIT = 200  # Python can read deeper JSON than it can copy or write.
TOO_DEEP = f"is damaged: its JSON is nested more than {DEPTH_LIMIT} deep"


class Unreadable(ValueError):
    """A file that cannot be used. The message follows its name: "is empty"."""


def read_notebook(path: Path) -> Json:
    """The notebook in a file. An error names the file."""
    try:
        return parse_notebook(path.read_bytes())
    except Unreadable as reason:
        raise ValueError(f"{path} {reason}.") from None


def parse_notebook(data: bytes) -> Json:
    """The notebook, in which every cell has a type, metadata, and its source as one string."""
    notebook = _json_in(decode(data))
    match notebook:
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}, *_]}:  # or format 3
            notebook["cells"] = [_tidy_cell(cell) for cell in cells if isinstance(cell, dict)]
            notebook["metadata"] = _metadata_of(notebook)
            return notebook
    raise Unreadable("is not a notebook: it has no cells")


def as_bytes(notebook: Json) -> bytes:
    """The notebook as Jupyter would save it."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def _json_in(text: str) -> Json:
    if not text.strip():
        raise Unreadable("is empty")
    if marker := CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise Unreadable(f"has the markers of an unfinished Git merge, from line {line}")
    if not text.lstrip().startswith("{"):
        raise Unreadable("is not a notebook, whatever its name says")
    try:
        # Unlike `loads`, this lets stray characters follow the notebook's closing brace.
        notebook, _ = json.JSONDecoder(strict=False).raw_decode(text.lstrip())
    except json.JSONDecodeError as error:
        raise Unreadable(f"is cut short or damaged at line {error.lineno}") from None
    except ValueError:
        raise Unreadable("is damaged") from None
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    if _is_too_deep(notebook):
        raise Unreadable(TOO_DEEP)
    return dict(notebook)


def _is_too_deep(notebook: Json) -> bool:
    level: list[Any] = [notebook]
    for _ in range(DEPTH_LIMIT):
        below: list[Any] = []
        for part in level:
            below += part.values() if isinstance(part, dict) else part
        level = [part for part in below if isinstance(part, dict | list)]
    return bool(level)


def _tidy_cell(cell: Json) -> Json:
    source = cell.get("source") or cell.get("input") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    tidy = {"source": re.sub(r"\r\n?", "\n", text), "metadata": _metadata_of(cell)}
    return {"cell_type": "code"} | cell | tidy


def _metadata_of(part: Json) -> Json:
    metadata = part.get("metadata")
    return metadata if isinstance(metadata, dict) else {}
