"""How often a single slip in a game is told its line, and how long the check then takes.

Run with: python benchmarks/game_slips.py [--show] [GAME ...]
The slips in game_slips.txt are model-written. Each is one replacement in the solution's source.
Its true line is the one that changes. For a step that is left out, it is any line of that method.
"""

import ast
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time

from solutions import reference_answers, run_cell

SLIPS = Path(__file__).with_suffix(".txt")


def slips_of(game: str) -> list[list[str]]:
    """Each slip's method, right text and wrong text."""
    slips = []
    for line in SLIPS.read_text(encoding="utf-8").splitlines():
        if line.startswith(f"{game}."):
            slip = line.removeprefix(f"{game}.").replace("\\n", "\n")
            slips.append(re.split(r" \|(?: |$)", slip))
    return slips


def with_slip(source: str, method: str, right: str, wrong: str) -> tuple[str, range]:
    """The source with this slip in it, and the true lines."""
    start = source.index(right, source.index(f"def {method}("))
    source = source[:start] + wrong + source[start + len(right) :]
    if wrong:
        line = source.count("\n", 0, start) + 1
        return source, range(line, line + 1)
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    [function] = [each for each in functions if each.name == method]
    return source, range(function.lineno, (function.end_lineno or 0) + 1)


def main(games: list[str], show: bool) -> None:
    """Print the shares and the times."""
    for exercise, solution, variables in reference_answers():
        if exercise.name not in games:
            eval(f"check({exercise.name})", variables)  # As the lesson has the student do.
            continue
        counts: Counter[str] = Counter()
        times = []
        for slip in slips_of(exercise.name):
            source, true_lines = with_slip(solution, *slip)
            run_cell(source, variables)
            started = process_time()
            result = eval(f"check({exercise.name})", variables)
            times.append(process_time() - started)
            if result.status != "failed":
                told = result.status
            elif result.suspect_line is None:
                told = "no line"
            else:
                told = "the true line" if result.suspect_line in true_lines else "another line"
            counts[told] += 1
            if show:
                print(f"=== {told}, {times[-1]:.2f} s: {slip}\n{result.feedback}\n")
        print(f"{exercise.name}: {counts.total()} slips (target: 70% with the true line)")
        for told, count in counts.most_common():
            print(f"  {told}: {count} ({count / counts.total():.0%})")
        print(f"  median {median(times):.2f} s, slowest {max(times):.2f} s (target: 2)")


if __name__ == "__main__":
    named = [arg for arg in sys.argv[1:] if arg != "--show"]
    main(named or ["MyAceyDeucy", "MyBlackJack"], "--show" in sys.argv)
