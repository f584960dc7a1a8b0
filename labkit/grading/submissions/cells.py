"""Reading a notebook's code, and telling from the code which lesson it is."""

import json
import re
from typing import NamedTuple

from labkit.exercises.catalog import CATALOG, Lesson
from labkit.text import decode

NAMED = re.compile(
    r"""^\s?(?:def|class)\s+(\w+) | ^(\w+)\s*=\s*\w?(?:lambda|["']) | ^check\(\W*(\w+)""",
    re.MULTILINE | re.VERBOSE,
)
SUMMARY = re.compile(r"""\bsummary\(["']([^"']+)""")
CONFLICT_MARKER = re.compile(r"^<{7}( .*)?\r?$", re.MULTILINE)


class Cells(NamedTuple):
    """The source of each code cell, and of each Markdown or Raw cell."""

    code: list[str]
    text: list[str]


class Unreadable(Exception):
    """A file that cannot be graded. The message follows its name: "is empty"."""


def may_be_notebook(start: bytes) -> bool:
    """Whether a file that starts with these bytes is worth reading as a notebook."""
    text = decode(start)
    return (
        text.lstrip().startswith("{")
        and re.search('"(cells|nbformat|worksheets)"', text) is not None
    )


def read_cells(data: bytes) -> Cells:
    """A notebook's cells. Ids, tags, outputs and all other metadata are ignored."""
    text = decode(data)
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
    except (ValueError, RecursionError):
        raise Unreadable("is damaged") from None
    match notebook:
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}, *_]}:  # or format 3
            found = Cells([], [])
            for cell in filter(lambda cell: isinstance(cell, dict), cells):
                is_text = cell.get("cell_type") in ("markdown", "raw", "heading")
                (found.text if is_text else found.code).append(_source(cell))
            return found
    raise Unreadable("is not a notebook: it has no cells")


def _source(cell: dict[str, object]) -> str:
    source = cell.get("source") or cell.get("input") or ""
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
    # Her answers may all be in a file beside it.
    summed_up = {name for cell in cells for name in SUMMARY.findall(cell)}
    return sorted(found or summed_up & CATALOG.lessons.keys())
