"""The result of a check, and how results and hints look in a notebook."""

import re
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

Status = Literal["passed", "failed", "not started", "to be marked"]

_INFO = "var(--jp-info-color1, #0097a7)"
LOOKS: dict[Status, tuple[str, str]] = {
    "passed": ("✓", "var(--jp-success-color1, #388e3c)"),
    "failed": ("✗", "var(--jp-error-color1, #d32f2f)"),
    "not started": ("○", "var(--jp-border-color1, #9e9e9e)"),
    "to be marked": ("✎", _INFO),
}
_CODE = "font-family:var(--jp-code-font-family, monospace);font-size:.95em"
PRINTED_HEADING = "Your code printed:"


@dataclass(frozen=True, repr=False)
class CheckResult:
    """What a check found. `case` is the arguments that failed, and `mistake` a short name."""

    exercise: str
    status: Status
    points: float
    possible: float
    feedback: str
    mistake: str | None = None
    case: tuple[Any, ...] | None = None

    def __repr__(self) -> str:
        return self.feedback

    def _repr_html_(self) -> str:
        headline, _, rest = self.feedback.partition("\n")
        rest, heading, printed = rest.partition("  " + PRINTED_HEADING + "\n")
        body = "".join(_paragraph(line.strip()) for line in rest.splitlines())
        if heading:
            printed = "\n".join(line.removeprefix("    ") for line in printed.splitlines())
            body += _paragraph(PRINTED_HEADING) + (
                f'<pre tabindex="0" style="{_CODE};margin:4px 0 0 1em;max-height:10em;'
                f'overflow:auto;white-space:pre-wrap">{escape(printed)}</pre>'
            )
        symbol, colour = LOOKS[self.status]
        return box(f'<span aria-hidden="true">{symbol}</span> {escape(headline)}', body, colour)


class Hint(str):
    """A hint: plain text, whose first line is its heading."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        headline, _, text = self.partition("\n")
        return box(escape(headline), f'<div style="white-space:pre-wrap">{escape(text)}</div>')


def box(headline: str, body: str, colour: str = _INFO) -> str:
    """A note with a coloured edge, in the colours of her theme. Both parts are HTML."""
    return (
        '<div class="labkit-note" role="status" style="box-sizing:border-box;max-width:880px;'
        f"padding:8px 14px;border-left:4px solid {colour};border-radius:4px;line-height:1.6;"
        "background:var(--jp-cell-editor-background, #f5f5f5);overflow-wrap:anywhere;"
        f'color:var(--jp-content-font-color1, #212121)"><strong>{headline}</strong>{body}</div>'
    )


def _paragraph(line: str) -> str:
    style = f"margin:2px 0 2px 1em;{_CODE}" if re.match(r"Line \d+", line) else "margin-top:3px"
    html = re.sub(r"(?:10|[2-9JQKA])[♣♦♥♠]", _small_card, escape(line))
    html = re.sub(r"^Mistake: [^.]+\.", r"<strong>\g<0></strong>", html)
    # MathJax would take the text between two dollar signs for a formula.
    html = html.replace("$", "<span>$</span>")
    return f'<div style="{style};white-space:pre-wrap">{html}</div>'


def _small_card(match: re.Match[str]) -> str:
    colour = "#b3121f" if match[0][-1] in "♦♥" else "#1b1b1f"
    return (
        f'<span style="padding:1px 4px;border:1px solid #999;border-radius:4px;background:#fff;'
        f'color:{colour};font-weight:600;white-space:nowrap">{match[0]}</span>'
    )
