"""history.csv: who did what to each student's marks, and when."""

from collections.abc import Iterator, Sequence

from labkit.grading.ledger.attempts import KeptAttempt
from labkit.grading.ledger.entries import ATTEMPT, COMMENT, POINTS, CellEntry, described
from labkit.grading.ledger.records import Record
from labkit.grading.marks import as_text


def history(records: list[Record], times: dict[int, str]) -> Iterator[Sequence[str]]:
    """The sheet's rows. `times` has the time of each event."""
    yield "student", "time (UTC)", "notebook", "exercise", "attempt", "who", "what"
    for record in records:
        rows = {kept.at: _attempt_row(kept) for kept in record.attempts if kept.lesson}
        for entry in record.entries:
            if entry.field in (POINTS, COMMENT, ATTEMPT):
                slot = entry.slot
                attempt = slot.work if slot.is_override else ""
                rows[entry.at] = slot.lesson, slot.item, attempt, entry.marker, _deed(record, entry)
        for at in sorted(rows):
            yield record.student.label, times[at], *rows[at]


def _attempt_row(kept: KeptAttempt) -> tuple[str, ...]:
    who, what = "labkit", f"graded {kept.attempt.file}"
    if mending := kept.attempt.mending:
        who = mending.marker
        what = f"mended attempt {mending.original}, and took {as_text(mending.deduction)} off"
        if mending.reason:
            what += f": {mending.reason}"
    return kept.lesson, "", str(kept.number), who, what


def _deed(record: Record, entry: CellEntry) -> str:
    if not entry.value:
        return f"took back the {entry.field}"
    if entry.field == POINTS:
        return f"gave {described(entry, record.course.item(entry.slot.lesson, entry.slot.item))}"
    return f"chose attempt {entry.value}" if entry.field == ATTEMPT else f"wrote: {entry.value}"
