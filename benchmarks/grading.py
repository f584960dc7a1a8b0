"""Grades a class with nbgrader and with labkit, and then a small and a large class with labkit.

    python benchmarks/grading.py                                     # the whole benchmark
    python benchmarks/grading.py --notebook 05 --students 4 --classes 20       # a short run
    python benchmarks/grading.py --students 0 --classes 300 3000     # only time and memory

In a realistic class, every second notebook has one wrong answer. They are the model-written ones in
benchmarks/answers/, and take the lesson's exercises in turn. No two notebooks have the same bytes.

Times are for whole commands, start-up included. Memory is the peak of the proportional set size
(resident size where there is none) of the command and all its processes together.
"""

import argparse
import compileall
import csv
import math
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from labkit.exercises.current import current_course  # noqa: E402
from labkit.grading.marking.answers import answers_to_mark, save_mark  # noqa: E402
from labkit.grading.running.pool import cores  # noqa: E402
from labkit.handout.contents import lessons_named  # noqa: E402
from tests.grading.handing_in import Notebook, lay_out  # noqa: E402
from tests.handout.nbgrader_course import make_course, nbgrader, points_given  # noqa: E402

TARGETS = {"realistic": 8, "solved": 10}
LESSONS = ["01", "02", "03", "04", "05", "06"]  # Those that benchmarks/answers/ has answers to.


def wrong_answers(lesson: str) -> dict[str, list[str]]:
    """The wrong answers to each of the lesson's exercises that has any."""
    answers = defaultdict(list)
    for file in sorted(ROOT.glob("benchmarks/answers/*/course.txt")):
        _, *parts = re.split(r"^# %% (\w+): .*\n", file.read_text(encoding="utf-8"), flags=re.M)
        for name, source in zip(parts[::2], parts[1::2], strict=True):
            if name in current_course().lesson(lesson).exercises:
                answers[name].append(source.replace("  # !", "").strip())
    return answers


def notebooks_of(lesson: str, kind: str) -> Iterator[Notebook]:
    """One student's notebook after another, the same in every run."""
    chooser = random.Random(52)
    wrong = wrong_answers(lesson)
    names = list(wrong)
    chooser.shuffle(names)
    for number in count():
        notebook = Notebook.solved(lesson)
        notebook.cells[0]["source"] += f"\n\nStudent number {number}"
        if kind == "realistic" and number % 2 == 1:
            name = names[number // 2 % len(names)]
            notebook.cell(name)["source"] = chooser.choice(wrong[name])
        yield notebook


def labkit_command(download: Path, out: Path, *options: str) -> list[str]:
    return [sys.executable, "-m", "labkit", "grade", str(download), "--out", str(out), *options]


def totals_in(results: Path) -> dict[str, float]:
    with (results / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: float(row["total"]) for row in csv.DictReader(file)}


def compare(lesson: str, kind: str, students: int) -> tuple[float, float]:
    """The seconds that nbgrader and labkit take, one worker each. Their marks must agree."""
    files = {}
    for number, notebook in enumerate(islice(notebooks_of(lesson, kind), students)):
        files[f"s{number}/lab/{lesson}.ipynb"] = bytes(notebook)
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder)
        make_course(course, f"{lesson}.ipynb")
        submitted = lay_out(course / "submitted", files)

        started = time.perf_counter()
        nbgrader(course, "autograde", "lab")
        between = time.perf_counter()
        command = labkit_command(submitted, course / "out", "--jobs", "1")
        subprocess.run(command, check=True, capture_output=True)
        ended = time.perf_counter()

        totals = totals_in(course / "out")
        assert len(totals) == students
        for student, total in totals.items():
            theirs = sum(points_given(course, student).values())
            assert total == theirs, f"{lesson}: {student} has {total}, but {theirs} from nbgrader"
    return between - started, ended - between


def grade_class(lessons: list[str], students: int) -> tuple[float, int, float]:
    """For a realistic class on every core: the seconds, the peak bytes, and one save's time."""
    supplies = [notebooks_of(lesson, "realistic") for lesson in lessons]
    with tempfile.TemporaryDirectory() as folder:
        download = Path(folder) / "class.zip"
        with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(1, students + 1):
                notebook = next(supplies[number % len(supplies)])
                name = f"s{number}_{number}_{10_000 + number}_{notebook.lesson}.ipynb"
                archive.writestr(name, bytes(notebook))
        command = labkit_command(download, Path(folder) / "out")
        peak, started = 0, time.perf_counter()
        grader = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while grader.poll() is None:
            with suppress(psutil.Error):  # A worker ended meanwhile.
                family = [each.memory_full_info() for each in [grader, *grader.children()]]
                peak = max(peak, sum(getattr(memory, "pss", memory.rss) for memory in family))
            time.sleep(0.1)
        seconds = time.perf_counter() - started
        assert len(totals_in(Path(folder) / "out")) == students
        return seconds, peak, time_of_a_save(Path(folder) / "out", lessons)


def time_of_a_save(results: Path, lessons: list[str]) -> float:
    """The median seconds that the marking panel takes to save a mark, if there is any to give."""
    if not any(each.written and each.notebook in lessons for each in current_course().exercises):
        return math.nan
    times = []
    answers = [each for each in answers_to_mark(results).values() if each.item.points]
    for answer in answers[:25]:
        started = time.perf_counter()
        save_mark(results, answer, {"points": 1, "comment": "Fair."}, "benchmark")
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--notebook", action="append", help="such as 05 (default: all six)")
    parser.add_argument("--students", type=int, default=10, help="beside nbgrader; 0 skips it")
    parser.add_argument("--classes", type=int, nargs="*", default=[30, 300], help="class sizes")
    options = parser.parse_args()
    lessons = lessons_named(current_course(), options.notebook or LESSONS)
    compileall.compile_dir(ROOT / "labkit", quiet=1)

    for kind, target in TARGETS.items() if options.students else ():
        print(f"\n{options.students} {kind} notebooks a lesson, one worker (target {target}x)")
        totals = [0.0, 0.0]
        for lesson in lessons:
            times = compare(lesson, kind, options.students)
            totals = [total + seconds for total, seconds in zip(totals, times, strict=True)]
            show(lesson, *times)
        show("all", *totals)

    print(f"\nA realistic class with one notebook from each student, on {cores()} cores")
    for students in options.classes:
        seconds, peak, save = grade_class(lessons, students)
        each = f"{seconds / students:.3f} s each"
        print(f"  {students:4} students {seconds:7.1f} s  {each}  peak {peak / 1e6:.0f} MB")
        print(f"       saving one mark takes {1000 * save:.1f} ms")


def show(name: str, theirs: float, ours: float) -> None:
    print(f"  {name:20} nbgrader {theirs:6.1f} s  labkit {ours:5.1f} s  {theirs / ours:5.1f}x")


if __name__ == "__main__":
    main()
