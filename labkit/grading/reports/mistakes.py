"""The page of what to teach again. It hides the names, so that it can be shown in class."""

import re
from html import escape

from labkit.grading.marks import Mark, StudentsAnswer
from labkit.grading.reports.code import code_html, suspect_lines, without_comments
from labkit.grading.reports.grouping import Idea, MistakeGroup, has_plain_edit, ideas_in, names_of
from labkit.grading.reports.page import folded, page
from labkit.text import counted, shortened

GROUPS_OPEN = 10
IDEAS_SHOWN = 5
LONGEST_EXAMPLE = 16  # Lines.
LONGEST_TITLE = 140  # Characters.


def mistakes_page(groups: list[MistakeGroup], links: dict[str, str]) -> str:
    """The page. `links` has a link to each student's feedback."""
    if not groups:
        return page("What to teach again", ["<p>No answer has failed.</p>"])
    numbers = {group: number for number, group in enumerate(groups, 1)}
    parts = []
    if ideas := ideas_in(groups)[:IDEAS_SHOWN]:
        items = "".join(_idea(idea, numbers) for idea in ideas)
        parts += ["<h2>Ideas that spoil several exercises</h2>", f'<ol class="ideas">{items}</ol>']
    sections = [_section(group, numbers[group], links) for group in groups]
    parts.append("<h2>Answers that go wrong in the same way</h2>")
    parts.append('<p class="quiet">Where a line is marked, a small change there mends it.</p>')
    parts += sections[:GROUPS_OPEN]
    if rest := sections[GROUPS_OPEN:]:
        parts.append(folded(counted(len(rest), "more group"), "\n".join(rest)))
    return page("What to teach again", parts)


def title_of(group: MistakeGroup) -> str:
    """The group's exercise, and its name or else its failing case, as HTML."""
    example = _example(group)
    lines = _case_of(example).split("\n") if example else ["it fails"]
    start = " ".join(lines[:2])
    if start.endswith(":"):  # A list follows, such as a script's steps.
        start = lines[0]
    title = escape(group.name or shortened(start, LONGEST_TITLE))
    return f"<code>{escape(group.exercise)}</code>: {title}"


def _idea(idea: Idea, numbers: dict[MistakeGroup, int]) -> str:
    links = []
    for group in idea.groups:
        name = f"<code>{escape(group.exercise)}</code>"
        links.append(f'<a href="#group-{numbers[group]}">{name}</a>&nbsp;({len(group.answers)})')
    students = counted(len(idea.students), "student")
    return f"<li><b>{escape(idea.name)}</b>: {students}<br>{', '.join(links)}</li>"


def _section(group: MistakeGroup, number: int, links: dict[str, str]) -> str:
    size = f'<span class="points">{counted(len(group.answers), "student")}</span>'
    parts = [f'<header id="group-{number}"><h3>{number}. {title_of(group)}</h3>{size}</header>']
    if example := _example(group):
        parts.append(_code_of(example))
        if (case := escape(_case_of(example))) not in parts[0]:
            parts.append(f'<p class="case">{case}</p>')
    students = ", ".join(links[answer.student] for answer in group.answers)
    parts.append(folded("Who they are", f"<p>{students}</p>"))
    return f'<section class="answer">{"".join(parts)}</section>'


def _example(group: MistakeGroup) -> Mark | None:
    """A short answer that shows what the group is named for, and does not tell whose it is."""

    def drawbacks(answer: StudentsAnswer) -> tuple[bool, bool, int]:
        mark = answer.mark
        is_untypical = group.name not in (names_of(mark) or [""])
        return is_untypical, not has_plain_edit(mark), len(mark.source)

    for student, mark in sorted(group.answers, key=drawbacks):
        shown = f"{without_comments(mark.source)} {_case_of(mark)}"
        if not _words_in(student) & _words_in(shown):
            return mark
    return None


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", text.casefold()))


def _case_of(mark: Mark) -> str:
    """A line that it quotes loses its comment, where students sign their work."""
    return re.sub(r"(?m)^( *Line \d+.*?) *#.*", r"\1", mark.symptoms.case or mark.feedback)


def _code_of(mark: Mark) -> str:
    """The code, or of a long one the part around the line to mend."""
    code = without_comments(mark.source)
    lines = code.split("\n")
    suspects = suspect_lines(code, mark) if has_plain_edit(mark) else []
    if len(lines) <= LONGEST_EXAMPLE:
        return code_html(code, suspects) if code else ""
    if not suspects:
        return folded(f"An example, of {len(lines)} lines", code_html(code))
    first = max(0, suspects[0] - LONGEST_EXAMPLE // 2)
    return code_html("\n".join(lines[first : first + LONGEST_EXAMPLE]), [suspects[0] - first])
