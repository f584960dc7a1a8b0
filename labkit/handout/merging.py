"""Telling a student's cells from the lesson's, and moving hers into a newer lesson.

An edition of a lesson is the list of its cells' fingerprints. Her copy records the one that it
began as, unless it is among the releases in editions.json, whose copies have no record.
"""

import hashlib
import json
import re
import uuid
from functools import cache
from pathlib import Path

from labkit.handout.notebook_file import Json, as_bytes, read_lesson
from labkit.handout.starters import is_answer

Edition = list[str]


def fingerprints(lesson: Json) -> Edition:
    """The edition that this lesson is."""
    return [_fingerprint(cell) for cell in lesson["cells"]]


def _fingerprint(cell: Json) -> str:
    return hashlib.sha256(ascii([cell.get("id"), cell["source"].strip()]).encode()).hexdigest()[:8]


@cache
def _released(name: str) -> list[Edition]:
    editions = json.loads(Path(__file__).with_name("editions.json").read_bytes())
    return [edition.split() for edition in editions.get(name, [])]


def with_record(path: Path) -> bytes:
    """A lesson as she is to get it, so that her edits can later be told from it."""
    lesson = read_lesson(path)
    if record_of(lesson).items() <= lesson["metadata"].items():
        return path.read_bytes()
    return as_bytes(lesson | {"metadata": lesson["metadata"] | record_of(lesson)})


def record_of(lesson: Json) -> Json:
    """The metadata that says which edition this is."""
    return {"labkit_edition": " ".join(fingerprints(lesson))}


def edition_of(notebook: Json, lesson: Json, name: str) -> Edition:
    """The edition that her notebook began as, or an empty one if that cannot be told."""
    if record := notebook["metadata"].get("labkit_edition"):
        return str(record).split()
    hers, newest = set(fingerprints(notebook)), fingerprints(lesson)
    best = max([newest, *reversed(_released(name))], key=lambda each: len(hers & set(each)))
    return best if best in _released(name) and hers & set(best) else []


def differs_from(notebook: Json, lesson: Json) -> bool:
    """Whether the lesson has anything that her notebook lacks, apart from starters."""
    twins = _twins(notebook["cells"], lesson["cells"])
    hers = {place: notebook["cells"][own]["source"] for own, place in twins.items()}
    return any(
        place not in hers or not (is_answer(cell) or hers[place] == cell["source"])
        for place, cell in enumerate(lesson["cells"])
    )


def merged(notebook: Json, lesson: Json, name: str) -> tuple[Json, str]:
    """The lesson with every cell that she has added or edited, and anything to tell her of it."""
    began_as, twins = edition_of(notebook, lesson, name), _twins(notebook["cells"], lesson["cells"])
    # Each of the lesson's cells is followed by those that she has put after it.
    groups = [[cell] for cell in lesson["cells"]] + [[]]
    place, doubled = -1, 0
    for number, own in enumerate(notebook["cells"]):
        # Jupyter gives ids to the cells of a lesson that had none.
        untouched = _fingerprint(own) in began_as or _fingerprint(own | {"id": None}) in began_as
        if number not in twins:
            groups[place] += [own] * (not untouched or own.get("id") is None)
            continue
        place = twins[number]
        new = lesson["cells"][place]
        if untouched and own["source"] != new["source"]:
            continue
        if own["source"] == new["source"] or is_answer(new) or _fingerprint(new) in began_as:
            metadata = own["metadata"] | new["metadata"]
            groups[place][0] = own | {"id": new.get("id") or own.get("id"), "metadata": metadata}
        else:  # Both have changed it. Hers goes second, so that it has the last word.
            groups[place].append(own)
            doubled += 1
    cells = _with_unique_ids([*groups[-1], *(cell for group in groups[:-1] for cell in group)])
    metadata = lesson["metadata"] | notebook["metadata"] | record_of(lesson)
    note = f" Where you had edited a cell that has changed ({doubled}), yours follows the new one."
    updated = lesson | {"cells": cells, "metadata": metadata, "nbformat_minor": 5}
    return updated, note if doubled else ""


def _twins(hers: list[Json], lessons: list[Json]) -> dict[int, int]:
    """For each of her cells that is one of the lesson's, its place there."""
    twins: dict[int, int] = {}
    for is_twin in (_has_its_id, _has_its_source, _defines_its_answer):
        for place, cell in enumerate(lessons):
            free = (number for number in range(len(hers)) if number not in twins)
            if place not in twins.values() and (own := [n for n in free if is_twin(hers[n], cell)]):
                twins[own[-1] if is_answer(cell) else own[0]] = place
    return twins


def _has_its_id(own: Json, cell: Json) -> bool:
    return "id" in cell and own.get("id") == cell["id"]


def _has_its_source(own: Json, cell: Json) -> bool:
    return bool(own["source"] == cell["source"] and own.get("cell_type") == cell["cell_type"])


def _defines_its_answer(own: Json, cell: Json) -> bool:
    """Without this, a starter that she had deleted would come back and replace her answer."""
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
