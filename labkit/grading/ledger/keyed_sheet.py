"""Marks that are typed into a sheet. Keys tell what each copy of it, and each row, first showed.

A cell counts only if it differs from that. So it does not matter how old the copy is, how it was
sorted, or what a spreadsheet has made of the names.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from labkit.grading.ledger.database import Ledger
from labkit.grading.ledger.entries import (
    ATTEMPT,
    COMMENT,
    POINTS,
    Shown,
    Slot,
    enter,
    read_entries,
    standing,
)
from labkit.grading.ledger.records import Record, read_lessons
from labkit.grading.ledger.typed_table import NOTE, OWN, SheetRow, TypedTable
from labkit.grading.marks import GradingError, as_text
from labkit.grading.sheets import parse_number


class NoSuchMark(Exception):
    """A row that names no student, or no work of that student's."""


class KeyedSheet:
    """The file as it is now. A subclass says which slots its rows are about."""

    name: str
    columns: tuple[str, ...]

    def __init__(self, out: Path) -> None:
        self.file = TypedTable(out / self.name, self.columns)
        self.lessons: list[str] = []
        self.warnings: list[str] = []
        self._unplaced: list[tuple[SheetRow, str]] = []

    def rows_for(self, record: Record) -> Iterator[tuple[Shown, dict[str, str]]]:
        """What each of a student's rows shows, with the cells that say what it is about."""
        raise NotImplementedError

    def place(self, row: SheetRow, records: dict[str, Record], seen: int) -> Shown:
        """What a row with no key is about, in a copy that was made at event `seen`."""
        raise NotImplementedError

    def take_deleted(self, ledger: Ledger, shown: Shown, key: str) -> None:
        """Act on a row that this copy had, and has no longer."""

    def take_in(self, ledger: Ledger, records: list[Record]) -> None:
        """Enter every cell that has been changed."""
        self.lessons = read_lessons(ledger)
        by_label = {record.student.label.casefold(): record for record in records}
        by_number = {record.number: record for record in records}
        copy = _exported(ledger, self.file.copy_key) or {"seen": 0, "keys": []}
        key_counts = Counter(row["key"] for row in self.file.rows)
        present = set()
        for row in self.file.rows:
            key = row["key"]
            shown = _shown(ledger, key)
            if shown and self._is_about(row, shown, by_number, by_label, key_counts[key] > 1):
                present.add(key)
            elif any(map(row.cells.get, self._typed_columns())):
                try:
                    shown = self.place(row, by_label, copy["seen"])
                except NoSuchMark as reason:
                    self._unplaced.append((row, str(reason)))
                    continue
                key = json.dumps([self.name, self.file.copy_key, *shown.slot[:3]])
            else:
                continue
            self._enter_row(ledger, by_number[shown.slot.student], row, shown, key)
        for key in copy["keys"]:
            if key not in present and (shown := _shown(ledger, key)):
                self.take_deleted(ledger, shown, key)

    def export(self, ledger: Ledger, records: list[Record], now: int) -> bytes:
        """The file for records that were read at event `now`. The ledger is told what it shows."""
        salt = ledger.setting("id")  # So that no other folder takes these keys for its own.
        rows = []
        for record in records:
            for shown, about in self.rows_for(record):
                key = _export(ledger, salt, asdict(shown))
                cells = {"student": record.student.label, NOTE: shown.note, "key": key}
                rows.append(SheetRow(cells | shown.cells | about))
        copy = {"seen": now, "keys": [row["key"] for row in rows]}
        for row, reason in self._unplaced:
            rows.append(SheetRow(row.cells | {NOTE: f"Not counted. {reason}", "key": ""}))
            where = self.file.where(row, self.file.first_row + len(rows) - 1)
            self.warnings.append(f"{where}: kept but not counted. {reason}")
        return self.file.with_rows(rows, _export(ledger, salt, copy))

    def _is_about(
        self,
        row: SheetRow,
        shown: Shown,
        by_number: dict[int, Record],
        by_label: dict[str, Record],
        is_doubled: bool,
    ) -> bool:
        """False for a row that was copied or typed over, and has kept another's key."""
        slot = shown.slot
        if row["exercise"] not in (slot.item or slot.lesson, f"{slot.lesson}/{slot.item}"):
            return False
        label = by_number[slot.student].student.label
        if self.file.is_unchanged(row["student"], label):
            return True
        can_be_spoiled = not label.isascii() or label[0].isdigit()
        return can_be_spoiled and not is_doubled and row["student"].casefold() not in by_label

    def _enter_row(
        self, ledger: Ledger, record: Record, row: SheetRow, shown: Shown, key: str
    ) -> None:
        changes = {}
        for column in self._typed_columns():
            if column in row.cells and not self.file.is_unchanged(
                row[column], shown.cells.get(column, "")
            ):
                changes[column] = row[column]
        where = self.file.where(row, row.number)
        if any(map(self.file.is_misread, changes.values())):
            raise GradingError(f'{where}: its letters cannot be read. Save it as "CSV UTF-8".')
        if changes.get(POINTS):
            points = parse_number(changes[POINTS])
            if points is None or not 0 <= points <= shown.possible:
                raise GradingError(
                    f'{where}: the points are "{changes[POINTS]}". Enter a number from 0 to '
                    f"{as_text(shown.possible)}, or leave the cell empty."
                )
            changes[POINTS] = as_text(points)
        if ATTEMPT in changes:
            lesson = shown.slot.lesson
            choice = {ATTEMPT: changes.pop(ATTEMPT)}
            numbers = [str(each.number) for each in record.graded_attempts(lesson)]
            if choice[ATTEMPT] not in ("", "0", *numbers):
                raise GradingError(
                    f'{where}: the attempt is "{choice[ATTEMPT]}". Enter a number that '
                    f"attempts.csv has for {lesson}, or leave the cell empty."
                )
            enter(ledger, replace(shown, slot=Slot(record.number, lesson)), choice, self.name, key)
        # A column of names that the teacher has added says who typed the mark, but not a later one.
        marker = self.name
        for column in self.file.own_columns:
            is_fresh = column in changes or POINTS not in shown.cells
            if column.casefold() == f"{OWN}marker" and is_fresh:
                marker = row[column] or marker
        enter(ledger, shown, changes, marker, key)
        entries = read_entries(ledger, record.number)[record.number] if changes.get(POINTS) else []
        now = [entry.value for entry in standing(entries, shown.slot, POINTS)]
        if entries and changes[POINTS] not in now:
            self.warnings.append(
                f"{where}: these points were read before, and later work or marks have replaced "
                "them. To give them again, type them into the sheet as it is now."
            )

    def _typed_columns(self) -> list[str]:
        typed = [column for column in self.columns if column in (POINTS, COMMENT, ATTEMPT)]
        return typed + self.file.own_columns


def _export(ledger: Ledger, salt: str, shown: dict[str, Any]) -> str:
    text = json.dumps(shown)
    key = "k" + sha256(f"{salt}{text}".encode()).hexdigest()[:14]  # No spreadsheet changes this.
    ledger.add("exports", key, text)
    return key


def _exported(ledger: Ledger, key: str) -> Any:
    return json.loads(ledger.value("SELECT json FROM exports WHERE key = ?", key) or "null")


def _shown(ledger: Ledger, key: str) -> Shown | None:
    fields = _exported(ledger, key)
    if fields is None or "slot" not in fields:
        return None
    return replace(Shown(**fields), slot=Slot(*fields["slot"]))
