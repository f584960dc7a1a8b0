"""Chooses what to leave blank in some lines."""

import re
from collections import Counter
from typing import NamedTuple

_FEWEST = 2
_MOST = 4
_MOST_IN_A_LINE = 2
_LINES_TO_A_BLANK = 2

# What may be left blank, with the best kind first. Text is matched only so as to pass over it.
_KINDS = {
    "text": r""" "(\\.|[^"\\])*" | '(\\.|[^'\\])*' """,
    "comparison": r"(?<![-<>]) ([<>]=? | [=!]=) (?![<>])",
    "operator": r"(?<=\s) (\*\* | // | [-+*/%])=? (?=\s) | \b(and|or)\b",
    "constant": r"(?<![\w.]) (\d+(\.\d+)? | True | False) \b",
    "argument": r"((?<=\w\() | (?<=,\s)) [A-Za-z_][\w.]* (?=[,)])",
}
_ANY_KIND = re.compile("|".join(f"(?P<{kind}>{_KINDS[kind]})" for kind in _KINDS), re.VERBOSE)


class Blank(NamedTuple):
    """The columns of one line that are left out."""

    line: int
    start: int
    end: int
    kind: str


def faded(texts: list[str]) -> list[list[str]]:
    """Each line, as the pieces that are left on either side of its blanks.

    >>> faded(["if n == 0:", "return '1 + 1'", "return n * f(n)"])
    [['if n ', ' 0:'], ["return '1 + 1'"], ['return n ', ' f(n)']]
    """
    blanks = sorted(_chosen_blanks(texts))
    lines = []
    for number, text in enumerate(texts):
        pieces = []
        start = 0
        for blank in blanks:
            if blank.line == number:
                pieces.append(text[start : blank.start])
                start = blank.end
        pieces.append(text[start:])
        lines.append(pieces)
    return lines


def _chosen_blanks(texts: list[str]) -> list[Blank]:
    """A few blanks, spread over as many lines and kinds as can be."""
    wanted = min(max(len(texts) // _LINES_TO_A_BLANK, _FEWEST), _MOST)
    possible = _possible_blanks(texts)
    chosen: list[Blank] = []
    in_line: Counter[int] = Counter()
    of_kind: Counter[str] = Counter()

    def crowding(blank: Blank) -> tuple[int, int, int]:
        return in_line[blank.line], of_kind[blank.kind], list(_KINDS).index(blank.kind)

    while possible and len(chosen) < wanted:
        best = min(possible, key=crowding)
        if in_line[best.line] == _MOST_IN_A_LINE:
            break
        possible.remove(best)
        chosen.append(best)
        in_line[best.line] += 1
        of_kind[best.kind] += 1
    return chosen


def _possible_blanks(texts: list[str]) -> list[Blank]:
    blanks = []
    for number, text in enumerate(texts):
        for match in _ANY_KIND.finditer(text):
            if match.lastgroup and match.lastgroup != "text":
                blanks.append(Blank(number, match.start(), match.end(), match.lastgroup))
    return blanks
