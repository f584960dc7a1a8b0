"""Looks for planted groups of mistakes in a class of 100, and times the report of larger ones.

    python benchmarks/report.py              # --keep DIR leaves the results there, to look at

The planted answers are in tests/grading/planted.txt. Every second student also has one of the
model-written wrong answers in benchmarks/answers/, to an exercise with no large planted group.

The larger classes repeat that one's marks. Each student also has a game, which is put together from
the methods of ten model-written ones. The time is the processor's, for all three class pages.
"""

import argparse
import ast
import random
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from benchmarks.grading import wrong_answers  # noqa: E402
from labkit.grading.marks import Mark, Student  # noqa: E402
from labkit.grading.reports.summary import MISTAKES, ClassSummary  # noqa: E402
from labkit.grading.results import Results  # noqa: E402
from tests.grading.copies import GAMES  # noqa: E402
from tests.grading.handing_in import BLACKJACK, RECURSION, grade_class, lay_out  # noqa: E402
from tests.grading.planted import (  # noqa: E402
    OWN_EXERCISES,
    groups_on,
    notebooks_of,
    planted_class,
)


def find_planted(folder: Path) -> None:
    answers, planted = planted_class(100)
    chance = random.Random(52)
    wrong = wrong_answers(RECURSION)
    others = sorted(wrong.keys() - {group.exercise for group in planted[:5]})
    for cells in list(answers.values())[::2]:
        exercise = chance.choice(others)
        cells.setdefault(exercise, chance.choice(wrong[exercise]))
    lay_out(folder, {"own.py": OWN_EXERCISES})
    grade_class(folder, notebooks_of(answers), exercises=[folder / "own.py"])
    found = groups_on((folder / "out" / MISTAKES).read_text("utf-8"))
    for number, (exercise, students) in enumerate(found[:8], 1):
        same = [each for each in planted if (each.exercise, each.students) == (exercise, students)]
        verdict = f"exactly the planted group: {same[0].mistake}" if same else "not as planted"
        print(f"  {number}. {exercise}, {len(students)} students, {verdict}")


def time_pages(results: Results, students: int) -> float:
    chance = random.Random(52)
    methods = [ast.parse(game).body[-1].body for game in GAMES]
    texts = [ast.unparse(method) for game in methods for method in game]
    reports = []
    for number in range(students):
        report = results.reports[number % len(results.reports)]
        source = "\n".join(chance.sample(texts, 8))
        game = Mark(BLACKJACK, "MyBlackJack", "passed", 25, 25, source=source)
        checked = [*report.as_checked, game]
        reports.append(replace(report, student=Student(f"s{number}"), as_checked=checked))
    names = {report.student: report.student.name for report in reports}
    started = time.process_time()
    ClassSummary(results.course, results.lessons, reports).pages(names)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keep", metavar="DIR", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        folder = parser.parse_args().keep or Path(scratch)
        find_planted(folder)
        results = Results(folder / "out")
    for students in 300, 3000:
        print(f"  {students:4} students: {time_pages(results, students):.2f} s")


if __name__ == "__main__":
    main()
