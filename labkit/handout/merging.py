"""Moving a student's cells into a newer version of the lesson."""

import re
import uuid

from labkit.handout.editions import Edition, edition_of, fingerprint, record_of
from labkit.handout.notebook_file import Json
from labkit.handout.starters import is_answer


def differs_from(student_copy: Json, lesson: Json) -> bool:
    """Whether the lesson has anything that the student's copy lacks, apart from starters."""
    twins = _twins(student_copy["cells"], lesson["cells"])
    if len(twins) < len(lesson["cells"]):
        return True
    for number, place in twins.items():
        cell = lesson["cells"][place]
        if not is_answer(cell) and student_copy["cells"][number]["source"] != cell["source"]:
            return True
    return False


def merged(student_copy: Json, lesson: Json, name: str) -> tuple[Json, str]:
    """The lesson with every cell that the student has added or edited, and any note about it."""
    began_as = edition_of(student_copy, lesson, name)
    twins = _twins(student_copy["cells"], lesson["cells"])
    # Each of the lesson's cells leads a group, of those that the student has put after it.
    groups = [[cell] for cell in lesson["cells"]]
    cells: list[Json] = []  # It starts with those that come before any of the lesson's.
    group = cells
    doubled = 0
    for number, own in enumerate(student_copy["cells"]):
        untouched = _is_untouched(own, began_as)
        if number not in twins:
            if not untouched or own.get("id") is None:
                group.append(own)
            continue
        group = groups[twins[number]]
        new = lesson["cells"][twins[number]]
        if untouched and own["source"] != new["source"]:
            continue
        if own["source"] == new["source"] or is_answer(new) or fingerprint(new) in began_as:
            metadata = own["metadata"] | new["metadata"]
            group[0] = own | {"id": new.get("id") or own.get("id"), "metadata": metadata}
        else:  # Both have changed it. The student's goes second, so that it has the last word.
            group.append(own)
            doubled += 1
    for group in groups:
        cells += group

    metadata = lesson["metadata"] | student_copy["metadata"] | record_of(lesson)
    updated = lesson | {"cells": _with_unique_ids(cells), "metadata": metadata, "nbformat_minor": 5}
    note = f" Where you had edited a cell that has changed ({doubled}), yours follows the new one."
    return updated, note if doubled else ""


def _is_untouched(cell: Json, began_as: Edition) -> bool:
    # Jupyter gives ids to the cells of a lesson that had none.
    return fingerprint(cell) in began_as or fingerprint(cell | {"id": None}) in began_as


def _twins(own_cells: list[Json], lesson_cells: list[Json]) -> dict[int, int]:
    """For each of the student's cells that is one of the lesson's, its place there."""
    twins: dict[int, int] = {}
    for is_twin in (_has_its_id, _has_its_source, _defines_its_answer):
        for place, cell in enumerate(lesson_cells):
            if place in twins.values():
                continue
            free = [number for number in range(len(own_cells)) if number not in twins]
            fitting = [number for number in free if is_twin(own_cells[number], cell)]
            if fitting:
                chosen = fitting[-1] if is_answer(cell) else fitting[0]
                twins[chosen] = place
    return twins


def _has_its_id(own: Json, cell: Json) -> bool:
    return "id" in cell and own.get("id") == cell["id"]


def _has_its_source(own: Json, cell: Json) -> bool:
    return bool(own["source"] == cell["source"] and own.get("cell_type") == cell["cell_type"])


def _defines_its_answer(own: Json, cell: Json) -> bool:
    """Without this, a deleted starter would come back and replace the student's answer."""
    name = re.escape(cell.get("id", ""))
    defines = re.search(rf"^(def {name}\b|class {name}\b|{name} *=)", own["source"], re.MULTILINE)
    return is_answer(cell) and own.get("cell_type") == "code" and defines is not None


def _with_unique_ids(cells: list[Json]) -> list[Json]:
    seen: set[str] = set()
    for cell in cells:
        if not cell.get("id") or cell["id"] in seen:
            cell["id"] = uuid.uuid4().hex[:8]
        seen.add(cell["id"])
    return cells
