"""The page that shows work which is alike, side by side."""

from html import escape

from labkit.grading.reports.code import with_lines_marked
from labkit.grading.reports.page import folded, page
from labkit.grading.reports.similarity import SOLUTION, AlikePair
from labkit.grading.reports.token_runs import runs_in

CAUTION = (
    "Each pair has the share of its uncommon code that is alike, and those lines are marked. "
    "This is a reason to look, and changes no mark. The students may have worked together, or "
    "followed the same advice. Short answers are not compared, and a copy that was rewritten, or "
    "that most of the class handed in, is not found."
)


def alike_page(pairs: list[AlikePair], links: dict[str, str]) -> str:
    """The page. `links` has a link to each student's feedback."""
    parts = [f"<p>{CAUTION}</p>"]
    if not pairs:
        parts.append("<p>No two answers were found to be much alike.</p>")
    for pair in pairs:
        names = []
        columns = ""
        for student, mark in pair.answers:
            runs = runs_in(mark.source)
            lines = {place for run in pair.runs for place in runs[run]}
            names.append("the solution" if student == SOLUTION else escape(student))
            heading = links.get(student, names[-1])
            code = with_lines_marked(escape(mark.source), lines)
            columns += f"<div><h3>{heading}</h3>{code}</div>"
        title = f"<code>{escape(mark.exercise)}</code>: {' and '.join(names)}, {pair.share:.0%}"
        parts.append(folded(title, f'<div class="pair">{columns}</div>'))
    return page("Work that is alike", parts)
