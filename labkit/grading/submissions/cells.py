"""Reading a notebook's code, and telling from the code which lesson it is."""

import re
from typing import NamedTuple

from labkit.exercises.lessons import Course, Lesson
from labkit.handout.notebook_file import parse_notebook
from labkit.text import decode

NAMED = re.compile(
    r"""^\s?(?:def|class)\s+(\w+) | ^(\w+)\s*=\s*\w?(?:lambda|["']) | ^check\(\W*(\w+)""",
    re.MULTILINE | re.VERBOSE,
)
SUMMARY = re.compile(r"""\bsummary\(["']([^"']+)""")


class Cells(NamedTuple):
    """The source of each code cell, and of each Markdown or Raw cell."""

    code: list[str]
    text: list[str]


def may_be_notebook(start: bytes) -> bool:
    """Whether a file that starts with these bytes is worth reading as a notebook."""
    text = decode(start)
    return (
        text.lstrip().startswith("{")
        and re.search('"(cells|nbformat|worksheets)"', text) is not None
    )


def read_cells(data: bytes) -> Cells:
    """A notebook's cells. Ids, tags, outputs and all other metadata are ignored."""
    found = Cells([], [])
    for cell in parse_notebook(data)["cells"]:
        # Python cannot read half an emoji, or a byte-order mark.
        source = cell["source"].encode("utf-8", errors="replace").decode("utf-8-sig")
        if cell["cell_type"] in ("markdown", "raw", "heading"):
            found.text.append(source)
        else:
            found.code.append(source)
    return found


def lessons_in(course: Course, cells: list[str]) -> list[str]:
    """The lesson that these cells come from. Two pasted into one file are both found."""
    names = {"".join(groups) for cell in cells for groups in NAMED.findall(cell)}
    # Where two lessons fit equally well, the one that was added last comes first.
    lessons = [lesson for lesson in course.lessons.values() if lesson.answer_names][::-1]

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
    return sorted(found or summed_up & course.lessons.keys())
