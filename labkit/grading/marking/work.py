"""An answer as its marker sees it. All that the student wrote is escaped."""

from html import escape

from labkit.exercises.games.drawing import screens_html
from labkit.exercises.result import pictures_html
from labkit.grading.marking.answers import ToMark
from labkit.grading.marks import as_text
from labkit.grading.reports.code import code_html, suspect_lines

SKETCHES = "These are sketches: the layout is approximate, and colours and HTML are left out."


def work_html(answer: ToMark) -> str:
    """Its words, or else its code beside the feedback, pictures and words that go with it."""
    mark, item = answer.mark, answer.item
    notes = []
    if not item.written:
        points = f"{as_text(mark.points)} of {as_text(mark.possible)}"
        notes.append(f"<p><b>Its check: {mark.status}, {points}.</b></p>")
    if mark.feedback:
        notes.append(f"<pre>{escape(mark.feedback)}</pre>")
    if item.written and not item.about:
        return "".join(notes) + f"<p>{escape(mark.written or '(No answer.)')}</p>"

    words = ""
    for other in answer.graded.marks:
        is_code = answer.record.course.item(other.notebook, other.exercise).about
        if other.written and not (other.possible or is_code):
            words += f"<p><b>{escape(other.exercise)}</b>\n{escape(other.written)}</p>"
    if not item.about:
        notes.append(pictures_html(mark.pictures))
    elif mark.screens or mark.pictures:
        notes += [f'<img src="{escape(url)}" alt="The game">' for url in mark.pictures]
        notes += [screens_html(mark.screens), f'<p class="labkit-quiet">{SKETCHES}</p>']
    source = mark.written or mark.source
    code = code_html(source, suspect_lines(source, mark)) if source else "<p>(No code.)</p>"
    beside = words + "".join(notes)
    return f"<div>{beside}</div><div>{code}</div>" if beside else code
