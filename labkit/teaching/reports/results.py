"""Writes the results folder, a student at a time."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from labkit.teaching.marks import StudentReport, as_text, points_of
from labkit.teaching.reports.feedback import feedback_page
from labkit.teaching.reports.sheets import SheetWriter
from labkit.teaching.reports.summary import ClassSummary
from labkit.teaching.reports.written import WrittenMarks

OUTPUTS = ("scores.csv", "grades.csv", "written.csv", "gradebook.csv", "summary.html", "feedback")
SCORES = ("student", "notebook", "exercise", "points", "possible", "status", "note")
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def write_results(
    folder: Path, reports: Iterable[StudentReport], written: WrittenMarks, summary: ClassSummary
) -> None:
    """Write every file but the gradebook, adding the teacher's written marks to each report."""
    with ExitStack() as files:

        def sheet(name: str, header: Iterable[str]) -> SheetWriter:
            file = (folder / name).open("w", encoding="utf-8", newline="")
            return SheetWriter(files.enter_context(file), header)

        scores = sheet("scores.csv", SCORES)
        grades = sheet("grades.csv", ["student", *summary.lessons, "total", "problem"])
        answers = sheet("written.csv", written.header)
        page_names: set[str] = set()
        for report in reports:
            for row in written.apply(report):
                answers.add(*row.cells())
            _add_scores(scores, report)
            _add_grades(grades, report, summary.lessons)
            name = _page_name(report.student.label, page_names)
            (folder / "feedback" / name).write_text(feedback_page(report), encoding="utf-8")
            summary.add(report, name)
        for row in written.left_over():
            answers.add(*row.cells())
    (folder / "summary.html").write_text(summary.html(), encoding="utf-8")


def _add_scores(scores: SheetWriter, report: StudentReport) -> None:
    student = report.student.label
    for mark in report.marks:
        note = " ".join(mark.feedback.split())
        points, possible = as_text(mark.points), as_text(mark.possible)
        scores.add(student, mark.notebook, mark.exercise, points, possible, mark.status, note)
    for reason in report.unreadable:
        scores.add(student, "", "", "", "", "unreadable", reason)


def _add_grades(grades: SheetWriter, report: StudentReport, lessons: list[str]) -> None:
    marks = report.by_notebook()
    points = [as_text(points_of(marks[lesson])) if lesson in marks else "" for lesson in lessons]
    waiting = [f"{m.exercise} is still to be marked." for m in report.marks if m.points is None]
    problem = " ".join(report.unreadable + report.notes + waiting)
    grades.add(report.student.label, *points, as_text(report.total), problem)


def _page_name(label: str, taken: set[str]) -> str:
    """A file name that every system accepts, and that no other student has."""
    stem = re.sub(r"[^\w-]+", "_", label)[:60].strip("_-") or "student"
    name, copies = stem, 1
    while name.casefold() in taken or WINDOWS_DEVICES.fullmatch(name):
        copies += 1
        name = f"{stem}_{copies}"
    taken.add(name.casefold())
    return f"{name}.html"
