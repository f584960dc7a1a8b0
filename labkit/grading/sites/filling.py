"""Putting each student's total and comments in the gradebook."""

import re
from collections import defaultdict
from html import escape, unescape
from typing import Any

from labkit.grading.marks import GradingError, Mark, Student, StudentReport, as_text, points_of
from labkit.grading.sheets import parse_number, protected
from labkit.grading.sites.gradebook import Gradebook, Row
from labkit.grading.sites.matching import has_id, has_other_name, match
from labkit.text import counted

# Kept between runs: the lessons of the "columns", and each student's "comments_sent".
Memory = dict[str, Any]

ONE_MEMBER = (
    "Not under the name in their row. If this is a group, only one member has its mark: "
    "add a column with each student's group to your gradebook"
)
ANONYMOUS = "Anonymous, so no row can be theirs. Enter their totals from grades.csv in SpeedGrader"
# A worksheet from Moodle has lost its tags, and has three spaces where a paragraph ended.
PARAGRAPH_BREAK = re.compile(r"</?p>| {3,}")


def lessons_for(
    gradebook: Gradebook, graded: list[str], named: list[str], memory: Memory
) -> list[str]:
    """The lessons that count in the column. Its maximum is no guide: two sums may be equal."""
    if known := named or memory.get("columns", {}).get(gradebook.key):
        return list(known)
    if len(graded) == 1:
        return list(graded)
    title = gradebook.header[gradebook.column]
    question = f'Use --notebook to say which notebooks count in "{title}" of {gradebook.path}.'
    if graded:
        question += f" There is work for {', '.join(graded)}."
    raise GradingError(question)


def fill(
    gradebook: Gradebook,
    reports: list[StudentReport],
    lessons: list[str],
    possible: float,
    memory: Memory,
) -> tuple[bytes, list[str]]:
    """The file with the totals of these lessons, and the lines that the teacher should read."""
    memory.setdefault("columns", {})[gradebook.key] = list(lessons)
    reports = [report for report in reports if _may_have_handed_in(report, lessons)]
    places = match(gradebook, [report.student for report in reports])
    listed: dict[str, list[str]] = defaultdict(list)  # The students under each remark.
    absent = dict(enumerate(gradebook.rows))
    filled = waiting = 0
    for report in reports:
        student = report.student
        own_places = places.get(student, [])
        if not own_places:
            listed[_why_unmatched(student)].append(student.label)
        for n in own_places:
            row = absent.pop(n)
            remarks = []
            if reason := _why_left(gradebook, row, report, lessons):
                remarks.append(f"Left as they were, {reason}")
            else:
                remarks += _enter_total(gradebook, row, report, lessons)
                filled += 1
                if any(mark.points is None for mark in _counted(report, lessons)):
                    waiting += 1
            if gradebook.site == "Moodle" and not _is_undecided(report, lessons):
                remarks += _enter_comments(gradebook, row, report, lessons, memory)
            who = student.label
            if len(own_places) > 1:
                who = f"{gradebook.name_of(row)} ({student.label})"
            elif not has_id(gradebook, student):
                listed["Matched by name, so check them"].append(
                    f"{who} as {_named(gradebook, row)}"
                )
            elif gradebook.site == "Canvas" and has_other_name(gradebook, row, student):
                remarks.append(ONE_MEMBER)
            for remark in remarks:
                listed[remark].append(who)
    for row in absent.values():
        listed["Unmatched, in the gradebook with no submission"].append(_named(gradebook, row))

    lines = _about_the_column(gradebook, lessons, possible, filled)
    if waiting:
        lines.append(f"  A mark by hand is still missing from {counted(waiting, 'total')}.")
    lines += [f"  {remark}: {'; '.join(names)}" for remark, names in listed.items()]
    if len(places) < len(reports) and not gradebook.sheet.is_unicode:
        lines.append("  Its names may be misread. Export it again, or save it as CSV UTF-8.")
    elif reports and not places:
        lines.append(f"  Check that {gradebook.path} is for the same assignment as the download.")
    return gradebook.to_bytes(), lines


def _counted(report: StudentReport, lessons: list[str]) -> list[Mark]:
    return [mark for mark in report.marks if mark.notebook in lessons]


def _lacking(report: StudentReport, lessons: list[str]) -> list[str]:
    graded = report.by_notebook()
    return [lesson for lesson in lessons if lesson not in graded]


