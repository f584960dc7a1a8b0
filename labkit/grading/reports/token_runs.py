"""Code as runs of tokens, which stay the same when its names, messages or order are changed."""

import keyword
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from zlib import crc32

RUN = 16  # Tokens.
TEXT = r"""[rbf]{0,2}(?P<quote>"{3}|'{3}|"|')(?:\\.|[^\\])*?(?P=quote)"""
TOKEN = re.compile(rf"(?P<comment>#[^\n]*)|{TEXT}|\w+|[=!<>]=|\S", re.DOTALL)


def runs_in(source: str) -> dict[int, list[int]]:
    """A checksum of each run, with the places of the lines that it covers."""
    runs: dict[int, list[int]] = defaultdict(list)
    for tokens, places in _functions(source):
        for start in range(len(tokens) - RUN + 1):
            run = " ".join(tokens[start : start + RUN])
            runs[crc32(run.encode())] += places[start : start + RUN]
    return runs


def _functions(source: str) -> Iterator[tuple[list[str], list[int]]]:
    """The tokens from each `def` to the next, with assignments that are together put in order."""
    tokens: list[str] = []
    places: list[int] = []
    for is_assignment, lines in groupby(_lines(source), key=lambda line: "=" in line[0]):
        for line, place in sorted(lines) if is_assignment else lines:
            if line[0] == "def":
                yield tokens, places
                tokens, places = [], []
            tokens += line
            places += [place] * len(line)
    yield tokens, places


def _lines(source: str) -> Iterator[tuple[list[str], int]]:
    """Each line's tokens and place, without docstrings and imports. Names and texts are masked."""
    lines = defaultdict(list)
    place = position = 0
    for match in TOKEN.finditer(source):
        place += source.count("\n", position, match.start())
        position = match.start()
        if match["quote"]:
            lines[place].append("text")
        elif match[0].isidentifier() and not keyword.iskeyword(match[0]):
            lines[place].append("name")
        elif not match["comment"]:
            lines[place].append(match[0])
    for place, tokens in lines.items():
        if tokens != ["text"] and tokens[0] not in ("import", "from"):
            yield tokens, place
