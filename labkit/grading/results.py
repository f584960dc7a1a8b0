"""The results folder's sheets and pages, made from the store and the teacher's marks."""

import re
from copy import deepcopy
from pathlib import Path

from labkit.exercises.lessons import Course
from labkit.grading.ledger.earlier import SCORES
from labkit.grading.ledger.folder import ENTERED, KEPT, publish
from labkit.grading.ledger.overrides import Overrides
from labkit.grading.sheets import our_sheet
from labkit.grading.ledger.store import Store
from labkit.grading.ledger.written import WrittenMarks
from labkit.grading.marks import StudentReport, as_text, points_of
from labkit.grading.reports.feedback import feedback_page
from labkit.grading.reports.summary import ClassSummary
from labkit.grading.sites.returning import ZIPS, feedback_zips

ALWAYS_WRITTEN = ("scores.csv", "grades.csv", "summary.html", "written.csv")
OUTPUTS = (*ALWAYS_WRITTEN, *ENTERED, *ZIPS.values(), "gradebook.csv", "feedback", KEPT)
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
MISSING = "No notebook to grade for "


class Results:
    """Every report in the store, with the marks and comments that the teacher has entered."""

    def __init__(self, course: Course, out: Path, store: Store) -> None:
        self._out, self._store = out, store
        self.written, self.overrides = WrittenMarks(out, store), Overrides(out, store)
        ours = {out / name for name in store.digests}
        taken = {path.name.casefold() for path in out.glob("feedback/*") if path not in ours}
        # In order of arrival, so that a newcomer never takes over another's page.
        self._pages = {r.student: _page_name(r.student.label, taken) for r in store.reports}
        self.reports = sorted(deepcopy(store.reports), key=lambda r: r.student.label.casefold())
        self.summary = ClassSummary(course, store)
        for report in self.reports:
            self.written.apply(report)
            self.overrides.apply(report)
            _note_late_and_missing(report)
            self.summary.add(report, self._pages[report.student])

    def publish(self, gradebook: bytes | None = None) -> list[str]:
        """Write every file, and give the lines that the teacher should read."""
        out, store = self._out, self._store
        code = {item.name for item in store.items if item.about}
        pages = {report.student: feedback_page(report, code) for report in self.reports}
        zips, lines = feedback_zips(store, pages)
        grades = [_grades(report, store.lessons) for report in self.reports]
        files = {
            "written.csv": self.written.to_bytes(),
            "scores.csv": our_sheet([SCORES, *(row for r in self.reports for row in _scores(r))]),
            "grades.csv": our_sheet([["student", *store.lessons, "total", "problem"], *grades]),
            "summary.html": self.summary.html().encode(),
            **{
                f"feedback/{self._pages[student]}": page.encode() for student, page in pages.items()
            },
            **zips,
        }
        if not self.overrides.path.exists():
            files["overrides.csv"] = self.overrides.to_bytes()
        if gradebook is not None:
            files["gradebook.csv"] = gradebook
        elif "gradebook.csv" in store.digests and (out / "gradebook.csv").exists():
            lines.append(f"{out / 'gradebook.csv'} is from an earlier run. --gradebook renews it.")
        self.written.refuse_if_changed()
        lines += publish(out, store, files, gone=[n for n in ZIPS.values() if n not in zips])
        return [*self.written.warnings, *self.overrides.warnings, *lines]


def _note_late_and_missing(report: StudentReport) -> None:
    """These notes are about all of her work, which may have come in several runs."""
    graded = report.by_notebook()
    report.notes = [note for note in report.notes if not note.startswith(MISSING)]
    if report.late:
        which = "" if set(report.late) == set(graded) else f": {', '.join(report.late)}"
        report.notes.insert(0, f"Handed in late{which}.")
    missing = [lesson for lesson in report.asked if lesson not in graded]
    if missing and (report.marks or not report.unreadable):
        report.notes.append(f"{MISSING}{', '.join(missing)}.")


def _scores(report: StudentReport) -> list[list[str]]:
    student, rows = report.student.label, []
    for mark in report.marks:
        note = " ".join(mark.feedback.split())
        points, possible = as_text(mark.points), as_text(mark.possible)
        rows.append([student, mark.notebook, mark.exercise, points, possible, mark.status, note])
    return rows + [[student, "", "", "", "", "unreadable", why] for why in report.unreadable]


def _grades(report: StudentReport, lessons: list[str]) -> list[str]:
    marks = report.by_notebook()
    points = [as_text(points_of(marks[lesson])) if lesson in marks else "" for lesson in lessons]
    waiting = [f"{m.exercise} is still to be marked." for m in report.marks if m.points is None]
    problem = " ".join(report.unreadable + report.notes + waiting)
    return [report.student.label, *points, as_text(report.total), problem]


def _page_name(label: str, taken: set[str]) -> str:
    """A file name that every system accepts, and that no other file has."""
    stem = re.sub(r"[^\w-]+", "_", label)[:60].strip("_-") or "student"
    name, copies = stem, 1
    while f"{name}.html".casefold() in taken or WINDOWS_DEVICES.fullmatch(name):
        copies += 1
        name = f"{stem}_{copies}"
    taken.add(f"{name}.html".casefold())
    return f"{name}.html"
