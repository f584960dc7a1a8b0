"""Reading and changing the teacher's marks from a program, such as the marking panel."""

from contextlib import suppress
from pathlib import Path

from labkit.exercises.current import current_course
from labkit.files import write_whole
from labkit.grading.ledger.entered import EnteredRow
from labkit.grading.ledger.folder import locked
from labkit.grading.ledger.overrides import NoSuchMark, Overrides
from labkit.grading.ledger.store import Store, open_store
from labkit.grading.ledger.written import WrittenMarks
from labkit.grading.marks import GradingError, as_text
from labkit.grading.results import Results


def entered_marks(out: Path, exercise: str) -> dict[str, tuple[float | None, str]]:
    """The points and the comment of each student who has been given either for this exercise."""
    store = open_store(out)
    written, overrides = WrittenMarks(out, store), Overrides(out, store)
    entries = {}
    for report in store.reports:
        label = report.student.label
        points, comment = written.placed.get((label, exercise), EnteredRow(label, exercise)).entry
        with suppress(NoSuchMark):
            _, target = overrides.find(label, exercise)
            if target in overrides.placed.get(label, {}):
                instead, remark = overrides.entry(label, target)
                points = points if instead is None else instead
                comment = f"{comment}\n{remark}".strip()
        if points is not None or comment:
            entries[label] = points, comment
    return entries


def enter_mark(
    out: Path, student_label: str, exercise: str, points: float | None, comment: str
) -> None:
    """Save one mark at once. None and "" take back the points and the comment."""
    with locked(out):
        store = _graded(out)
        written, overrides = WrittenMarks(out, store), Overrides(out, store)
        label, target = overrides.find(student_label, exercise)
        item = overrides.items[target]
        if points is not None and not 0 <= points <= item.points:
            raise GradingError(f"Enter a number from 0 to {as_text(item.points)} for {exercise}.")
        earlier = overrides.placed.get(label, {}).get(target, [])
        for row in earlier:  # they would hide the new mark
            row.points = row.comment = ""
        is_written = item.written and (label, item.name) in written.placed
        sheet = written if is_written else overrides
        row = (
            written.placed[label, item.name]
            if is_written
            else [*earlier, EnteredRow(label, exercise)][0]
        )
        row.points, row.comment = as_text(points), comment.strip()
        if row not in sheet.rows and not row.is_blank:
            sheet.rows.append(row)
        contents = {sheet.path: sheet.to_bytes()}
        if is_written and earlier:
            contents[overrides.path] = overrides.to_bytes()
        write_whole(contents)


def renew_results(out: Path) -> str:
    """Write the sheets, pages and zips again, and say how it went. No student's code is run."""
    with locked(out):
        results = Results(current_course(), out, _graded(out))
        return "\n".join([results.summary.headline(), *results.publish()])


def _graded(out: Path) -> Store:
    store = open_store(out)
    if not store.reports:
        raise GradingError(f"There are no results in {out}. Run labkit grade first.")
    return store
