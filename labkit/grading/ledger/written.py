"""written.csv: the answers that are marked by hand, and what the teacher gives them."""

from collections.abc import Iterator

from labkit.grading.ledger.entries import Shown
from labkit.grading.ledger.keyed_sheet import KeyedSheet, NoSuchMark
from labkit.grading.ledger.records import Record
from labkit.grading.ledger.typed_table import SheetRow
from labkit.grading.marks import as_text
from labkit.text import near_miss


class WrittenSheet(KeyedSheet):
    """It has a row for each answer in the attempts that count."""

    name = "written.csv"
    columns = ("student", "exercise", "answer", "possible", "points", "comment")

    def rows_for(self, record: Record) -> Iterator[tuple[Shown, dict[str, str]]]:
        for lesson in self.lessons:
            answers = record.by_hand(record.counting(lesson).kept)
            has_marking = any(mark.written and mark.possible for mark in answers.values())
            for slot, mark in answers.items():
                shown = record.shown(slot)
                # Words that carry no points, such as a design, are there for the marker to read.
                is_to_read = has_marking and not record.course.item(lesson, slot.item).about
                if (mark.written and (shown.possible or is_to_read)) or shown.cells or shown.note:
                    about = {"exercise": slot.item, "possible": as_text(shown.possible)}
                    yield shown, about | {"answer": mark.written or ""}

    def place(self, row: SheetRow, records: dict[str, Record], seen: int) -> Shown:
        """With no key, it is the one answer that has the row's student, exercise and words."""
        named = records.get(row["student"].casefold())
        found = self._answers_like(row, named, seen) if named else []
        if not found:
            for record in records.values():
                if self.file.is_unchanged(row["student"], record.student.label):
                    found += self._answers_like(row, record, seen)
        if len(found) == 1:
            return found[0]
        labels = [record.student.label for record in records.values()]
        guess = "" if named else near_miss(row["student"], labels)
        raise NoSuchMark(f"It fits no single answer.{guess}")

    def _answers_like(self, row: SheetRow, record: Record, seen: int) -> list[Shown]:
        found = {}
        for kept in record.attempts:
            for slot, mark in record.by_hand(kept).items():
                is_its_item = slot.item.casefold() == row["exercise"].casefold()
                if is_its_item and self.file.is_unchanged(row["answer"], mark.written or ""):
                    found[slot] = Shown(slot, record.possible(slot), seen)
        return list(found.values())
