"""One student's marks, as a page and as plain text."""

from collections.abc import Collection
from html import escape
from textwrap import indent

from labkit.exercises.exercise import Criterion
from labkit.exercises.games.drawing import screens_html
from labkit.exercises.result import pictures_html
from labkit.grading.marks import Mark, StudentReport, as_text, points_of
from labkit.grading.reports.page import page

STATUS_WORDS = {
    "passed": "✓ Passed",
    "failed": "✗ Not yet",
    "not started": "○ Not started",
    "to be marked": "… To be marked",
    "marked": "✓ Marked",
    "not graded": "○ Not graded",
}


def feedback_page(report: StudentReport, shown_as_code: Collection[str] = ()) -> str:
    """The page that goes back to the student."""
    notebooks = report.by_notebook()
    parts = [f'<p class="lead">{_headline(report)}</p>']
    parts += [f'<p class="notice">{escape(note)}</p>' for note in report.unreadable + report.notes]
    for lesson in report.undecided:
        parts.append(f'<p class="notice">Your mark for {escape(lesson)} is not final yet.</p>')
    placed = {*notebooks, *(f"{mark.notebook}/{mark.exercise}" for mark in report.marks)}
    parts += [
        _comment(report, about, f" on {about}") for about in report.comments if about not in placed
    ]
    for notebook, marks in notebooks.items():
        points = f'<span class="points">{_out_of(marks)}</span>'
        parts.append(
            f"<h2><span>{escape(notebook)}</span> {points}</h2>{_comment(report, notebook)}"
        )
        for mark in marks:
            comment = _comment(report, f"{notebook}/{mark.exercise}")
            parts.append(_section(mark, comment, is_code=mark.exercise in shown_as_code))
    return page(f"Feedback for {report.student.label}", parts)


def feedback_text(report: StudentReport) -> str:
    """The same for a terminal."""
    lines = [f"{report.student.label}: {_headline(report)}", *report.unreadable, *report.notes]
    for notebook, marks in report.by_notebook().items():
        lines.append(f"\n{notebook}: {_out_of(marks)}")
        for mark in marks:
            lines.append(f"  {mark.exercise}: {mark.status}, {_out_of([mark])}")
            if mark.feedback:
                lines.append(indent(mark.feedback, "    "))
    return "\n".join(lines)


def _headline(report: StudentReport) -> str:
    if report.total is None:
        return "Not graded." if report.unreadable else "No points to give."
    waiting = sum(mark.possible for mark in report.marks if mark.points is None)
    rest = f", with {as_text(waiting)} still to be marked" if waiting else ""
    return f"{_out_of(report.marks)} points{rest}."


def _comment(report: StudentReport, about: str, topic: str = "") -> str:
    if about not in report.comments:
        return ""
    said = escape(report.comments[about])
    return f'<p class="comment"><strong>Your teacher{escape(topic)}:</strong> {said}</p>'


def _section(mark: Mark, comment: str, is_code: bool) -> str:
    details = comment
    if mark.criteria:
        criteria = "".join(_criterion(*each) for each in mark.criteria)
        details += f'<ul class="criteria">{criteria}</ul>'
    if is_code:
        details += screens_html(mark.screens)
        details += "".join(
            f'<img class="view" src="{escape(url)}" alt="Your game, view {number}">'
            for number, url in enumerate(mark.pictures, 1)
        )
    if mark.written:
        tag = "pre" if is_code else "blockquote"
        details += f"<{tag}>{escape(mark.written)}</{tag}>"
    if mark.feedback:
        details += f"<pre>{escape(mark.feedback)}</pre>"
        details += "" if is_code else pictures_html(mark.pictures)
    # The mark that is named after its notebook only makes up the total that the heading shows.
    points = "" if mark.exercise == mark.notebook else _out_of([mark])
    return (
        f'<section class="answer"><header><h3><code>{escape(mark.exercise)}</code></h3>'
        f'<span class="{mark.status.replace(" ", "-")}">{STATUS_WORDS[mark.status]}</span>'
        f'<span class="points">{points}</span></header>{details}</section>'
    )


def _criterion(criterion: Criterion, is_met: bool) -> str:
    verdict = '<b class="passed">✓ Met</b>' if is_met else '<b class="failed">✗ Missed</b>'
    worth = as_text(round(criterion.points, 2))
    points = f"{worth if is_met else 0} of {worth}" if criterion.points else ""
    text = escape(criterion.text)
    return f'<li>{verdict} <span>{text}</span> <span class="points">{points}</span></li>'


def _out_of(marks: list[Mark]) -> str:
    points = as_text(points_of(marks)) if any(m.points is not None for m in marks) else "?"
    return f"{points} of {as_text(sum(mark.possible for mark in marks))}"
