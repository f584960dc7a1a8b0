"""overrides.csv: marks in place of the grader's, and the choice of an attempt."""

from collections.abc import Iterator
from dataclasses import replace

from labkit.grading.ledger.database import Ledger
from labkit.grading.ledger.entries import ATTEMPT, POINTS, Shown, Slot, enter
from labkit.grading.ledger.keyed_sheet import KeyedSheet, NoSuchMark
from labkit.grading.ledger.records import Record
from labkit.grading.ledger.reporting import choice_between
from labkit.grading.ledger.typed_table import SheetRow
from labkit.text import near_miss


class OverridesSheet(KeyedSheet):
    """It has a row for each override, and for each choice that is made or is wanted."""

    name = "overrides.csv"
    columns = ("student", "exercise", "points", "comment", "attempt")

    def rows_for(self, record: Record) -> Iterator[tuple[Shown, dict[str, str]]]:
        for lesson in self.lessons:
            kept, undecided = record.counting(lesson)
            whole = record.override_slot(kept, lesson)
            slots = [each.slot for each in record.entries if each.slot.lesson == lesson]
            chosen = record.entered(Slot(record.number, lesson)).cells.get(ATTEMPT, "")
            for slot in dict.fromkeys([whole, *slots]):
                shown = record.shown(slot)
                if slot == whole and undecided:
                    shown = replace(shown, note=f"{choice_between(record, undecided)} {shown.note}")
                elif slot == whole and chosen:
                    shown = replace(shown, cells=shown.cells | {ATTEMPT: str(kept.number)})
                if not (slot.is_override and (shown.cells or shown.note)):
                    continue
                if slot.work != whole.work:
                    note = f"This is for attempt {slot.work}, and attempt {kept.number} counts."
                    shown = replace(shown, note=note)
                yield shown, {"exercise": record.course.name_of(lesson, slot.item)}

    def place(self, row: SheetRow, records: dict[str, Record], seen: int) -> Shown:
        """A new row is about the attempt that it names, or else the one that the teacher saw."""
        record = records.get(row["student"].casefold())
        if record is None:
            guess = near_miss(row["student"], [each.student.label for each in records.values()])
            raise NoSuchMark(f'No student is called "{row["student"]}".{guess}')
        lesson, item = _item_named(row["exercise"], record, self.lessons)
        as_seen = record.as_of(seen) if record.as_of(seen).attempts else record
        kept = as_seen.counting(lesson).kept
        for each in record.graded_attempts(lesson):
            if str(each.number) == row[ATTEMPT]:
                kept = each
        slot = record.override_slot(kept, item)
        for by_hand in record.by_hand(kept):
            if by_hand.item == item:  # It has one mark, whichever sheet that is typed into.
                slot = by_hand
        return Shown(slot, record.possible(slot), seen)

    def take_deleted(self, ledger: Ledger, shown: Shown, key: str) -> None:
        """Deleting a row takes back what it showed."""
        emptied = dict.fromkeys([POINTS, *shown.cells], "")
        if ATTEMPT in emptied:
            choice = replace(shown, slot=Slot(shown.slot.student, shown.slot.lesson))
            enter(ledger, choice, {ATTEMPT: emptied.pop(ATTEMPT)}, self.name, key)
        enter(ledger, shown, emptied, self.name, key)


def _item_named(typed: str, record: Record, lessons: list[str]) -> tuple[str, str]:
    """The lesson and the item that a cell names."""
    items = [(item.notebook, item.name) for item in record.course.items if item.notebook in lessons]
    items += [(lesson, lesson) for lesson in lessons]
    wanted = typed.casefold().removesuffix(".ipynb")
    found = []
    for lesson, name in items:
        if wanted in (name.casefold(), f"{lesson}/{name}".casefold()):
            found.append((lesson, name))
    if not found:
        guess = near_miss(typed, [name for _, name in items])
        raise NoSuchMark(f'No exercise or notebook here is called "{typed}".{guess}')
    if len(found) > 1:
        choices = " or ".join(f"{lesson}/{name}" for lesson, name in found)
        raise NoSuchMark(f"Say which {typed} it is: {choices}.")
    return found[0]
