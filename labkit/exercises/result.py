"""The result of a check, and how results and hints look in a notebook."""

import re
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from textwrap import indent
from typing import Any, Literal

from labkit.exercises.exercise import Offer

Status = Literal["passed", "failed", "not started", "to be marked"]

_INFO = "var(--jp-info-color1, #0097a7)"
LOOKS: dict[Status, tuple[str, str]] = {
    "passed": ("✓", "var(--jp-success-color1, #388e3c)"),
    "failed": ("✗", "var(--jp-error-color1, #d32f2f)"),
    "not started": ("○", "var(--jp-border-color1, #9e9e9e)"),
    "to be marked": ("✎", _INFO),
}
_CODE = "font-family:var(--jp-code-font-family, monospace);font-size:.95em"
_CODE_LINE = re.compile(r" *(→?) +(\d+|⋮) \|")
_CHEQUERED = "repeating-conic-gradient(#ddd 0 25%,#fff 0 50%) 0 0/12px 12px"
PRINTED_HEADING = "Your code printed:"


@dataclass(frozen=True, repr=False)
class CheckResult:
    """What a check found.

    `case` is the arguments that failed, `mistake` a short name, and `suspect_line` the number, in
    its cell, of a line where a small edit makes the check pass.
    """

    exercise: str
    status: Status
    points: float
    possible: float
    feedback: str
    mistake: str | None = None
    case: tuple[Any, ...] | None = None
    suspect_line: int | None = None
    facts: tuple[str, ...] = ()  # The names of the plain facts in the run that failed.
    pictures: tuple[str, ...] = ()  # The student's and the right one, as data URLs.
    reminders: tuple[str, ...] = ()  # What is left to do, whatever the status.
    hints: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # What a summary must say about the points, in this course.
    offers: tuple[Offer, ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        return self.feedback

    def _repr_html_(self) -> str:
        headline, _, rest = self.feedback.partition("\n")
        rest, heading, printed = rest.partition("  " + PRINTED_HEADING + "\n")
        body = ""
        if self.pictures:
            body += f"<div>{pictures_html(self.pictures)}</div>"
        for is_code, lines in groupby(rest.splitlines(), _is_code_line):
            if is_code:
                body += _excerpt(list(lines))
            else:
                body += "".join(_paragraph(line) for line in lines)
        if heading:
            printed = "\n".join(line.removeprefix("    ") for line in printed.splitlines())
            body += _paragraph(PRINTED_HEADING) + (
                f'<pre tabindex="0" style="{_CODE};margin:4px 0 0 1em;max-height:10em;'
                f'overflow:auto;white-space:pre-wrap">{escape(printed)}</pre>'
            )
        body += _folded(self.hints)
        symbol, colour = LOOKS[self.status]
        return box(f'<span aria-hidden="true">{symbol}</span> {escape(headline)}', body, colour)


def result_of(
    name: str, status: Status, headline: str, text: str, points: float = 0, possible: float = 0
) -> CheckResult:
    """A result whose feedback is the headline, with the text indented beneath it."""
    feedback = f"{name}: {headline}\n{indent(text, '  ')}".rstrip()
    return CheckResult(name, status, points, possible, feedback)


class Hint(str):
    """A hint: plain text, whose first line is its heading."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        headline, _, text = self.partition("\n")
        return box(escape(headline), f'<div style="white-space:pre-wrap">{escape(text)}</div>')


def box(headline: str, body: str, colour: str = _INFO) -> str:
    """A note with a coloured edge, in the colours of the student's theme. Both parts are HTML."""
    return (
        '<div class="labkit-note" role="status" style="box-sizing:border-box;max-width:880px;'
        f"padding:8px 14px;border-left:4px solid {colour};border-radius:4px;line-height:1.6;"
        "background:var(--jp-cell-editor-background, #f5f5f5);overflow-wrap:anywhere;"
        f'color:var(--jp-content-font-color1, #212121)"><strong>{headline}</strong>{body}</div>'
    )


def pictures_html(pictures: tuple[str, ...]) -> str:
    """The student's picture beside the right one. Where they are see-through, a chequer shows."""
    html = ""
    for url, caption in zip(pictures, ("Your picture", "The right picture"), strict=False):
        html += (
            f'<figure style="display:inline-block;margin:6px 24px 2px 0;vertical-align:top">'
            f'<img src="{escape(url)}" alt="{caption}" style="display:block;max-width:100%;'
            f'border:1px solid #999;background:{_CHEQUERED}">'
            f"<figcaption>{caption}</figcaption></figure>"
        )
    return html


def _folded(hints: tuple[str, ...]) -> str:
    """Hints that open at a click, each inside the one before. They need no kernel."""
    html = ""
    for number, hint in reversed(list(enumerate(hints, 1))):
        html = (
            '<details style="margin-top:3px"><summary style="cursor:pointer;font-weight:600;'
            f'display:list-item">Hint {number} of {len(hints)}</summary>'
            f'<div style="white-space:pre-wrap">{escape(hint)}</div>{html}</details>'
        )
    return html


def _is_code_line(line: str) -> bool:
    return _CODE_LINE.match(line) is not None


def _excerpt(lines: list[str]) -> str:
    marked = "background:rgba(255,193,7,.3);font-weight:600"
    rows = ""
    for line in lines:
        style = marked if line.lstrip().startswith("→") else ""
        rows += f'<div style="{style}">{escape(line[2:])}</div>'
    return (
        f'<pre tabindex="0" style="{_CODE};margin:6px 0 2px;padding:0;line-height:1.5;'
        f'background:none;overflow-x:auto;white-space:pre">{rows}</pre>'
    )


def _paragraph(line: str) -> str:
    is_step = line.startswith("      ")  # A script's step is indented.
    line = line.strip()
    style = (
        f"margin:2px 0 2px 1em;{_CODE}"
        if re.match(r"Line \d+", line) or is_step
        else "margin-top:3px"
    )
    html = re.sub(r"(?:10|[2-9JQKA])[♣♦♥♠]", _small_card, escape(line))
    html = re.sub(r"^Mistake: [^.]+\.|^Design:", r"<strong>\g<0></strong>", html)
    # MathJax would take the text between two dollar signs for a formula.
    html = html.replace("$", "<span>$</span>")
    return f'<div style="{style};white-space:pre-wrap">{html}</div>'


def _small_card(match: re.Match[str]) -> str:
    colour = "#b3121f" if match[0][-1] in "♦♥" else "#1b1b1f"
    return (
        f'<span style="padding:1px 4px;border:1px solid #999;border-radius:4px;background:#fff;'
        f'color:{colour};font-weight:600;white-space:nowrap">{match[0]}</span>'
    )