def _is_undecided(report: StudentReport, lessons: list[str]) -> bool:
    return any(report.undecided.get(lesson) for lesson in lessons)


def _may_have_handed_in(report: StudentReport, lessons: list[str]) -> bool:
    if report.unreadable or not report.marks:
        return True
    return bool(_counted(report, lessons)) or _is_undecided(report, lessons)


def _named(gradebook: Gradebook, row: Row) -> str:
    return f"{gradebook.name_of(row)} ({gradebook.id_of(row)})"


def _why_unmatched(student: Student) -> str:
    if student.site == "Canvas anonymous":
        return ANONYMOUS
    return "Unmatched, handed in but no single row is theirs"


def _why_left(gradebook: Gradebook, row: Row, report: StudentReport, lessons: list[str]) -> str:
    """Why this row gets no total, or "" if it gets one."""
    marks = _counted(report, lessons)
    if row[gradebook.column].strip().upper() == "EX":
        return "excused"
    if _is_undecided(report, lessons):
        return "until you decide which mark counts"
    # A file that cannot be read may be the lesson that the student seems to lack.
    if not marks or (report.unreadable and _lacking(report, lessons)):
        return "work that could not be graded"
    if gradebook.site != "Moodle":
        return ""
    if gradebook.has_scale:
        return "since Moodle skips points where an assignment is graded by a scale"
    if gradebook.is_locked(row):
        return "since Moodle skips a grade that is locked or overridden"
    if gradebook.maximum and points_of(marks) > gradebook.maximum:
        return "since Moodle skips a mark over the maximum"
    return ""


def _enter_total(
    gradebook: Gradebook, row: Row, report: StudentReport, lessons: list[str]
) -> list[str]:
    total = points_of(_counted(report, lessons))
    remarks = [f"Nothing for {lesson}, so it adds 0" for lesson in _lacking(report, lessons)]
    before = row[gradebook.column].strip()
    if before and parse_number(before) != total:
        remarks.append("An earlier mark was replaced")
    gradebook.enter(row, total)
    return remarks


def _enter_comments(
    gradebook: Gradebook, row: Row, report: StudentReport, lessons: list[str], memory: Memory
) -> list[str]:
    """Moodle's comments are HTML. Ours have a paragraph each, after any that were written there."""
    ours = []
    for about, comment in report.comments.items():
        if about.split("/")[0] in lessons:
            ours.append(f"{about.split('/')[-1]}: {' '.join(comment.split())}")
    column = gradebook.comment_column
    if column is None:
        return ["Comments left out, since no column for them was found"] if ours else []
    sent = memory.setdefault("comments_sent", {}).setdefault(report.student.label, [])
    sent += [line for line in ours if line not in sent]
    found = [part for part in PARAGRAPH_BREAK.split(row[column]) if part.strip()]
    kept = [part for part in found if unescape(part.replace("<wbr>", "")).strip() not in sent]
    if ours or kept != found:
        paragraphs = kept + [_as_html(gradebook, line) for line in ours]
        row[column] = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return []


def _as_html(gradebook: Gradebook, text: str) -> str:
    html = protected(escape(text, quote=False), guard="<wbr>")
    if gradebook.sheet.is_unicode:
        return html
    return html.encode("ascii", "xmlcharrefreplace").decode()


def _about_the_column(
    gradebook: Gradebook, lessons: list[str], possible: float, filled: int
) -> list[str]:
    title = gradebook.header[gradebook.column]
    everybody = counted(len(gradebook.rows), "student")
    lines = [
        f'gradebook.csv: filled "{title}" for {filled:,} of {everybody}.',
        f"  It counts {', '.join(lessons)}. --notebook chooses what counts.",
    ]
    if gradebook.maximum not in (None, possible):
        lines.append(
            f"  The column is out of {as_text(gradebook.maximum)}, but the marks are out of "
            f"{as_text(possible)}. They are not scaled."
        )
    if gradebook.site == "Moodle":
        lines.append(
            "  Moodle skips any grade that has changed there since you downloaded the worksheet, "
            "also by an earlier import. Use a new worksheet for each import."
        )
    elif filled < len(gradebook.rows):
        lines.append(
            "  The other rows keep what your export had, and an import would put that back "
            "over any newer grade. So use a recent export."
        )
    return lines
