"""Solves a puzzle as a student would, from what its page is given."""

import re

from labkit.exercises.puzzle.lines import lines_of, source_of


def right_lines(answer, name):
    """The body of the function or method of this name, at the left margin."""
    lines = lines_of(answer)
    start = next(at for at, line in enumerate(lines) if line.text.startswith(f"def {name}("))
    margin = lines[start].depth + 1
    body = []
    for line in lines[start + 1 :]:
        if line.depth < margin:
            break
        body.append(line._replace(depth=line.depth - margin))
    return source_of(body)


def arranged(dealt, code):
    """The place, the indent and the typing of each dealt line that would make this code."""
    unused = sorted(range(len(dealt)), key=lambda number: -len("".join(dealt[number])))
    patterns = ["(.+?)".join(map(re.escape, pieces)) for pieces in dealt]
    arrangement = []
    for row in code.splitlines():
        fits = {n: re.fullmatch(patterns[n], row.strip()) for n in unused}
        number = next(n for n in unused if fits[n])
        unused.remove(number)
        indent = (len(row) - len(row.lstrip())) // 4
        arrangement.append({"dealt": number, "indent": indent, "typed": [*fits[number].groups()]})
    return arrangement
