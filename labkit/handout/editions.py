"""Which version of a lesson a student's notebook began as.

An edition is the list of the fingerprints of a lesson's cells. A copy records the one that it began
as, unless that is among the releases in editions.json, whose copies have no record.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

from labkit.handout.notebook_file import Json, as_bytes, parse_notebook

Edition = list[str]


def fingerprint(cell: Json) -> str:
    """A short text that changes when the cell does."""
    return hashlib.sha256(ascii([cell.get("id"), cell["source"].strip()]).encode()).hexdigest()[:8]


def fingerprints(lesson: Json) -> Edition:
    """The edition that this lesson is."""
    return [fingerprint(cell) for cell in lesson["cells"]]


def place_in(edition: Edition, cell: Json) -> int | None:
    """Where the edition has this cell, or None if the student has added or edited it."""
    # Jupyter gives ids to the cells of a lesson that had none.
    for version in (cell, cell | {"id": None}):
        if fingerprint(version) in edition:
            return edition.index(fingerprint(version))
    return None


def record_of(lesson: Json) -> Json:
    """The metadata that says which edition this is."""
    return {"labkit_edition": " ".join(fingerprints(lesson))}


def with_record(content: bytes) -> bytes:
    """A lesson as a student is to get it, so that later edits can be told from it."""
    lesson = parse_notebook(content)
    metadata = lesson["metadata"] | record_of(lesson)
    if metadata == lesson["metadata"]:
        return content
    return as_bytes(lesson | {"metadata": metadata})


def edition_of(student_copy: Json, lesson: Json, name: str) -> Edition:
    """The edition that the copy began as, or an empty one if that cannot be told."""
    if record := student_copy["metadata"].get("labkit_edition"):
        return str(record).split()
    present = set(fingerprints(student_copy))
    candidates = [fingerprints(lesson), *reversed(_released(name))]
    best = max(candidates, key=lambda edition: len(present & set(edition)))
    if best in _released(name) and present & set(best):
        return best
    return []


@cache
def _released(name: str) -> list[Edition]:
    editions = json.loads(Path(__file__).with_name("editions.json").read_bytes())
    return [edition.split() for edition in editions.get(name, [])]
