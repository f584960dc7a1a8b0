"""Reads a results folder of format 1, which has only its pages and sheets."""

import re
from dataclasses import asdict, replace
from hashlib import sha256
from html import unescape
from pathlib import Path
from typing import Any

from labkit.grading.marks import Item, Mark, Student, StudentReport
from labkit.grading.sheets import parse_number, plain_text, read_sheet

SCORES = ("student", "notebook", "exercise", "points", "possible", "status", "note")
OPENING = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="labkit">\n'
SECTION = (
    r'<code>(.*?)</code></h3><span class="([a-z-]+)">.*?"points">(\S+) of (\S+)</span>'
    r"</header>(.*?)</section>"
)


def as_format_2(out: Path) -> dict[str, Any]:
    """What the folder's .reports.json would have held."""
    pages = [path for path in sorted(out.glob("feedback/*.html")) if _is_labkits(path)]
    reports = {report.student.label: report for report in map(_from_page, pages)}
    from_rows = _from_scores(out)
    # A spreadsheet may have spoiled the names in scores.csv, and so made it seem to have others.
    if len(from_rows) > len(reports):
        reports = from_rows | reports

    stored = []
    items: dict[tuple[str, str], Item] = {}
    for label in sorted(reports, key=str.casefold):
        report = reports[label]
        if label in from_rows:
            report.unreadable = from_rows[label].unreadable
        notes = [note for note in report.notes if note not in report.unreadable]
        report.notes = [note for note in notes if "since it was marked" not in note]
        late = list(report.by_notebook()) if "Handed in late." in report.notes else []
        stored.append(asdict(report) | {"late": late})
        for mark in report.marks:
            item = Item(mark.notebook, mark.exercise, mark.possible, mark.written is not None)
            if item.written or (item.notebook, item.name) not in items:
                items[item.notebook, item.name] = item

    digests = {"gradebook.csv": ""}  # A sheet may have been typed into, so it gets no digest.
    for name, titles in [("scores.csv", SCORES), ("grades.csv", ("student", "total", "problem"))]:
        if _rows(out / name, titles):
            digests[name] = ""
    for path in [*filter(_is_labkits, out.glob("summary.html")), *pages]:
        digests[path.relative_to(out).as_posix()] = sha256(path.read_bytes()).hexdigest()
    return {"reports": stored, "items": list(map(asdict, items.values())), "digests": digests}


def _is_labkits(page: Path) -> bool:
    with page.open(encoding="utf-8", errors="replace") as file:
        return file.read(len(OPENING)) == OPENING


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
    rows = []
    for cells in table[1:]:
        row = dict(zip(table[0], cells, strict=False))
        rows.append([plain_text(row.get(title, "")) for title in titles])
    return rows
