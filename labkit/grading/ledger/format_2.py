"""Moves a results folder of format 1 or 2 into a new ledger. Those kept marks, but no notebooks."""

import json
import re
from dataclasses import asdict, astuple, replace
from pathlib import Path
from typing import Any

from labkit.grading.ledger.attempts import EARLIER, add_attempt, add_attempt_at, mark_from
from labkit.grading.ledger.courses import KeptCourse, mark_by
from labkit.grading.ledger.database import Ledger
from labkit.grading.ledger.entries import POINTS, enter, standing
from labkit.grading.ledger.format_1 import as_format_2
from labkit.grading.ledger.overrides import OverridesSheet
from labkit.grading.ledger.records import read_records
from labkit.grading.ledger.students import identity_of
from labkit.grading.ledger.written import WrittenSheet
from labkit.grading.marks import Attempt, Graded, GradingError, Item, Student

STORE = ".reports.json"
# These are worked out afresh for each report.
OUTDATED_NOTES = re.compile(r"No notebook to grade for|Some of the newest work|Handed in late")


def take_in_earlier_results(ledger: Ledger, out: Path) -> None:
    """If the ledger is new, fill it from whatever an earlier labkit has left in the folder."""
    if ledger.setting("course"):
        return
    path = out / STORE
    try:
        store = json.loads(path.read_bytes()) if path.exists() else as_format_2(out)
        if store["reports"]:
            _take_in_store(ledger, store)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise GradingError(
            f"The earlier results in {out} cannot be read ({error}). Grade the class again into "
            "another --out, after copying written.csv and overrides.csv there."
        ) from None
    if store["reports"]:
        _take_in_sheets(ledger, out)


def _take_in_store(ledger: Ledger, store: dict[str, Any]) -> None:
    items = [Item(**item) for item in store["items"]]
    mark_by(ledger, KeptCourse(EARLIER, "the one that an earlier labkit graded by", items))
    ledger.remember("lessons", sorted({item.notebook for item in items}))
    ledger.remember("written", {name: [digest] for name, digest in store["digests"].items()})
    ledger.remember("sites", {"comments_sent": store.get("comments_sent", {})})
    for number, report in enumerate(store["reports"], start=1):
        student = Student(**report["student"])
        reply_to = ""
        if student.site == "Moodle":
            folder = f"{student.name}_{student.id}" if student.id else student.name
            reply_to = f"{folder}_assignsubmission_file"
            student = replace(student, id=student.id or "0")
        elif student.site == "Canvas" and student.name == "anon":
            student = replace(student, site="Canvas anonymous")
        elif report.get("attachment"):
            reply_to = f"{student.name}_{student.id}_{report['attachment']}"
        ledger.add("students", number, *astuple(student))
        if student.id:
            ledger.add("identities", identity_of(student), number)
        _take_in_report(ledger, number, report, reply_to)


def _take_in_report(ledger: Ledger, student: int, report: dict[str, Any], reply_to: str) -> None:
    marks = [mark_from(mark) for mark in report["marks"]]
    notes = tuple(note for note in report["notes"] if not OUTDATED_NOTES.match(note))
    for lesson in dict.fromkeys(mark.notebook for mark in marks):
        work = f"{EARLIER} {student} {lesson}"
        graded = Graded([mark for mark in marks if mark.notebook == lesson])
        ledger.add("grades", work, EARLIER, json.dumps(asdict(graded)))
        file = report.get("used", {}).get(lesson, "the notebook that an earlier labkit graded")
        attempt = Attempt(file, is_late=lesson in report["late"], reply_to=reply_to, notes=notes)
        add_attempt_at(ledger, student, lesson, work, attempt)
    is_late = "Handed in late." in report["notes"]
    for problem in report["unreadable"]:
        attempt = Attempt("", problem=problem, is_late=is_late, reply_to=reply_to)
        add_attempt(ledger, student, attempt)


def _take_in_sheets(ledger: Ledger, out: Path) -> None:
    for sheet in (WrittenSheet(out), OverridesSheet(out)):
        sheet.take_in(ledger, read_records(ledger))
    # In those formats, a row of overrides.csv came before one of written.csv.
    for record in read_records(ledger):
        for slot in dict.fromkeys(entry.slot for entry in record.entries):
            marks = standing(record.entries, slot, POINTS)
            if len(marks) > 1:
                enter(ledger, record.shown(slot), {POINTS: marks[-1].value}, OverridesSheet.name)
