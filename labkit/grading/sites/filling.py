"""Putting each student's total and comments in her row of the gradebook."""

import re
from html import escape, unescape

from labkit.grading.ledger.store import Store
from labkit.grading.marks import StudentReport, as_text, points_of
from labkit.grading.sheets import parse_number, protected
from labkit.grading.sites.gradebook import Gradebook
from labkit.grading.sites.matching import has_other_name, match

ONE_MEMBER = (
    "Not under the name in their row. If this is a group, only one member has its mark: "
    "add a column with each student's group to your gradebook"
)
# A worksheet from Moodle has lost its tags, and has three spaces where a paragraph ended.
PARAGRAPH_BREAK = re.compile(r"</?p>| {3,}")


def lessons_for(gradebook: Gradebook, store: Store, lessons: list[str]) -> list[str]:
    """The lessons that count in the column, when she names none and this run has `lessons`."""
    is_for_all = not lessons or gradebook.maximum() == store.possible(store.lessons)
    return store.columns.get(gradebook.key) or (store.lessons if is_for_all else lessons)


def fill(
    gradebook: Gradebook, reports: list[StudentReport], store: Store, lessons: list[str]
) -> list[str]:
    """Enter the totals of these lessons, and give the lines that tell her whom to look at."""
    store.columns[gradebook.key] = lessons
    reports = [
        r for r in reports if r.unreadable or not r.marks or r.by_notebook().keys() & lessons
    ]
    places = match(gradebook, [report.student for report in reports])
    lists: dict[str, list[str]] = {}
    filled = 0
    for report in reports:
        student = report.student
        rows = [gradebook.rows[n] for n in places.get(student, [])]
        if gradebook.site == "Moodle" and (rows or student.label not in store.participants):
            store.participants[student.label] = [gradebook.id_of(row) for row in rows]
        if not rows:
            lists.setdefault("Unmatched, handed in but no single row is theirs", []).append(
                student.label
            )
        for row in rows:
            total = _total(report, lessons)
            remarks = _enter_comments(gradebook, row, report, store, lessons)
            if why := _why_not(gradebook, row, total):
                remarks.append(f"Left as they were, {why}")
            elif total is not None:
                before = row[gradebook.column].strip()
                if before and parse_number(before) != total:
                    remarks.append("An earlier mark was replaced")
                gradebook.enter(row, total)
                filled += 1
            if len(rows) == 1 and student.site == gradebook.site:
                remarks += _doubts(gradebook, row, report)
            who = student.label if len(rows) == 1 else f"{gradebook.name_of(row)} ({student.label})"
            for remark in remarks:
                lists.setdefault(remark, []).append(who)
    taken = {n for own in places.values() for n in own}
    if absent := [row for n, row in enumerate(gradebook.rows) if n not in taken]:
        names = [f"{gradebook.name_of(row)} ({gradebook.id_of(row)})" for row in absent]
        lists["Unmatched, in the gradebook with no submission"] = names
    listed = [f"  {remark}: {'; '.join(names)}" for remark, names in lists.items()]
    return _about_the_column(gradebook, store, lessons, filled) + listed


def _total(report: StudentReport, lessons: list[str]) -> float | None:
    marks = [mark for mark in report.marks if mark.notebook in lessons]
    # The file that cannot be read may be the lesson that she seems to lack.
    in_doubt = report.unreadable and set(lessons) - set(report.by_notebook())
    return points_of(marks) if marks and not in_doubt else None


def _why_not(gradebook: Gradebook, row: list[str], total: float | None) -> str:
    if row[gradebook.column].strip().upper() == "EX":
        return "excused"
    if total is None:
        return "work that could not be graded"
    if gradebook.site != "Moodle":
        return ""
    if gradebook.has_scale():
        return "since Moodle skips points where an assignment is graded by a scale"
    if gradebook.is_locked(row):
        return "since Moodle skips a grade that is locked or overridden"
    return (
        "since Moodle skips a mark over the maximum"
        if total > (gradebook.maximum() or total)
        else ""
    )


def _doubts(gradebook: Gradebook, row: list[str], report: StudentReport) -> list[str]:
    student = report.student
    if has_other_name(gradebook, row, student):
        return [ONE_MEMBER] if gradebook.site == "Canvas" else []
    differs = student.id != gradebook.id_of(row)
    return ["Matched by name although the ID differs, so check them"] if differs else []


def _enter_comments(
    gradebook: Gradebook, row: list[str], report: StudentReport, store: Store, lessons: list[str]
) -> list[str]:
    """Moodle's comments are HTML. Ours have a paragraph each, after any that she wrote there."""
    ours = [
        f"{about.split('/')[-1]}: {' '.join(comment.split())}"
        for about, comment in report.comments.items()
        if about.split("/")[0] in lessons
    ]
    if (column := gradebook.comment_column()) is None:
        is_lost = ours and gradebook.site == "Moodle"
        return ["Comments left out, since no column for them was found"] if is_lost else []
    sent = store.comments_sent.setdefault(report.student.label, [])
    sent += [line for line in ours if line not in sent]
    found = [part for part in PARAGRAPH_BREAK.split(row[column]) if part.strip()]
    hers = [part for part in found if unescape(part.replace("<wbr>", "")).strip() not in sent]
    if ours or hers != found:
        paragraphs = [*hers, *(_as_html(line, gradebook.sheet.encoding) for line in ours)]
        row[column] = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return []


def _as_html(text: str, encoding: str) -> str:
    html = protected(escape(text, quote=False), guard="<wbr>")
    return html.encode(encoding, "xmlcharrefreplace").decode(encoding)


def _about_the_column(
    gradebook: Gradebook, store: Store, lessons: list[str], filled: int
) -> list[str]:
    title = gradebook.header[gradebook.column].encode(errors="replace").decode()
    lines = [f'gradebook.csv: filled "{title}" for {filled} of {len(gradebook.rows)} students.']
    if lessons != store.lessons:
        lines.append(f"  It counts only {', '.join(lessons)}. --notebook chooses what counts.")
    maximum, possible = gradebook.maximum(), store.possible(lessons)
    if maximum is not None and maximum != possible:
        lines.append(
            f"  The column is out of {as_text(maximum)}, but the marks are out of "
            f"{as_text(possible)}. They are not scaled."
        )
    if gradebook.site == "Moodle" and filled:
        lines.append(
            "  Moodle skips any grade that has changed there since you downloaded the worksheet, "
            "also by an earlier import. Use a new worksheet for each import."
        )
    return lines
