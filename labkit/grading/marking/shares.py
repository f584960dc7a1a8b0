"""Shares: small ledgers that markers take to their own computers, and bring back."""

import json
import shutil
import tempfile
from collections import Counter
from dataclasses import astuple, replace
from pathlib import Path

from labkit.files import write_whole
from labkit.grading.ledger.attempts import EARLIER
from labkit.grading.ledger.claims import Claim, add_claim, read_claims
from labkit.grading.ledger.courses import mark_by
from labkit.grading.ledger.database import LEDGER, SHARED_AT, Ledger, open_ledger
from labkit.grading.ledger.entries import (
    ATTEMPT,
    COMMENT,
    POINTS,
    CellEntry,
    Slot,
    add_entry,
    read_entries,
)
from labkit.grading.ledger.folder import SHARES, locked
from labkit.grading.ledger.records import Record, read_records
from labkit.grading.ledger.students import alias_of
from labkit.grading.marking.answers import answers_to_mark, existing_results, renew_results
from labkit.grading.marks import GradingError, Student, file_stem, marker_name
from labkit.text import counted


def share_out(out: Path, markers: list[str], hide_names: bool = False) -> str:
    """Deal out the students who have unmarked answers that are in nobody's share yet."""
    markers = list({name.casefold(): name for name in map(marker_name, markers)}.values())
    if out.is_file():
        raise GradingError(f"{out} is a file. --out needs the results folder.")
    answers = answers_to_mark(out).values()
    with locked(out), open_ledger(out) as ledger:
        shared = {slot for slot, claim in read_claims(ledger).items() if not claim.panel}
        slots: dict[int, list[Slot]] = {}
        for answer in answers:
            if answer.item.written and answer.is_due and answer.shown.slot not in shared:
                slots.setdefault(answer.record.number, []).append(answer.shown.slot)
        if not slots:
            raise GradingError(f"Every answer is marked, or in a share in {out / SHARES} already.")
        records = [record for record in read_records(ledger) if record.number in slots]
        files: dict[Path, bytes] = {}
        lines = []
        for place, marker in enumerate(markers[: len(records)]):
            own = records[place :: len(markers)]
            for record in own:
                for slot in slots[record.number]:
                    add_claim(ledger, slot, Claim(marker))
            path = _free_path(out / SHARES, marker, taken=list(files))
            files[path] = _share_of(ledger, own, marker, hide_names)
            lines.append(f"{path} has {counted(len(own), 'student')} for {marker}.")
        write_whole(files)
    lines.append("Each marker runs labkit mark on that file, and sends it back for labkit collect.")
    return "\n".join(lines)


def _free_path(folder: Path, marker: str, taken: list[Path]) -> Path:
    """An earlier share may hold marks, so it is never replaced."""
    path = folder / f"{file_stem(marker)}.marks"
    number = 1
    while path.exists() or path in taken:
        number += 1
        path = folder / f"{file_stem(marker)}-{number}.marks"
    return path


def _share_of(ledger: Ledger, records: list[Record], marker: str, hide_names: bool) -> bytes:
    """A ledger of just these students' answers and marks: no files, solutions or private cases."""
    with tempfile.TemporaryDirectory() as scratch:
        with open_ledger(Path(scratch)) as share:
            course = records[0].course
            mark_by(share, replace(course, files={}, given={}, solved={}))
            for name in "id", "lessons":
                share.remember(name, ledger.setting(name))
            share.remember("marker", marker)
            share.remember(SHARED_AT, ledger.now())
            share.add("events", ledger.now(), None, "shared")  # Its own events come after this.
            for record in records:
                alias = Student(alias_of(record.number, ledger.setting("id")))
                student = alias if hide_names else Student(record.student.label)
                share.add("students", record.number, *astuple(student))
                _copy_record(ledger, share, record, marker)
        return (Path(scratch) / LEDGER).read_bytes()


def _copy_record(ledger: Ledger, share: Ledger, record: Record, marker: str) -> None:
    def copy(table: str, condition: str, *values: object) -> None:
        for row in ledger.execute(f"SELECT * FROM {table} WHERE {condition}", values):
            share.add(table, *row)

    number = record.number
    for kept in record.attempts:
        if kept.graded.marks:
            attempt = kept.attempt  # Its file's name and its notes would tell whose it is.
            plain = {"file": "", "order": attempt.order, "is_solution": attempt.is_solution}
            plain |= {"mending": attempt.mending, "notebook_digest": attempt.notebook_digest}
            text = json.dumps(plain)
            share.add("attempts", number, kept.lesson, kept.number, kept.at, kept.work, text)
            courses = record.course.digest, EARLIER
            copy("grades", "work = ? AND course IN (?, ?)", kept.work, *courses)
    copy("entries", "student = ? AND field IN (?, ?, ?)", number, POINTS, COMMENT, ATTEMPT)
    copy("claims", "student = ? AND marker != ? AND panel = ''", number, marker)


def collect(out: Path, shares: list[Path]) -> str:
    """Take in the marks in these shares. Those that have been taken in before are passed over."""
    existing_results(out)
    lines = []
    with open_ledger(out) as ledger:
        for path in shares:
            new: Counter[str] = Counter()
            for entry, time in _entries_made_in(path, ledger):
                if add_entry(ledger, entry, time):
                    new["comment" if entry.field == COMMENT else "mark"] += 1
            marks, comments = counted(new["mark"], "new mark"), counted(new["comment"], "comment")
            lines.append(f"{path}: {marks}, and {comments}.")
    return "\n".join(lines + renew_results(out))


def _entries_made_in(path: Path, ledger: Ledger) -> list[tuple[CellEntry, str]]:
    """Each with its time. It replaces what its marker saw, and nothing entered here meanwhile."""
    if not path.is_file():
        raise GradingError(f"There is no file called {path}. Name the .marks file that came back.")
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copyfile(path, Path(scratch) / path.name)  # An attachment may be read-only.
        try:
            with open_ledger(copy) as share:
                is_ours = share.setting("id") == ledger.setting("id")
                shared_at = share.setting(SHARED_AT)
                times = dict(share.execute("SELECT at, time FROM events").fetchall())
                by_student = read_entries(share)
        except GradingError:
            raise GradingError(f"{path} is not a file from labkit share, or is damaged.") from None
    if not is_ours:
        raise GradingError(f"{path} was shared from another results folder. Name that with --out.")
    made = []
    for entries in by_student.values():
        new = [entry for entry in entries if entry.at > shared_at]
        for entry in new:
            seen = [each.origin for each in new if each.at <= entry.seen]
            moved = entry._replace(seen=min(entry.seen, shared_at), replaces=entry.replaces + seen)
            made.append((moved, times[entry.at]))
    return made
