"""Makes the results folder's sheets, pages and zips from the ledger. It runs no student's code."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from labkit.grading.ledger.courses import kept_course
from labkit.grading.ledger.database import LEDGER, open_ledger
from labkit.grading.ledger.folder import KEPT, SHARES, publish
from labkit.grading.ledger.format_1 import SCORES
from labkit.grading.ledger.format_2 import take_in_earlier_results
from labkit.grading.ledger.history import history
from labkit.grading.ledger.overrides import OverridesSheet
from labkit.grading.ledger.records import Record, read_lessons, read_records, with_latest_entries
from labkit.grading.ledger.reporting import report_on
from labkit.grading.ledger.students import REMOVED
from labkit.grading.ledger.written import WrittenSheet
from labkit.grading.marks import GradingError, Student, StudentReport, as_text, file_stem, points_of
from labkit.grading.reports.feedback import feedback_page
from labkit.grading.reports.summary import PAGES, ClassSummary
from labkit.grading.sheets import our_sheet
from labkit.grading.sites.filling import fill, lessons_for
from labkit.grading.sites.gradebook import Gradebook
from labkit.grading.sites.returning import ZIPS, feedback_zips
from labkit.text import near_miss

ALWAYS_WRITTEN = ("scores.csv", "grades.csv", "attempts.csv", "history.csv", *PAGES)
SHEETS = (WrittenSheet.name, OverridesSheet.name)
FOLDERS = ("feedback", KEPT, SHARES)
OUTPUTS = (*ALWAYS_WRITTEN, *SHEETS, *ZIPS.values(), "gradebook.csv", *FOLDERS, LEDGER)
ATTEMPTS = ("student", "notebook", "attempt", "file", "points", "counts")
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


class Results:
    """Everybody's marks as they stand, once all that was typed into the sheets is entered."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._sheets = [WrittenSheet(out), OverridesSheet(out)]
        with open_ledger(out) as ledger:
            take_in_earlier_results(ledger, out)
            records = read_records(ledger)
            for sheet in self._sheets:
                sheet.take_in(ledger, records)
            removed = ledger.setting(REMOVED, [])  # Only now: an old sheet may have their rows.
            records = [record for record in records if record.number not in removed]
            self.records = with_latest_entries(ledger, records)
            self.course = kept_course(ledger)
            self.lessons = read_lessons(ledger)
            self.written: dict[str, list[str]] = ledger.setting("written", {})
            self._now = ledger.now()
            self._times = dict(ledger.execute("SELECT at, time FROM events").fetchall())
        self.reports = [report_on(record, self.lessons) for record in self.records]
        self.summary = ClassSummary(self.course, self.lessons, self.reports)

    def record_of(self, student: str) -> Record:
        """The record of a student who is named as in grades.csv."""
        for record in self.records:
            if record.student.label.casefold() == student.casefold():
                return record
        labels = [record.student.label for record in self.records]
        raise GradingError(f'No student is called "{student}".{near_miss(student, labels)}')

    def publish(self, gradebook: Gradebook | None = None, named: Sequence[str] = ()) -> list[str]:
        """Write every file, and give the lines that the teacher should read."""
        if not self.records:
            raise no_results(self._out)
        lines = self._renew_sheets()
        shown_as_code = {item.name for item in self.course.items if item.about}
        pages = {each.student: feedback_page(each, shown_as_code) for each in self.reports}
        files, about_zips = feedback_zips(self.reports, pages)
        files["scores.csv"] = our_sheet(self._scores())
        files["grades.csv"] = our_sheet(self._grades())
        files["attempts.csv"] = our_sheet(self._attempts())
        files["history.csv"] = our_sheet(history(self.records, self._times))
        page_names = self._name_pages()
        for name, page in self.summary.pages(page_names).items():
            files[name] = page.encode()
        for student, page in pages.items():
            files[f"feedback/{page_names[student]}"] = page.encode()

        if gradebook:
            with open_ledger(self._out) as ledger:
                memory = ledger.setting("sites", {})
                lessons = lessons_for(gradebook, self.lessons, list(named), memory)
                possible = self.course.possible(*lessons)
                files["gradebook.csv"], said = fill(
                    gradebook, self.reports, lessons, possible, memory
                )
                ledger.remember("sites", memory)
            lines += said
        elif "gradebook.csv" in self.written and (self._out / "gradebook.csv").exists():
            lines.append("gradebook.csv is from an earlier run. --gradebook renews it.")
        return lines + about_zips + publish(self._out, files)

    def _renew_sheets(self) -> list[str]:
        with open_ledger(self._out) as ledger:
            contents = [sheet.export(ledger, self.records, self._now) for sheet in self._sheets]
        lines = []
        for sheet, content in zip(self._sheets, contents, strict=True):
            sheet.file.save(content)
            lines += sheet.warnings
        for report in self.reports:
            lines += [f"To decide, for {report.student.label}: {each}" for each in report.questions]
        return lines

    def _name_pages(self) -> dict[Student, str]:
        """A file name for each page, which every system accepts and no other file has."""
        present = [path.name for path in self._out.glob("feedback/*")]
        taken = {name.casefold() for name in present if f"feedback/{name}" not in self.written}
        names = {}
        # In order of arrival, so that a newcomer never takes over another's page.
        for record in sorted(self.records, key=lambda record: record.number):
            stem = file_stem(record.student.label)
            name = stem
            copies = 1
            while f"{name}.html".casefold() in taken or WINDOWS_DEVICES.fullmatch(name):
                copies += 1
                name = f"{stem}_{copies}"
            taken.add(f"{name}.html".casefold())
            names[record.student] = f"{name}.html"
        return names

    def _scores(self) -> Iterator[Sequence[str]]:
        yield SCORES
        for report in self.reports:
            label = report.student.label
            for mark in report.marks:
                points = as_text(mark.points), as_text(mark.possible)
                note = " ".join(mark.feedback.split())
                yield label, mark.notebook, mark.exercise, *points, mark.status, note
            for reason in report.unreadable:
                yield label, "", "", "", "", "unreadable", reason

    def _grades(self) -> Iterator[Sequence[str]]:
        yield "student", *self.lessons, "total", "problem"
        for report in self.reports:
            totals = lesson_totals(report)
            points = [as_text(totals.get(lesson)) for lesson in self.lessons]
            problems = report.unreadable + report.notes + report.questions
            for mark in report.marks:
                if mark.points is None:
                    problems.append(f"{mark.exercise} is still to be marked.")
            yield report.student.label, *points, as_text(report.total), " ".join(problems)

    def _attempts(self) -> Iterator[Sequence[str]]:
        yield ATTEMPTS
        for record in self.records:
            for lesson in self.lessons:
                yield from _attempt_rows(record, lesson)


def lesson_totals(report: StudentReport) -> dict[str, float]:
    """The points for each lesson that has marks."""
    return {lesson: points_of(marks) for lesson, marks in report.by_notebook().items()}


def no_results(out: Path) -> GradingError:
    """The error for a folder that nothing has been graded into."""
    advice = "Name the right folder, or grade a download first."
    return GradingError(f"There are no results in {out.resolve()}. {advice}")


def _attempt_rows(record: Record, lesson: str) -> Iterator[Sequence[str]]:
    counting = record.counting(lesson).kept
    for kept in record.graded_attempts(lesson):
        points = as_text(record.points_in(kept))
        counts = "yes" if kept is counting else ""
        yield record.student.label, lesson, str(kept.number), kept.attempt.file, points, counts
