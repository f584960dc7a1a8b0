"""Reading a notebook's code, and telling from the code which lesson it is."""

import json
import re

from labkit.exercises.catalog import CATALOG, Lesson
from labkit.text import decode

NAMED = re.compile(
    r"""^\s?(?:def|class)\s+(\w+) | ^(\w+)\s*=\s*\w?(?:lambda|["']) | ^check\(\W*(\w+)""",
    re.MULTILINE | re.VERBOSE,
)


class Unreadable(Exception):
    """A file that cannot be graded. The message follows its name: "is empty"."""


def may_be_notebook(start: bytes) -> bool:
    """Whether a file that starts with these bytes is worth reading as a notebook."""
    text = decode(start)
    return text.lstrip().startswith("{") and re.search('"(cells|nbformat)"', text) is not None


def code_cells(data: bytes) -> list[str]:
    """The source of each code cell. Ids, tags, outputs and all other metadata are ignored."""
    text = decode(data)
    if not text.strip():
        raise Unreadable("is empty")
    if not text.lstrip().startswith("{"):
        raise Unreadable("is not a notebook, whatever its name says")
    try:
        # Unlike `loads`, this lets stray characters follow the notebook's closing brace.
        notebook, _ = json.JSONDecoder(strict=False).raw_decode(text.lstrip())
    except json.JSONDecodeError as error:
        raise Unreadable(f"is cut short or damaged at line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise Unreadable("is damaged") from None
    if not isinstance(notebook.get("cells"), list):
        raise Unreadable("is not a notebook: it has no cells")
    return [
        _source(cell)
        for cell in notebook["cells"]
        if isinstance(cell, dict) and cell.get("cell_type") not in ("markdown", "raw")
    ]


def _source(cell: dict[str, object]) -> str:
    source = cell.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    text = text.encode("utf-8", errors="replace").decode("utf-8-sig")  # half an emoji, or a BOM
    return re.sub(r"\r\n?", "\n", text)


def lessons_in(cells: list[str]) -> list[str]:
    """The lesson that these cells come from. Two pasted into one file are both found."""
    names = {"".join(groups) for cell in cells for groups in NAMED.findall(cell)}
    # Where two lessons fit equally well, the one that was added last comes first.
    lessons = [lesson for lesson in reversed(CATALOG.lessons.values()) if lesson.answer_names]

    def share(lesson: Lesson) -> float:
        return len(names & lesson.answer_names) / len(lesson.answer_names)

    # One name alone may be chance, such as a helper called `smallest` in the sorting lesson.
    enough = min(0.5, max(map(share, lessons)))
    found = []
    for lesson in sorted(lessons, key=lambda each: (-len(names & each.answer_names), -share(each))):
        if share(lesson) > 0 and share(lesson) >= enough:
            found.append(lesson.name)
            names -= lesson.answer_names  # A name that two lessons have speaks for only one.
    return sorted(found)
