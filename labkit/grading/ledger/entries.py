"""The marks and comments that people enter, and which of them stand.

An entry replaces only those that its writer had seen. So a sheet that was opened long ago erases
nothing, and two marks that were given in ignorance of each other are a conflict.
"""

import json
import uuid
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from labkit.grading.ledger.database import Ledger
from labkit.grading.marks import Item, as_text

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
    origin: str
    marker: str
    replaces: list[str]

    @property
    def ticks(self) -> dict[str, bool]:
        """Whether each criterion was met, if this is a mark by rubric. It has no number then."""
        is_by_rubric = self.field == POINTS and self.value.startswith("{")
        return json.loads(self.value) if is_by_rubric else {}

    def points_in(self, item: Item) -> str:
        """The number that this mark comes to, by the rubric as it is now."""
        ticks = self.ticks
        if not ticks:
            return self.value
        return as_text(round(sum(each.points for each in item.rubric if ticks.get(each.name)), 2))


@dataclass
class Entered:
    """What stands in a slot. With a `problem`, its points do not count until they are entered."""

    cells: dict[str, str] = field(default_factory=dict)
    problem: str = ""
    is_conflict: bool = False
    marker: str = ""  # Who gave the points.
    ticks: dict[str, bool] = field(default_factory=dict)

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
    ledger: Ledger,
    shown: Shown,
    changes: dict[str, str],
    marker: str,
    copy: str = "",
    replaces: Sequence[str] = (),
) -> list[str]:
    """Enter changed cells, and give their origins. A change in one `copy` of a row counts once."""
    origins = []
    for name, value in changes.items():
        origin = json.dumps([copy, name, value]) if copy else uuid.uuid4().hex
        cell = shown.slot, name, value, shown.possible
        add_entry(ledger, CellEntry(0, *cell, shown.seen, origin, marker, list(replaces)))
        origins.append(origin)
    return origins


def add_entry(ledger: Ledger, entry: CellEntry, time: str | None = None) -> bool:
    """Add an entry as the latest event, unless the ledger has it. Tells whether it was new."""
    if ledger.value("SELECT 1 FROM entries WHERE origin = ?", entry.origin):
        return False
    _, slot, *cells, replaces = entry
    ledger.add("entries", ledger.tick("entry", time), *slot, *cells, json.dumps(replaces))
    return True


def read_entries(ledger: Ledger, student: int | None = None) -> dict[int, list[CellEntry]]:
    """The entries about each student, or about just one, oldest first."""
    if student is None:
        rows = ledger.execute("SELECT * FROM entries ORDER BY at")
    else:
        rows = ledger.execute("SELECT * FROM entries WHERE student = ? ORDER BY at", [student])
    entries = defaultdict(list)
    for at, number, lesson, item, work, name, value, out_of, seen, origin, marker, replaces in rows:
        cell = Slot(number, lesson, item, work), name, value, out_of
        entries[number].append(CellEntry(at, *cell, seen, origin, marker, json.loads(replaces)))
    return entries


def standing(entries: list[CellEntry], slot: Slot, name: str) -> list[CellEntry]:
    """The entries in one cell that nobody has replaced, without those that emptied it."""
    in_cell = [entry for entry in entries if entry.slot == slot and entry.field == name]
    seen = max((entry.seen for entry in in_cell), default=0)
    replaced = {origin for entry in in_cell for origin in entry.replaces}
    unseen = [entry for entry in in_cell if entry.at > seen and entry.origin not in replaced]
    return [entry for entry in unseen if entry.value]


def entered_in(entries: list[CellEntry], slot: Slot, item: Item) -> Entered:
    """What stands in a slot, for its item as that is now."""
    entered = _mark_from(standing(entries, slot, POINTS), item)
    for name in dict.fromkeys(entry.field for entry in entries if entry.slot == slot):
        values = dict.fromkeys(entry.value for entry in standing(entries, slot, name))
        if values and name != POINTS:
            entered.cells[name] = "\n".join(values)
    return entered


def described(entry: CellEntry, item: Item) -> str:
    """A mark in words, such as "2" or "2 (recursion, helper)"."""
    met = [name for name, is_met in entry.ticks.items() if is_met]
    return f"{entry.points_in(item)} ({', '.join(met)})" if met else entry.points_in(item)


def _mark_from(marks: list[CellEntry], item: Item) -> Entered:
    if not marks:
        return Entered()
    if outdated := [each for each in marks if not each.ticks and each.out_of != item.points]:
        given = " and ".join(f"{each.value} of {as_text(each.out_of)}" for each in outdated)
        return Entered(problem=f"It was given {given}, but is now out of {as_text(item.points)}.")
    if len({each.value for each in marks}) > 1:
        given = " and ".join(f"{described(each, item)} by {each.marker}" for each in marks)
        return Entered(problem=f"It was given different marks: {given}.", is_conflict=True)
    mark = marks[0]
    unjudged = [each for each in item.rubric if each.name not in mark.ticks]
    if mark.ticks and (unjudged or not item.rubric):
        return Entered(problem="It was marked by a rubric with other criteria.", ticks=mark.ticks)
    return Entered({POINTS: mark.points_in(item)}, marker=mark.marker, ticks=mark.ticks)
