"""Makes a puzzle of a function, or one of each method of a class."""

from typing import NamedTuple
from zlib import crc32

from labkit.exercises.puzzle.fading import faded
from labkit.exercises.puzzle.lines import CodeLine, lines_of


class Puzzle(NamedTuple):
    """The body of one function, shuffled. Each of the `dealt` is the pieces around its blanks."""

    name: str
    head: list[CodeLine]  # These stay at the top, and end with the function's def.
    dealt: list[list[str]]
    rest: list[CodeLine]  # The rest of its class, which runs but is not shown.


def puzzles_from(source: str) -> list[Puzzle]:
    """The puzzles in a def or a class. Each has a blank, so none is solved as it is dealt."""
    head, body = _head_and_body(lines_of(source))
    if head[-1].text.startswith("def "):
        puzzles = [_puzzle(head, body, [])]
    else:
        puzzles = _method_puzzles(head, body)
    return [puzzle for puzzle in puzzles if _has_blank(puzzle)]


def _method_puzzles(class_head: list[CodeLine], class_body: list[CodeLine]) -> list[Puzzle]:
    puzzles = []
    start = 0
    while start < len(class_body):
        head, body = _head_and_body(class_body[start:])
        end = start + len(head) + len(body)
        if head[-1].text.startswith("def "):
            rest = class_body[:start] + class_body[end:]
            puzzles.append(_puzzle(class_head + head, body, rest))
        start = end
    return puzzles


def _head_and_body(lines: list[CodeLine]) -> tuple[list[CodeLine], list[CodeLine]]:
    """The first line with any decorators, and the lines that are indented under it."""
    start = 1
    while lines[start - 1].text.startswith("@"):
        start += 1
    end = start
    while end < len(lines) and lines[end].depth > lines[0].depth:
        end += 1
    return lines[:start], lines[start:end]


def _puzzle(head: list[CodeLine], body: list[CodeLine], rest: list[CodeLine]) -> Puzzle:
    name = head[-1].text.removeprefix("def ").partition("(")[0]
    in_order = faded([line.text for line in body])
    # A checksum mixes the lines the same way each time, and tells nothing of where they were.
    dealt = sorted(in_order, key=lambda pieces: crc32(ascii(pieces).encode()))
    if dealt == in_order:
        dealt.reverse()
    return Puzzle(name, head, dealt, rest)


def _has_blank(puzzle: Puzzle) -> bool:
    return any(len(pieces) > 1 for pieces in puzzle.dealt)
