"""A student's code on a page."""

from collections.abc import Collection

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, String

from labkit.grading.marks import Mark, line_pointed_at


def code_html(source: str, marked: Collection[int] = ()) -> str:
    """The code in colour. `marked` has the places of the lines that stand out, from 0."""
    coloured = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return with_lines_marked(coloured, marked)


def with_lines_marked(html: str, marked: Collection[int]) -> str:
    """The same, for code that is HTML already."""
    lines = []
    for place, line in enumerate(html.rstrip("\n").split("\n")):
        lines.append(f"<mark>{line}</mark>" if place in marked else line)
    code = "\n".join(lines)
    return f'<pre class="labkit-code" tabindex="0">{code}</pre>'


def without_comments(source: str) -> str:
    """The code with no comments, docstrings or blank lines."""
    kept = []
    for kind, text in PythonLexer().get_tokens(source):
        if kind not in Comment and kind not in String.Doc:
            kept.append(text)
    lines = [line.rstrip() for line in "".join(kept).split("\n")]
    return "\n".join(filter(None, lines))


def suspect_lines(source: str, mark: Mark) -> list[int]:
    """The place of the line that the mark's feedback points at, if the code has just one such."""
    pointed_at = line_pointed_at(mark.feedback)
    if not pointed_at:
        return []
    forms = pointed_at, without_comments(pointed_at)
    places = [place for place, line in enumerate(source.split("\n")) if line.rstrip() in forms]
    return places if len(places) == 1 else []
