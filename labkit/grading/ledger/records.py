"""One student's attempts and entries, and which attempt counts."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from labkit.grading.ledger.attempts import KeptAttempt, read_attempts
from labkit.grading.ledger.courses import KeptCourse, kept_course
from labkit.grading.ledger.database import Ledger
from labkit.grading.ledger.entries import (
    ATTEMPT,
    POINTS,
    CellEntry,
    Entered,
    Shown,
    Slot,
    digest_of,
    entered_in,
    read_entries,
    standing,
)
from labkit.grading.ledger.students import read_students
from labkit.grading.marks import Attempt, Graded, Mark, Student, as_text


class Counting(NamedTuple):
    """The attempt that counts. `undecided` lists those that the teacher has to choose between."""

    kept: KeptAttempt
    undecided: list[KeptAttempt]


@dataclass(frozen=True)
class Record:
    """All that the ledger has of one student, with the marks that the present course gives."""

    number: int
    student: Student
    course: KeptCourse
    attempts: list[KeptAttempt]
    entries: list[CellEntry]

    def as_of(self, seen: int) -> "Record":
        """The record as it was at an earlier event."""
        attempts = [each for each in self.attempts if each.at <= seen]
        entries = [each for each in self.entries if each.at <= seen]
        return replace(self, attempts=attempts, entries=entries)

    def graded_attempts(self, lesson: str) -> list[KeptAttempt]:
        """The attempts at a lesson that have marks by this course's points."""
        points = {(item.name, item.points) for item in self.course.items_of(lesson) if item.points}
        attempts = []
        for kept in self.attempts:
            possible = {
                (mark.exercise, mark.possible) for mark in kept.graded.marks if mark.possible
            }
            if kept.lesson == lesson and kept.graded.marks and possible == points:
                attempts.append(kept)
        return attempts

    def counting(self, lesson: str) -> Counting:
        """The best attempt. If the teacher has settled on one, only newer ones compete with it."""
        attempts = self.graded_attempts(lesson)
        nothing = KeptAttempt(lesson, 0, 0, "", Attempt("your mark without a notebook"), Graded())
        # A mended copy is in the running only while the teacher's choice of it stands.
        chosen = [each.value for each in standing(self.entries, Slot(self.number, lesson), ATTEMPT)]
        own = [each for each in attempts if not each.attempt.mending or str(each.number) in chosen]
        settled = self._settled_on(lesson)
        if settled is None:
            return Counting(self._best(own or [nothing]), [])
        number, seen = settled
        rivals = [each for each in [nothing, *attempts] if each.number == number]
        known = [each for each in attempts if each.at <= seen]
        for each in own:
            if each.number != number and each.at > seen and not any(map(each.repeats, known)):
                rivals.append(each)
        return Counting(self._best(rivals or own or [nothing]), rivals if len(rivals) > 1 else [])

    def own_work(self, lesson: str) -> KeptAttempt:
        """The attempt that counts, as it was before any teacher mended it."""
        kept = self.counting(lesson).kept
        mending = kept.attempt.mending
        for each in self.graded_attempts(lesson):
            if mending and each.number == mending.original:
                return each
        return kept

    def entered(self, slot: Slot) -> Entered:
        """What stands in one of this student's slots."""
        return entered_in(self.entries, slot, self.course.item(slot.lesson, slot.item))

    def possible(self, slot: Slot) -> float:
        """What a slot is out of."""
        return self.course.item(slot.lesson, slot.item).points

    def shown(self, slot: Slot) -> Shown:
        """What a sheet or the panel shows of a slot now."""
        entered = self.entered(slot)
        events = [each.at for each in self.attempts] + [each.at for each in self.entries]
        note = entered.problem
        if not (note or slot.is_override or entered.points is not None):
            note = self._earlier_mark(slot)
        return Shown(slot, self.possible(slot), max(events, default=0), entered.cells, note)

    def override_slot(self, kept: KeptAttempt, item: str) -> Slot:
        """Where an override of this attempt goes. `item` is an exercise, or the whole lesson."""
        return Slot(self.number, kept.lesson, item, str(kept.number))

    def by_hand(self, kept: KeptAttempt) -> dict[Slot, Mark]:
        """The answers in an attempt that are marked by hand, each under the slot for its mark."""
        names = [item.name for item in self.course.items_of(kept.lesson) if item.written]
        return {
            Slot(self.number, kept.lesson, mark.exercise, digest_of(mark.written)): mark
            for mark in kept.graded.marks
            if mark.exercise in names
        }

    def points_in(self, kept: KeptAttempt) -> float:
        """What an attempt earns from the checks and the overrides, without the marks by hand."""
        whole = self.entered(self.override_slot(kept, kept.lesson)).points
        if whole is not None:
            return whole
        points = {mark.exercise: mark.points or 0 for mark in kept.graded.marks}
        for item in self.course.items_of(kept.lesson):
            override = self.entered(self.override_slot(kept, item.name)).points
            if override is not None:
                points[item.name] = override
        deduction = kept.attempt.mending.deduction if kept.attempt.mending else 0
        return max(0, round(sum(points.values()) - deduction, 4))

    def _best(self, attempts: list[KeptAttempt]) -> KeptAttempt:
        """Only the likeliest is marked by hand. Its marks then go for the others' answers too."""
        if len(attempts) == 1:
            return attempts[0]
        likeliest = max(attempts, key=lambda kept: self._rank(kept, {}))
        by_hand = {slot.item: self.entered(slot).points for slot in self.by_hand(likeliest)}
        return max(attempts, key=lambda kept: self._rank(kept, by_hand))

    def _rank(self, kept: KeptAttempt, by_hand: dict[str, float | None]) -> tuple[object, ...]:
        """Most points, then most answers, then the latest. The order of arrival plays no part."""
        points = self.points_in(kept)
        is_overridden = self.entered(self.override_slot(kept, kept.lesson)).points is not None
        for mark in kept.graded.marks:
            if mark.status == "to be marked" and not is_overridden:
                given = by_hand.get(mark.exercise)
                points += mark.possible if given is None else given
        begun = sum(mark.status != "not started" for mark in kept.graded.marks)
        is_own_work = not kept.attempt.is_solution
        return is_own_work, round(points, 4), begun, kept.attempt.order, kept.work

    def _settled_on(self, lesson: str) -> tuple[int, int] | None:
        """The attempt that the teacher last chose or began to override, and what had been seen."""
        settled = None
        overridden = set()
        for entry in self.entries:
            slot = entry.slot
            if slot.lesson != lesson or not entry.value:
                continue
            in_cell = standing(self.entries, slot, entry.field)
            if entry.field == ATTEMPT and entry in in_cell:
                settled = int(entry.value), entry.seen
            elif entry.field == POINTS and slot.is_override and in_cell:
                if slot.work not in overridden:
                    settled = int(slot.work), entry.seen
                overridden.add(slot.work)
        return settled

    def _earlier_mark(self, slot: Slot) -> str:
        """What other work of this student's was given for the same item."""
        for entry in reversed(self.entries):
            is_same_item = (entry.slot.lesson, entry.slot.item) == (slot.lesson, slot.item)
            if is_same_item and entry in standing(self.entries, entry.slot, POINTS):
                comment = self.entered(entry.slot).comment
                item = self.course.item(slot.lesson, slot.item)
                out_of = item.points if entry.ticks else entry.out_of
                mark = f"{entry.points_in(item)} of {as_text(out_of)}"
                return f"The work has changed. Before, it was given {mark}. {comment}".strip()
        return ""


def read_records(ledger: Ledger) -> list[Record]:
    """Every student's record, in order of name."""
    course = kept_course(ledger)
    attempts = read_attempts(ledger, course.digest)
    entries = read_entries(ledger)
    records = [
        Record(number, student, course, attempts[number], entries[number])
        for number, student in read_students(ledger).items()
    ]
    return sorted(records, key=lambda record: record.student.label.casefold())


def read_lessons(ledger: Ledger) -> list[str]:
    """The lessons that the results are about."""
    in_course = {item.notebook for item in kept_course(ledger).items}
    return sorted(in_course.intersection(ledger.setting("lessons", [])))


def with_latest_entries(ledger: Ledger, records: list[Record]) -> list[Record]:
    """The records, with whatever has been entered since they were read."""
    entries = read_entries(ledger)
    return [replace(record, entries=entries[record.number]) for record in records]
