"""`labkit mend`: a regrade, by a copy of the student's notebook that the teacher has mended."""

import tempfile
from dataclasses import replace
from pathlib import Path

from labkit.exercises.lessons import Course
from labkit.files import write_whole
from labkit.grading.ledger.attempts import KeptAttempt, add_attempt, keep_grade, restore_work
from labkit.grading.ledger.courses import settle_course
from labkit.grading.ledger.database import open_ledger
from labkit.grading.ledger.entries import ATTEMPT, POINTS, Shown, Slot, enter
from labkit.grading.ledger.folder import locked
from labkit.grading.ledger.records import Record
from labkit.grading.marking.answers import existing_results
from labkit.grading.marks import GradingError, Mending, Work, as_text, file_stem, marker_name
from labkit.grading.results import Results, lesson_totals
from labkit.grading.running.pool import grade_works
from labkit.grading.submissions.reading import read_download


def write_copies(out: Path, student: str, folder: Path) -> str:
    """Put a copy of each of the student's notebooks in `folder`, never over a file."""
    results = existing_results(out)
    record = results.record_of(student)
    lines = []
    commands = []
    for lesson in results.lessons:
        if not record.own_work(lesson).number:
            continue
        path = folder / f"{file_stem(record.student.label)}-{lesson}.ipynb"
        commands.append(f'  labkit mend "{student}" "{path}" --deduct POINTS --out "{out}"')
        if path.exists():
            lines.append(f"{path} is there already, and is left as it is.")
            continue
        with open_ledger(out) as ledger, tempfile.TemporaryDirectory() as scratch:
            work = restore_work(ledger, _original(record, lesson).work, Path(scratch))
            write_whole({path: work.files[work.notebook].read_bytes()})
        lines.append(f"Wrote {path}.")
    if not lines:
        raise GradingError(f"{student} has no notebook that could be graded.")
    lines.append("Edit a copy without running it, since Jupyter does not confine its code.")
    return "\n".join([*lines, "Then run its command:", *commands])


def grade_mended(
    course: Course, out: Path, student: str, path: Path, deduction: float, reason: str, marker: str
) -> str:
    """Grade a mended notebook among the student's files, and make it the attempt that counts."""
    existing_results(out).record_of(student)
    with locked(out), tempfile.TemporaryDirectory(prefix="labkit-") as folder:
        scratch = Path(folder)
        before = Results(out)
        record = before.record_of(student)
        with open_ledger(out) as ledger:
            course, kept_course = settle_course(ledger, course, before.course.seconds, scratch)
        if kept_course.digest != before.course.digest:
            raise GradingError(f'The course has changed. First run labkit grade --out "{out}".')
        copy = _read_notebook(course, path, scratch)
        lesson = copy.lesson
        original = _original(record, lesson)
        possible = before.course.possible(lesson)
        if not 0 <= deduction <= possible:
            raise GradingError(f"--deduct needs a number from 0 to {as_text(possible)}.")
        with open_ledger(out) as ledger:
            own = restore_work(ledger, original.work, scratch)
        work = Work(lesson, own.notebook, {**own.files, own.notebook: copy.files[copy.notebook]})
        if work.digest == own.digest:
            raise GradingError(f"{path} is just what was handed in. Save your changes first.")
        [graded] = grade_works(course, [work], 1, before.course.seconds)
        if graded.problem:
            raise GradingError(f"{path} {graded.problem}.")

        mending = Mending(original.number, marker_name(marker), deduction, reason.strip())
        attempt = replace(original.attempt, file=path.name, work=work, mending=mending)
        with open_ledger(out) as ledger:
            keep_grade(ledger, work, before.course.digest, graded)
            number = add_attempt(ledger, record.number, attempt)
            choice = Shown(Slot(record.number, lesson), 0, ledger.now())
            enter(ledger, choice, {ATTEMPT: str(number)}, mending.marker)
        after = Results(out)
        return "\n".join([*_outcome(before, after, record, lesson), *after.publish()])


def _original(record: Record, lesson: str) -> KeptAttempt:
    kept = record.own_work(lesson)
    if not kept.number:
        raise GradingError(f"{record.student.label} has no notebook for {lesson} to mend.")
    if not kept.has_files:
        raise GradingError("An earlier labkit kept no notebook. First grade its download again.")
    return kept


def _read_notebook(course: Course, path: Path, scratch: Path) -> Work:
    if path.suffix != ".ipynb" or not path.is_file():
        raise GradingError(f"There is no notebook called {path}.")
    [submission] = read_download(course, path, scratch, layout="one-student").submissions
    attempt = submission.attempts[0]
    if attempt.work is None:
        raise GradingError(attempt.problem)
    return attempt.work


def _outcome(before: Results, after: Results, record: Record, lesson: str) -> list[str]:
    place = before.records.index(record)
    was = as_text(lesson_totals(before.reports[place])[lesson])
    now = as_text(lesson_totals(after.reports[place])[lesson])
    lines = [f"{record.student.label}, {lesson}: from {was} to {now}."]
    for mark in after.reports[place].by_notebook()[lesson]:
        if mark.status in ("failed", "to be marked"):
            lines.append(f"  {mark.exercise}: {mark.status}")
    earlier = str(record.counting(lesson).kept.number)
    for slot in dict.fromkeys(entry.slot for entry in record.entries):
        if (slot.lesson, slot.work) == (lesson, earlier) and POINTS in record.entered(slot).cells:
            lines.append(f"The override of {slot.item} was for attempt {earlier}, so it lapses.")
    lines.append("To undo this, delete this student's rows for the notebook in overrides.csv.")
    return lines
