"""Three markers, each with a browser and a JupyterLab, mark 60 games in one results folder at once.

    python benchmarks/marking.py

Each marks by rubric, with one key for each criterion that is met and then Enter, as soon as the
game is shown. What each typed is then compared with the results.
"""

import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Barrier

from playwright.sync_api import expect

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser.harness import start_lab
from tests.browser.test_marking import Marking
from tests.grading.handing_in import rows
from tests.grading.to_mark import results_to_mark

MARKERS = "Ana", "Ben", "Cy"
POINTS = {"ac": 8, "b": 2, "x": 0, "abc": 10}  # By the keys that give them.


def mark_all(out: Path, start: Barrier, marker: str) -> list[tuple[str, str, float]]:
    """Mark until nobody is left. Gives each student, with the marker and the points."""
    chance = random.Random(marker)
    typed: list[tuple[str, str, float]] = []
    with start_lab() as lab:
        marking = Marking(lab, out, marker=marker)
        start.wait(timeout=300)
        while True:
            student = marking.part("name").text_content()
            if typed and student == typed[-1][0]:
                break
            expect(marking.part("work")).to_contain_text("class MyBlackJack")
            keys = chance.choice(list(POINTS))
            marking.keys.type(f"{keys}\n")
            typed.append((student, marker, POINTS[keys]))
        expect(marking.part("status")).to_contain_text("Graded 60 of 60")
    return typed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(MARKERS)) as pool:
        out = results_to_mark(Path(folder), {f"Student {n:02}": "" for n in range(60)})
        work = partial(mark_all, out, Barrier(len(MARKERS)))
        by_marker = list(pool.map(work, MARKERS))
        totals = {row["student"]: float(row["total"]) for row in rows(out / "grades.csv")}
        entries = [row for row in rows(out / "history.csv") if row["exercise"]]
    typed = [mark for marks in by_marker for mark in marks]
    counted = {(row["student"], row["who"], totals[row["student"]]) for row in entries}
    print(f"Marks typed: {[len(marks) for marks in by_marker]}. Entered: {len(entries)}.")
    print(f"Students marked: {len({student for student, _, _ in typed})}.")
    print(f"In the totals as typed, under the right name: {len(counted.intersection(typed))}.")


if __name__ == "__main__":
    main()
