"""Reading a results folder that has no store, as the first releases wrote it."""

import re
from dataclasses import replace
from hashlib import sha256
from html import unescape
from pathlib import Path

from labkit.grading.sheets import parse_number, plain_text, read_sheet
from labkit.grading.marks import Item, Mark, Student, StudentReport

SCORES = ("student", "notebook", "exercise", "points", "possible", "status", "note")
SECTION = (
    r'<code>(.*?)</code></h3><span class="([a-z-]+)">.*?"points">(\S+) of (\S+)</span>'
    r"</header>(.*?)</section>"
)


def earlier_reports(out: Path) -> list[StudentReport]:
    """A report for each student who has a page, or failing that has rows in scores.csv."""
    from_rows = _from_scores(out)
    reports = {report.student.label: report for report in map(_from_page, _pages(out))}
    # A spreadsheet may have spoiled the names in scores.csv, and so made it seem to have others.
    if len(from_rows) > len(reports):
        reports = from_rows | reports
    for label in reports.keys() & from_rows.keys():
        report = reports[label]
        report.unreadable = from_rows[label].unreadable
        report.notes = [note for note in report.notes if note not in report.unreadable]
    lessons = sorted({mark.notebook for report in reports.values() for mark in report.marks})
    for report in reports.values():
        report.asked = lessons
        report.notes = [note for note in report.notes if "since it was marked" not in note]
        if report.marks and "Handed in late." in report.notes:
            report.notes.remove("Handed in late.")
            report.late = list(report.by_notebook())
    return [reports[label] for label in sorted(reports, key=str.casefold)]


def earlier_items(reports: list[StudentReport]) -> list[Item]:
    """The course, as far as these reports show it."""
    marks = [mark for report in reports for mark in report.marks]
    written = {mark.exercise for mark in marks if mark.written is not None}
    items = (Item(m.notebook, m.exercise, m.possible, m.exercise in written) for m in marks)
    return list(dict.fromkeys(items))


def earlier_files(out: Path) -> dict[str, str]:
    """A digest for each file of ours. A sheet's is "", since it may have been typed into."""
    pages = [*filter(_is_ours, out.glob("summary.html")), *_pages(out)]
    digests = {p.relative_to(out).as_posix(): sha256(p.read_bytes()).hexdigest() for p in pages}
    for name, titles in ("scores.csv", SCORES), ("grades.csv", ("student", "total", "problem")):
        if _rows(out / name, titles):
            digests[name] = ""
    return digests | {"gradebook.csv": ""}


def _pages(out: Path) -> list[Path]:
    return [path for path in sorted(out.glob("feedback/*.html")) if _is_ours(path)]


def _from_page(path: Path) -> StudentReport:
    # Everything that a student wrote is escaped there, so only our own tags can match.
    page = path.read_text(encoding="utf-8", errors="replace")
    report = StudentReport(_student(_between("<h1>Feedback for ", "</h1>", page) or path.stem))
    report.notes = [unescape(note) for note in re.findall('"notice">(.*?)</p>', page, re.S)]
    for part in page.split("<h2><span>")[1:]:
        notebook = unescape(part.partition("</span>")[0])
        for exercise, status, points, possible, rest in re.findall(SECTION, part, re.S):
            mark = _mark(notebook, unescape(exercise), points, possible, status.replace("-", " "))
            written = _between("<blockquote>", "</blockquote>", rest) or mark.written
            feedback = _between("<pre>", "</pre>", rest)
            pictures = tuple(re.findall('<img src="(.*?)"', rest))
            report.marks.append(
                replace(mark, written=written, feedback=feedback, pictures=pictures)
            )
    return report


def _from_scores(out: Path) -> dict[str, StudentReport]:
    written = _rows(out / "written.csv", ("student", "exercise", "answer"))
    answers = {(label, exercise): answer for label, exercise, answer in written}
    reports: dict[str, StudentReport] = {}
    for label, notebook, exercise, *cells, status, note in _rows(out / "scores.csv", SCORES):
        if status == "unreadable":
            reports.setdefault(label, StudentReport(_student(label))).unreadable.append(note)
        elif label and notebook and exercise:
            mark = _mark(notebook, exercise, cells[0], cells[1], status)
            mark = replace(
                mark, feedback=note, written=answers.get((label, exercise), mark.written)
            )
            reports.setdefault(label, StudentReport(_student(label))).marks.append(mark)
    return reports


def _mark(notebook: str, exercise: str, points: str, possible: str, status: str) -> Mark:
    most = parse_number(possible) or 0
    if status in ("marked", "to be marked"):  # its points are in written.csv
        return Mark(notebook, exercise, "to be marked", None, most, written="")
    return Mark(notebook, exercise, status, parse_number(points) or 0, most)


def _student(label: str) -> Student:
    match = re.fullmatch(r"(.+) \((.+)\)", label)
    return Student(match[1], suffix=match[2]) if match else Student(label)


def _between(start: str, end: str, html: str) -> str:
    return unescape(html.partition(start)[2].partition(end)[0])


def _rows(path: Path, titles: tuple[str, ...]) -> list[list[str]]:
    """These columns of a sheet, or nothing if it does not have them all."""
    table = read_sheet(path).rows if path.is_file() else []
    if not table or not set(titles) <= set(table[0]):
        return []
    rows = (dict(zip(table[0], row, strict=False)) for row in table[1:])
    return [[plain_text(row.get(title, "")) for title in titles] for row in rows]


def _is_ours(path: Path) -> bool:
    """Whether labkit wrote this page."""
    opening = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="labkit">\n'
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(opening)) == opening
