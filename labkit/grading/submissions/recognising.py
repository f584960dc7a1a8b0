"""Telling which one lesson a notebook is."""

import re
from contextlib import suppress
from typing import NamedTuple

from labkit.exercises.lessons import Course, Lesson
from labkit.exercises.notebook_places import find_notebook
from labkit.handout.contents import COURSE_STAMP
from labkit.handout.editions import fingerprints
from labkit.handout.notebook_file import parse_notebook, read_notebook

NAMED = re.compile(
    r"""^\s?(?:def|class)\s+(\w+) | ^(\w+)\s*=\s*\w?(?:lambda|["']) | ^check\(\W*(\w+)""",
    re.MULTILINE | re.VERBOSE,
)
SUMMARY = re.compile(r"""^[^#\n]*\bsummary\(["']([^"'\n]+)""", re.MULTILINE)


class Recognised(NamedTuple):
    """What a notebook says of itself."""

    lesson: str  # Empty if it is none of the course's.
    code: str
    other_lessons: list[str]  # Those whose answers have been copied into it.
    needs_course: bool  # It was handed out with a course file.


class Recogniser:
    """Knows a course's lessons by their cells and by the names of their answers."""

    def __init__(self, course: Course) -> None:
        # Where two lessons fit equally well, the one that was added last comes first.
        self._lessons = list(course.lessons.values())[::-1]
        self._editions: dict[str, set[str]] = {}
        for name in course.lessons:
            self._editions[name] = set()
            with suppress(OSError, ValueError):  # A teacher's exercise needs no notebook.
                notebook = read_notebook(find_notebook(course, f"{name}.ipynb"))
                self._editions[name] = set(fingerprints(notebook))

    def recognise(self, data: bytes) -> Recognised:
        """What the notebook in these bytes is. A record of that counts for more than its code."""
        notebook = parse_notebook(data)
        cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        code = "\n".join(cell["source"].removeprefix("\ufeff") for cell in cells)
        edition = set(str(notebook["metadata"].get("labkit_edition", "")).split())
        summed_up = set(SUMMARY.findall(code))
        ids = {str(cell.get("id")) for cell in notebook["cells"]}
        names = {"".join(groups) for groups in NAMED.findall(code)}

        def evidence(lesson: Lesson) -> tuple[int, bool, int, int, int]:
            cells_shared = len(edition & self._editions[lesson.name])
            return (
                cells_shared if 2 * cells_shared > len(edition) else 0,
                lesson.name in summed_up,
                len(ids & lesson.answer_names),
                len(names & lesson.answer_names),
                -len(lesson.answer_names),
            )

        # A notebook that was emptied and used for something else still has the old edition.
        traced = []
        for lesson in self._lessons:
            if lesson.name in summed_up or lesson.answer_names & (names | ids):
                traced.append(lesson)
        needs_course = COURSE_STAMP in notebook["metadata"]
        if any(each.startswith("dropped_") for each in ids):  # Older hand-outs have no stamp.
            needs_course = True
        if not traced:
            return Recognised("", code, [], needs_course)
        best = max(traced, key=evidence)
        others = [each.name for each in traced if _has_half(names - best.answer_names, each)]
        return Recognised(best.name, code, sorted(others), needs_course)


def _has_half(names: set[str], lesson: Lesson) -> bool:
    """Whether these are half of the lesson's answers. A name or two may be chance."""
    required = lesson.answer_names - lesson.optional
    shared = names & required
    return lesson.graded and bool(shared) and 2 * len(shared) >= len(required)
