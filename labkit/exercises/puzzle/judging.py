"""Runs the student's arrangement of a puzzle through the exercise's own check."""

import itertools
import linecache
import re
import warnings
from types import CodeType
from typing import Any, NamedTuple

from labkit.exercises.exercise import Exercise, Failure
from labkit.exercises.puzzle.dealing import Puzzle
from labkit.exercises.puzzle.lines import CodeLine, source_of
from labkit.exercises.verdict import Examiner
from labkit.exercises.widget_driver import displays_dropped
from labkit.tracing.problems import paragraph

_file_numbers = itertools.count(1)


class PlacedLine(NamedTuple):
    """One of the dealt lines, as the student has it. An `indent` of 0 is just inside the def."""

    dealt: int
    indent: int
    typed: list[str]


class Ruling(NamedTuple):
    """What to say of an arrangement, and the number of the line to mark, if there is one."""

    text: str
    line: int = 0
    passed: bool = False


def ruling_on(
    exercise: Exercise, given: str, puzzle: Puzzle, arrangement: list[PlacedLine]
) -> Ruling:
    """Whether the arrangement does the exercise's job, and if not, what it does."""
    shown = list(puzzle.head)
    for placed in arrangement:
        typed = [text.strip() for text in placed.typed]
        number = len(shown) + 1
        if "" in typed:
            return Ruling(f"Line {number} has an empty blank. Type what belongs there.", number)
        depth = puzzle.head[-1].depth + 1 + placed.indent
        shown.append(CodeLine(depth, _filled(puzzle.dealt[placed.dealt], typed)))
    try:
        # The lines on show come first, so that Python numbers them as the page does.
        code = compiled(source_of(shown + puzzle.rest))
    except SyntaxError as error:
        return _unreadable(error, shown)
    if failure := failure_of(exercise, given, code):
        return _failed(failure, code.co_filename, len(shown))
    advice = f"Now write {puzzle.name} in your own cell, and check it there to have it count."
    return Ruling(f"That passes the check. {advice}", passed=True)


def compiled(source: str) -> CodeType:
    """The code, under a file name of its own, by which a check can quote its lines."""
    name = f"<puzzle {next(_file_numbers)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    with warnings.catch_warnings(action="ignore"):
        return compile(source, name, "exec")


def failure_of(exercise: Exercise, given: str, answer: CodeType) -> Failure | None:
    """Why the answer fails the check. It has its own variables, and none of the notebook's."""
    variables: dict[str, Any] = {"__name__": "__main__"}
    with displays_dropped():
        exec(compiled(given), variables)
        exec(answer, variables)
        finding = Examiner(exercise).finding(variables[exercise.name])
    if isinstance(finding, Failure):
        return finding
    return None


def _filled(pieces: list[str], typed: list[str]) -> str:
    text = pieces[0]
    for blank, piece in zip(typed, pieces[1:], strict=True):
        text += blank + piece
    return text


def _unreadable(error: SyntaxError, shown: list[CodeLine]) -> Ruling:
    if opener := re.search(r"expected an indented block.* line (\d+)", error.msg):
        number = int(opener[1])
        text = f"Line {number} ends with a colon, so it needs a line indented under it."
        return Ruling(text, number)
    number = min(error.lineno or len(shown), len(shown))
    line = shown[number - 1]
    if error.msg == "unexpected indent":
        text = f"Line {number} is indented under a line that does not end with a colon."
    elif isinstance(error, IndentationError):
        text = f"Line {number} does not line up with any block above it."
    elif _lacks_its_if(shown[:number]):
        word = line.text[:4]
        text = f"Line {number} is an {word}, so it must follow an if's block, in line with that if."
    else:
        reason = re.sub(r" \(detected at .*|[.?]$", "", error.msg)  # That line may not be on show.
        text = f"Python cannot read line {number}. It says: {reason}."
    return Ruling(text, number)


def _lacks_its_if(lines: list[CodeLine]) -> bool:
    """Whether the last line is an else or an elif with no if to belong to."""
    *above, last = lines
    if not re.match(r"(else|elif)\b", last.text):
        return False
    before = next(line for line in reversed(above) if line.depth <= last.depth)
    return before.depth < last.depth or not re.match(r"(if|elif)\b", before.text)


def _failed(failure: Failure, file: str, lines_shown: int) -> Ruling:
    text = failure.what_happened
    number = 0
    if failure.problem and (line := failure.problem.line):
        if line.filename != file or line.number > lines_shown:
            # The rest of the words are about a line that the student cannot see.
            opening = text.partition(str(line))[0].rstrip()
            place = f"That was in {line.function}, which is given. What did your lines do first?"
            return Ruling(paragraph(opening, place))
        number = line.number
    if failure.mistake:
        text += f"\nMistake: {failure.mistake.name}. {failure.mistake.advice}".rstrip()
    if failure.printed.strip():
        text = paragraph(text, "Your code printed:", failure.printed.rstrip())
    return Ruling(text, number)
