"""Keeping what was handed in, and what it earned under each course."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from labkit.exercises.screen import screens_from
from labkit.grading.ledger.database import Ledger
from labkit.grading.marks import Attempt, Graded, Mark, Mending, Symptoms, Work

EARLIER = "earlier"  # Stands for the course of marks that an earlier labkit gave. It kept no files.


@dataclass(frozen=True)
class KeptAttempt:
    """An attempt in the ledger. One that is no notebook has no `lesson` and no marks."""

    lesson: str
    number: int  # Among the student's attempts at this lesson, in the order of arrival.
    at: int
    work: str
    attempt: Attempt
    graded: Graded

    @property
    def has_files(self) -> bool:
        """Whether it can be graded again."""
        return not (self.lesson and self.work.startswith(EARLIER))

    def repeats(self, other: "KeptAttempt") -> bool:
        """Whether it is the same notebook with the same marks, and only other files differ."""
        is_same_notebook = self.attempt.notebook_digest == other.attempt.notebook_digest != ""
        return is_same_notebook and self.graded.marks == other.graded.marks


def keep_grade(ledger: Ledger, work: Work, course: str, graded: Graded) -> None:
    """Keep a piece of work with its files, and what it earned under this course."""
    files = {name: ledger.keep_file(path.read_bytes()) for name, path in work.files.items()}
    ledger.add("works", work.digest, work.lesson, work.notebook, json.dumps(files))
    row = [work.digest, course, json.dumps(asdict(graded))]
    ledger.execute("REPLACE INTO grades VALUES (?, ?, ?)", row)


def ungraded(ledger: Ledger, course: str, new: list[Work], scratch: Path) -> list[Work]:
    """The work, new or kept, that this course has not graded. Kept files are put in `scratch`."""
    query = "SELECT work, json_extract(json, '$.problem') FROM grades WHERE course = ?"
    done = dict(ledger.execute(query, [course]).fetchall())
    # What could not be graded is tried again when it is given again: the computer may be at fault.
    waiting = {work.digest: work for work in new if done.get(work.digest) != ""}
    kept = ledger.execute("SELECT digest FROM works WHERE digest IN (SELECT work FROM attempts)")
    for [digest] in kept.fetchall():
        if digest not in done and digest not in waiting:
            waiting[digest] = restore_work(ledger, digest, scratch)
    return list(waiting.values())


def restore_work(ledger: Ledger, digest: str, scratch: Path) -> Work:
    """A piece of work that was kept, with its files put in `scratch`."""
    query = "SELECT lesson, notebook, files FROM works WHERE digest = ?"
    lesson, notebook, files = ledger.execute(query, [digest]).fetchone()
    paths = {}
    for name, file_digest in json.loads(files).items():
        paths[name] = ledger.restore_file(file_digest, scratch / file_digest)
    return Work(lesson, notebook, paths)


def add_attempt(ledger: Ledger, student: int, attempt: Attempt) -> int:
    """Add an attempt, and give its number. The very same work, handed in again, is still one."""
    if work := attempt.work:
        attempt = replace(attempt, notebook_digest=work.files[work.notebook].name)
        return add_attempt_at(ledger, student, work.lesson, work.digest, attempt)
    return add_attempt_at(ledger, student, "", attempt.problem, attempt)


def add_attempt_at(ledger: Ledger, student: int, lesson: str, work: str, attempt: Attempt) -> int:
    """The same, for work that is known only by a name."""
    query = "SELECT number, at, work, json FROM attempts WHERE student = ? AND lesson = ?"
    earlier = ledger.execute(query, [student, lesson]).fetchall()
    attempt = replace(attempt, work=None)
    for number, at, earlier_work, text in earlier:
        known = _attempt(json.loads(text))
        if known.mending != attempt.mending:
            continue
        if earlier_work == work or _is_copy_of(ledger, earlier_work, known, work, attempt):
            latest = max(known, attempt, key=lambda each: (each.order, each.file))
            joined = replace(latest, is_late=known.is_late and attempt.is_late)
            ledger.execute(
                "UPDATE attempts SET work = ?, json = ? WHERE student = ? AND at = ?",
                [work, json.dumps(asdict(joined)), student, at],
            )
            return int(number)
    at = ledger.tick("attempt")
    ledger.add("attempts", student, lesson, len(earlier) + 1, at, work, json.dumps(asdict(attempt)))
    return len(earlier) + 1


def read_attempts(ledger: Ledger, course: str) -> dict[int, list[KeptAttempt]]:
    """Each student's attempts, with their marks under this course."""
    query = """
        SELECT student, lesson, number, at, attempts.work, attempts.json, grades.json
        FROM attempts LEFT JOIN grades ON grades.work = attempts.work AND course IN (?, ?)
        ORDER BY at
    """
    attempts = defaultdict(list)
    for student, lesson, number, at, work, text, grade in ledger.execute(query, [course, EARLIER]):
        graded = _graded(json.loads(grade)) if grade else Graded()
        kept = KeptAttempt(lesson, number, at, work, _attempt(json.loads(text)), graded)
        attempts[student].append(kept)
    return attempts


def mark_from(fields: dict[str, Any]) -> Mark:
    """A mark, from its JSON."""
    screens = screens_from(fields.get("screens", []))  # An earlier labkit kept none.
    symptoms = Symptoms(*fields.get("symptoms", []))
    return replace(
        Mark(**fields),
        pictures=tuple(fields["pictures"]),
        screens=screens,
        symptoms=symptoms._replace(names=tuple(symptoms.names)),
        criteria=(),  # Only a marker ticks these, and a marker's marks are kept elsewhere.
    )


def _is_copy_of(ledger: Ledger, old_work: str, old: Attempt, work: str, new: Attempt) -> bool:
    """Whether this is the file behind marks that an earlier labkit gave, as far as it matters."""
    if not old_work.startswith(EARLIER) or old.problem:
        return False
    has_sites_number = new.order[0] > 0
    if has_sites_number and old.file == new.file:
        return True
    return _outcome(ledger, old_work) == _outcome(ledger, work)


def _outcome(ledger: Ledger, work: str) -> set[object]:
    text = ledger.value("SELECT json FROM grades WHERE work = ? ORDER BY rowid DESC", work)
    marks = _graded(json.loads(text)).marks
    return {(mark.exercise, mark.points, mark.written) for mark in marks if mark.possible}


def _attempt(fields: dict[str, Any]) -> Attempt:
    attempt = Attempt(**fields)
    if attempt.mending:
        attempt = replace(attempt, mending=Mending(*attempt.mending))
    return replace(attempt, order=(attempt.order[0], attempt.order[1]), notes=tuple(attempt.notes))


def _graded(fields: dict[str, Any]) -> Graded:
    marks = [mark_from(mark) for mark in fields["marks"]]
    return Graded(marks, fields["notes"], fields["problem"])
