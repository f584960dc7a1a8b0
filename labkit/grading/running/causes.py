"""What else in the notebook explains an answer that has fallen short."""

import ast
import builtins
import linecache
import re
from dataclasses import dataclass, replace
from subprocess import CalledProcessError
from traceback import walk_tb
from typing import Any

from labkit.exercises import Exercise
from labkit.grading.marks import Mark
from labkit.grading.running.confining.access import REFUSED, RULE
from labkit.grading.running.scoring import STOPPED, failure
from labkit.handout.notebook_file import CONFLICT_MARKER
from labkit.tracing.authorship import blank_lines_above, is_library_frame
from labkit.tracing.explanations import raised
from labkit.tracing.starters import is_starter
from labkit.tracing.uses.names import names_used
from labkit.tracing.uses.statements import statements_run

MOST_CAUSES = 3
# A line at the left margin that looks as if it sets a name, in a cell that Python cannot read.
_SETS = re.compile(r"^ ?(?:def|class)\s+(\w+)|^(\w+)\s*(?:=|\(.*:\s*$)", re.MULTILINE | re.I)
_IMPORTS = re.compile(r"^(?:from \S+ )?import (.*)", re.MULTILINE)
_SETS_ANY_NAME = re.compile(r"import \*$|^get_ipython\(\)\.run_line_magic\('run'")


@dataclass(eq=False)
class Breakdown:
    """A cell, or one statement of it, that did not run to its end."""

    cell: int
    source: str  # Of the whole cell.
    message: str
    mistake: str
    note: str  # Only if the grader stopped it, or may have.
    unset: dict[str, Any]  # The names that it should have set, with the values that they kept.
    reads: list[str]
    sets_any_name: bool  # As `from tools import *` does.

    def has_left_unset(self, name: str, variables: dict[str, Any]) -> bool:
        """Whether it should have set this name, and no later code has done so."""
        value = variables.get(name)
        if name in self.unset:
            return value is self.unset[name] or is_starter(value)
        return self.sets_any_name and name not in variables and not hasattr(builtins, name)


def breakdown_of(
    cell: int,
    source: str,
    step: str,
    node: ast.stmt | None,
    error: BaseException | str,
    variables: dict[str, Any],
) -> Breakdown:
    """The record of an error, or of the trouble for which the grader left a step out."""
    if isinstance(error, str):
        note = f"{step} {error}, and was left out."
        message, mistake = f"The code in {note}", STOPPED
    else:
        message, mistake = _in_words(error, source)
        is_refused = REFUSED in message or RULE in message
        note = f"{step} failed. {' '.join(message.split())}" if is_refused else ""
    python = ast.unparse(node) if node else ""
    names: set[str] = set()
    reads = []
    if mistake == "a syntax error" or python.startswith("get_ipython().run_cell_magic"):
        names = _names_set_by(source)
    for statement in statements_run([python]):
        names |= statement.sets
        names |= {name for name in statement.changes if _is_collection(variables.get(name))}
        reads += statement.reads_at_once
    unset = {name: variables.get(name) for name in names}
    sets_any_name = _SETS_ANY_NAME.search(python) is not None
    return Breakdown(cell, source, message, mistake, note, unset, reads, sets_any_name)


def with_cause(
    mark: Mark,
    exercise: Exercise,
    variables: dict[str, Any],
    breakdowns: list[Breakdown],
    text_cells: list[str],
) -> Mark:
    """The mark, with feedback that names each failed cell that should have set what it needs."""
    if mark.status not in ("failed", "not started"):
        return mark
    name = exercise.name
    causes = causes_for(name, variables, breakdowns)
    lines = []
    for cause, lacking in list(causes.items())[:MOST_CAUSES]:
        verb = "should have" if lacking in cause.unset else "might have"
        lines += [f"Code cell {cause.cell}, which {verb} set {lacking}, failed.", cause.message]
    if mark.status == "failed":
        return replace(mark, feedback="\n".join([*lines, mark.feedback]))
    for cause in causes:
        if name in cause.unset:
            words = cause.source if exercise.written else None  # The teacher can still read it.
            return replace(failure(exercise, "\n".join(lines), cause.mistake), written=words)
    typed = re.compile(rf"^\s*((def|class)\s+{name}\b.*:|{name}\s*=\s*[\"'])", re.MULTILINE)
    if any(typed.search(text) for text in text_cells):
        feedback = (
            f"{name} is in a Markdown or Raw cell, which Python never runs. Select that cell, "
            "and choose Code in the toolbar."
        )
        return failure(exercise, feedback, "the answer is not in a code cell")
    if not lines and name not in variables:
        lines = [f"No code cell defines {name}. Keep the name that the starter has."]
    return replace(mark, feedback="\n".join(lines))


def causes_for(
    answer: str, variables: dict[str, Any], breakdowns: list[Breakdown]
) -> dict[Breakdown, str]:
    """Each breakdown behind an answer, with the name that it left unset, and those behind it."""
    needed = [answer, *names_used(variables.get(answer), variables)]
    causes: dict[Breakdown, str] = {}
    for name in needed:  # It grows in this loop.
        for breakdown in breakdowns:
            if breakdown not in causes and breakdown.has_left_unset(name, variables):
                causes[breakdown] = name
                needed += breakdown.reads
    return causes


def _names_set_by(source: str) -> set[str]:
    names = {defined or assigned for defined, assigned in _SETS.findall(source)}
    for imported in _IMPORTS.findall(source):
        names.update(re.findall(r"\w+", imported))
    return names


def _is_collection(value: object) -> bool:
    return isinstance(value, list | dict | set)


def _in_words(error: BaseException, source: str) -> tuple[str, str]:
    """What to say of an error, and a short name for it."""
    places = [place for place in walk_tb(error.__traceback__) if not is_library_frame(place[0])]
    if isinstance(error, CalledProcessError):
        return f"{error}\n{RULE}", "a command failed"
    if not places:
        return _about_unreadable(error, source), "a syntax error"
    if isinstance(error, ModuleNotFoundError):
        return (
            f"{error.name} was not handed in with the notebook, and is not installed where it "
            "was graded."
        ), "an import failed"
    message = raised(error, places).message
    if isinstance(error, PermissionError) and REFUSED not in message:  # It came from the kernel.
        message += f"\n{RULE}"
    return message, "the definition does not run"


def _about_unreadable(error: BaseException, source: str) -> str:
    if marker := CONFLICT_MARKER.search(source):
        return f"It still has the markers of a Git conflict:  {marker[0].strip()}"
    if not isinstance(error, SyntaxError) or not error.lineno:
        return f"Python cannot read it ({type(error).__name__})."
    file = error.filename or ""
    line = linecache.getline(file, error.lineno) or error.text or ""
    number = error.lineno + blank_lines_above(file)
    return f"It has a syntax error: {error.msg}\nLine {number}:  {line.strip()}"
