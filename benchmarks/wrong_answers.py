"""How often a wrong answer is told its mistake or its line, and how long that takes.

Run with: python benchmarks/wrong_answers.py [--show] [FILE ...]
The answers in benchmarks/answers/ are model-written, without sight of the checks. Their author
marked each faulty line with `# !`, which is taken off before the check sees it. With --show,
each answer is printed with its real fault, its feedback and its help, for a reader to label.
"""

import re
import runpy
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import perf_counter

from solutions import reference_answers, run_cell

from labkit.exercises.checking import judge
from labkit.exercises.current import current_course
from labkit.exercises.result import CheckResult

ANSWERS = Path(__file__).parent / "answers"
STEPS_PRINTED = 14  # From each end of a step-through.
IMPORTS = """
import random
import ipywidgets as widgets
from PIL import Image
from labkit import Card, Deck, parse_cards
from labkit.widgets import CardSurface
"""


def numbered(source: str) -> str:
    """The lines of an answer, each with its number."""
    return "\n".join(f"{n:3} {line}" for n, line in enumerate(source.strip().split("\n"), 1))


def help_in_words(result: CheckResult) -> str:
    """The sentences of the step-through, or the clicks of the replay."""
    lines = []
    for offer in result.offers:
        widget = offer.make()
        if hasattr(widget, "recording"):
            source = widget.recording["source"]
            for step in widget.recording["steps"]:
                numbers = [source[place][0] for place in step["places"]]
                lines.append(f"line {numbers[:1]}: {step['sentence']}")
        else:
            replay = widget.children[0]
            for step in replay.steps[: replay.marked + 1]:
                tables = " ".join(re.sub("<.*?>", " ", step["tables"]).split())
                lines.append(f"{step['title']}: {tables} {step['words']}")
    if len(lines) > 2 * STEPS_PRINTED:
        lines[STEPS_PRINTED:-STEPS_PRINTED] = [f"(and so on: {len(lines)} steps in all)"]
    return "\n".join(lines)


def measure(path: Path, show: bool) -> None:
    """Print the counts and the times for one file of wrong answers."""
    for exercises in path.parent.glob("*.py"):
        runpy.run_path(str(exercises))
    right = [(exercise, source) for exercise, source, _ in reference_answers()]
    counts: Counter[str] = Counter()
    times = []
    _, *parts = re.split(r"^# %% (\w+): (.*)\n", path.read_text(encoding="utf-8"), flags=re.M)
    for name, slip, source in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        exercise, variables = current_course().exercises_called(name)[-1], {"__name__": "__main__"}
        earlier = [cell for each, cell in right if each.notebook == exercise.notebook]
        for cell in (IMPORTS, *earlier, source.replace("  # !", "")):
            run_cell(cell, variables)
        started = perf_counter()
        result = judge(current_course(), exercise, variables[name])
        times.append(perf_counter() - started)
        marked = [n for n, line in enumerate(source.split("\n"), 1) if "# !" in line]
        if result.status != "failed":
            told = result.status
        elif result.suspect_line:
            told = "a marked line" if result.suspect_line in marked else "another line"
        else:
            told = "only a mistake" if result.mistake else "neither"
        counts[told] += 1
        if show:
            print(f"=== {path.stem} {len(times)}, {name}, {times[-1]:.1f} s: {slip}")
            print(numbered(source))
            print(f"--- Feedback\n{result.feedback}\n--- Help\n{help_in_words(result)}\n")
    print(f"{path.parent.name}/{path.name}: {counts.total()} answers, {dict(counts)}")
    print(f"  median {median(times):.2f} s (target: 0.5), slowest {max(times):.2f} s (target: 2)")


if __name__ == "__main__":
    files = [Path(arg) for arg in sys.argv[1:] if arg != "--show"]
    for file in files or sorted(ANSWERS.glob("*/*.txt")):
        measure(file, "--show" in sys.argv)
