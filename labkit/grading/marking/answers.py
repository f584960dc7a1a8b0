"""The answers that a marker can open, and saving a mark for one."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from labkit.grading.ledger.database import LEDGER, open_ledger
from labkit.grading.ledger.entries import COMMENT, POINTS, CellEntry, Shown, enter, read_entries
from labkit.grading.ledger.folder import locked
from labkit.grading.ledger.records import Record, read_lessons, read_records
from labkit.grading.marks import Graded, GradingError, Item, Mark, as_text
from labkit.grading.results import Results, no_results

SECONDS_TO_QUEUE = 120  # Several markers may finish together.


@dataclass
class ToMark:
    """An answer, and what the panel has shown of its mark."""

    record: Record
    item: Item
    graded: Graded  # The notebook that it is in.
    mark: Mark
    shown: Shown
    own_entries: list[str] = field(default_factory=list)  # The origins of this panel's.

    @property
    def is_due(self) -> bool:
        """Whether it has no mark yet, and is neither blank nor passed by its check."""
        if self.mark.status not in ("to be marked", "failed") or POINTS in self.shown.cells:
            return False
        return not (self.shown.note and self.record.entered(self.shown.slot).is_conflict)

    def catch_up(self, entries: list[CellEntry]) -> None:
        """Take in all that has been entered about this student."""
        self.record = replace(self.record, entries=entries)
        self.shown = self.record.shown(self.shown.slot)


def answers_to_mark(out: Path) -> dict[tuple[str, str], ToMark]:
    """Every answer in a results folder or a share, under its item and its student's label."""
    records, lessons = _records_in(out)
    answers = []
    for record in records:
        for lesson in lessons:
            kept = record.counting(lesson).kept
            by_hand = {slot.item: slot for slot in record.by_hand(kept)}
            for mark in kept.graded.marks:
                slot = by_hand.get(mark.exercise) or record.override_slot(kept, mark.exercise)
                item = record.course.item(lesson, mark.exercise)
                answers.append(ToMark(record, item, kept.graded, mark, record.shown(slot)))
    if not answers:
        raise GradingError(f"No notebook in {out} could be graded, so there is nothing to mark.")
    answers.sort(key=lambda each: _urgency(each.item))  # A marker does one item, then the next.
    by_name = {}
    for answer in answers:
        name = answer.record.course.name_of(answer.item.notebook, answer.item.name)
        by_name[name, answer.record.student.label] = answer
    return by_name


def _urgency(item: Item) -> tuple[bool, bool, bool]:
    """Items that must be marked go first, then code that may be, and last those with a check."""
    return not item.written, not item.points, not (item.points or item.about)


def _records_in(out: Path) -> tuple[list[Record], list[str]]:
    if out.is_file():
        with open_ledger(out) as ledger:
            return read_records(ledger), read_lessons(ledger)
    results = existing_results(out)
    return results.records, results.lessons


def existing_results(out: Path) -> Results:
    """The results in a folder that something has been graded into."""
    if not ((out / LEDGER).exists() or (out / "scores.csv").exists()):
        raise no_results(out)
    return Results(out)


def save_mark(out: Path, answer: ToMark, changes: Mapping[str, Any], marker: str) -> None:
    """Enter new `points`, `ticks` or a `comment`. None and "" take back the points and comment."""
    shown = answer.shown
    cells = {}
    if changes.get("ticks"):
        cells[POINTS] = json.dumps(changes["ticks"], sort_keys=True)
    elif POINTS in changes:
        if not 0 <= (changes[POINTS] or 0) <= shown.possible:
            raise GradingError(f"Enter a number from 0 to {as_text(shown.possible)}.")
        cells[POINTS] = as_text(changes[POINTS])
    if COMMENT in changes:
        cells[COMMENT] = changes[COMMENT].strip()
    student = answer.record.number
    with open_ledger(out) as ledger:
        origins = enter(ledger, shown, cells, marker, replaces=answer.own_entries)
        entries = read_entries(ledger, student)[student]
    answer.own_entries += origins
    answer.catch_up(entries)


def renew_results(out: Path) -> list[str]:
    """Write the sheets, pages and zips again. Only the first line that it gives has no names."""
    if out.is_file():
        return [f"Your marks are kept in {out}. Send that file back to the teacher."]
    with locked(out, SECONDS_TO_QUEUE):
        results = Results(out)
        headline = f"Totals and pages have every saved mark. {results.summary.headline()}"
        return [headline, *results.publish()]
