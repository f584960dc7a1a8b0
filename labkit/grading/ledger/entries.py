"""The marks and comments that people enter, and which of them stand.

An entry replaces only those that its writer had seen. So a sheet that was opened long ago erases
nothing, and two marks that were given in ignorance of each other are a conflict.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from labkit.grading.ledger.database import Ledger
from labkit.grading.marks import as_text

POINTS, COMMENT, ATTEMPT = "points", "comment", "attempt"  # Other fields are a teacher's columns.


class Slot(NamedTuple):
    """What an entry is about. `item` is an exercise, the whole lesson, or "" for a choice."""

    student: int
    lesson: str
    item: str = ""
    work: str = ""  # An override has its attempt's number, and a mark by hand `digest_of` its text.

    @property
    def is_override(self) -> bool:
        """Whether it belongs to one attempt."""
        return self.work.isdigit()


class CellEntry(NamedTuple):
    """What somebody put in one cell, who had seen the ledger as it was at event `seen`."""

    at: int
    slot: Slot
    field: str
    value: str
    out_of: float
    seen: int


@dataclass
class Entered:
    """What stands in a slot. With a `problem`, its points do not count until they are entered."""

    cells: dict[str, str] = field(default_factory=dict)
    problem: str = ""

    @property
    def points(self) -> float | None:
        """The points that count, if there are any."""
        return float(self.cells[POINTS]) if POINTS in self.cells else None

    @property
    def comment(self) -> str:
        """What the student is to read."""
        return self.cells.get(COMMENT, "")


@dataclass(frozen=True)
class Shown:
    """What a row of a sheet, or the panel, has shown of a slot."""

    slot: Slot
    possible: float
    seen: int
    cells: dict[str, str] = field(default_factory=dict)
    note: str = ""


def digest_of(text: str | None) -> str:
    """Names the words or the code that a mark by hand is for."""
    return "text " + sha256(ascii((text or "").strip()).encode()).hexdigest()[:16]


def enter(
    ledger: Ledger, shown: Shown, changes: dict[str, str], place: str, copy: str = ""
) -> None:
    """Enter changed cells. A change in one `copy` of a row counts only when it is first read."""
    for name, value in changes.items():
        origin = json.dumps([copy, name, value]) if copy else None
        if not ledger.value("SELECT 1 FROM entries WHERE origin = ?", origin):
            at = ledger.tick(place)
            ledger.add("entries", at, *shown.slot, name, value, shown.possible, shown.seen, origin)


def read_entries(ledger: Ledger, student: int | None = None) -> dict[int, list[CellEntry]]:
    """The entries about each student, or about just one, oldest first."""
    if student is None:
        rows = ledger.execute("SELECT * FROM entries ORDER BY at")
    else:
        rows = ledger.execute("SELECT * FROM entries WHERE student = ? ORDER BY at", [student])
    entries = defaultdict(list)
    for at, number, lesson, item, work, name, value, out_of, seen, _ in rows:
        slot = Slot(number, lesson, item, work)
        entries[number].append(CellEntry(at, slot, name, value, out_of, seen))
    return entries


def standing(entries: list[CellEntry], slot: Slot, name: str) -> list[CellEntry]:
    """The entries in one cell that nobody has replaced, without those that emptied it."""
    in_cell = [entry for entry in entries if entry.slot == slot and entry.field == name]
    seen = max((entry.seen for entry in in_cell), default=0)
    return [entry for entry in in_cell if entry.at > seen and entry.value]


def entered_in(entries: list[CellEntry], slot: Slot, possible: float) -> Entered:
    """What stands in a slot that is now out of `possible`."""
    entered = Entered()
    for name in dict.fromkeys(entry.field for entry in entries if entry.slot == slot):
        found = standing(entries, slot, name)
        values = list(dict.fromkeys(entry.value for entry in found))
        if name == POINTS and any(entry.out_of != possible for entry in found):
            marks = " and ".join(f"{each.value} of {as_text(each.out_of)}" for each in found)
            entered.problem = f"It was given {marks}, but is now out of {as_text(possible)}."
        elif name == POINTS and len(values) > 1:
            entered.problem = f"It was given different marks: {' and '.join(values)}."
        elif values:
            entered.cells[name] = "\n".join(values)
    return entered
