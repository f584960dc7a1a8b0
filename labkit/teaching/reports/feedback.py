"""One student's marks, as a page and as plain text."""

from html import escape
from textwrap import indent

from labkit.exercises.result import pictures_html
from labkit.teaching.marks import Mark, StudentReport, as_text, points_of
from labkit.teaching.reports.page import page

STATUS_WORDS = {
    "passed": "✓ Passed",
    "failed": "✗ Not yet",
    "not started": "○ Not started",
    "to be marked": "… To be marked",
    "marked": "✓ Marked",
}


def feedback_page(report: StudentReport) -> str:
    """The page that goes back to her."""
    parts = [f'<p class="lead">{_headline(report)}</p>']
    parts += [f'<p class="notice">{escape(note)}</p>' for note in report.unreadable + report.notes]
    for notebook, marks in report.by_notebook().items():
        points = f'<span class="points">{_out_of(marks)}</span>'
        parts += [f"<h2><span>{escape(notebook)}</span> {points}</h2>", *map(_section, marks)]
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


def _section(mark: Mark) -> str:
    details = ""
    if mark.written:
        details = f"<blockquote>{escape(mark.written)}</blockquote>"
    if mark.feedback:
        details += f"<pre>{escape(mark.feedback)}</pre>{pictures_html(mark.pictures)}"
    return (
        f'<section class="answer"><header><h3><code>{escape(mark.exercise)}</code></h3>'
        f'<span class="{mark.status.replace(" ", "-")}">{STATUS_WORDS[mark.status]}</span>'
        f'<span class="points">{_out_of([mark])}</span></header>{details}</section>'
    )


def _out_of(marks: list[Mark]) -> str:
    points = as_text(points_of(marks)) if any(m.points is not None for m in marks) else "?"
    return f"{points} of {as_text(sum(mark.possible for mark in marks))}"
