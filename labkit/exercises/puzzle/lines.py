"""Takes code apart into lines, without its comments and docstrings."""

import io
import tokenize
from collections.abc import Iterable
from typing import NamedTuple

INDENT = "    "
_NOT_CODE = (tokenize.COMMENT, tokenize.NL, tokenize.ENDMARKER)


class CodeLine(NamedTuple):
    """One statement, or the line that opens a block. `depth` is how many steps it is indented."""

    depth: int
    text: str


def lines_of(source: str) -> list[CodeLine]:
    r"""The lines of some code. A statement that was spread over several becomes one.

    >>> lines_of("if ready:  # At last.\n  go(1,\n     2)")
    [CodeLine(depth=0, text='if ready:'), CodeLine(depth=1, text='go(1, 2)')]
    """
    rows = source.split("\n")
    lines = []
    depth = 0
    tokens: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.INDENT:
            depth += 1
        elif token.type == tokenize.DEDENT:
            depth -= 1
        elif token.type == tokenize.NEWLINE:
            is_docstring = all(each.type == tokenize.STRING for each in tokens)
            if not is_docstring:
                lines.append(CodeLine(depth, _as_typed(tokens, rows)))
            tokens = []
        elif token.type not in _NOT_CODE:
            tokens.append(token)
    return lines


def source_of(lines: Iterable[CodeLine]) -> str:
    """The code that these lines make."""
    return "".join(f"{INDENT * line.depth}{line.text}\n" for line in lines)


def _as_typed(tokens: list[tokenize.TokenInfo], rows: list[str]) -> str:
    """The text from the first of the tokens to the last, on one row."""
    ends = {}
    for token in tokens:
        row, column = token.end
        ends[row] = column  # Only a comment can follow the last token of a row.
    return " ".join(rows[row - 1][:end].strip() for row, end in ends.items())
