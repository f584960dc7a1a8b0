"""A notebook as plain JSON, which is quicker than nbformat and takes what any editor has saved."""

import json
from pathlib import Path
from typing import Any

from labkit.text import decode

Json = dict[str, Any]


def read_lesson(path: Path) -> Json:
    """The notebook in a file, with the source of each cell as one string."""
    try:
        notebook: Json = json.loads(decode(path.read_bytes()), strict=False)
        for part in [notebook, *notebook["cells"]]:
            part["metadata"] = dict(part.get("metadata") or {})
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell.get("source", "")).replace("\r\n", "\n")
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{path} is damaged, or is not a notebook.") from None
    return notebook


def as_bytes(notebook: Json) -> bytes:
    """The notebook as Jupyter would save it."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")
