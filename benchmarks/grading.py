"""Grades the same submissions with nbgrader and with labkit, and then a small and a large class.

    python benchmarks/grading.py                                     # the whole benchmark
    python benchmarks/grading.py --notebook 05 --students 3 --classes 5 20     # a short run

Times are for whole commands, start-up included. Memory is the peak of the proportional set size
(resident size where there is none) of the command and all its processes together.
"""

import argparse
import compileall
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from labkit.exercises.current import current_course  # noqa: E402
from labkit.grading.running.pool import cores  # noqa: E402
from labkit.handout.contents import lessons_named  # noqa: E402
from tests.grading.handing_in import Notebook, lay_out, rows, zipped  # noqa: E402
from tests.handout.nbgrader_course import make_course, nbgrader, points_given  # noqa: E402

TARGETS = {"untouched": 10, "solved": 10}


def labkit_command(download: Path, out: Path, *options: str) -> list[str]:
    return [sys.executable, "-m", "labkit", "grade", str(download), "--out", str(out), *options]


def compare(lesson: str, kind: str, students: int) -> tuple[float, float]:
    """The seconds that nbgrader and labkit take, one worker each. Their marks must agree."""
    notebook = Notebook.solved(lesson) if kind == "solved" else Notebook(lesson)
    files = {f"s{number}/lab/{lesson}.ipynb": notebook for number in range(students)}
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

        grades = rows(course / "out" / "grades.csv")
        assert len(grades) == students
        for row in grades:
            theirs = sum(points_given(course, row["student"]).values())
            assert float(row["total"]) == theirs and (theirs > 0) == (kind == "solved"), row
    return between - started, ended - between


def grade_class(lessons: list[str], students: int) -> tuple[float, int]:
    """The seconds and peak bytes for a Canvas download of solved notebooks, on every core."""
    solved = [bytes(Notebook.solved(lesson)) for lesson in lessons]
    files = {f"s{n}_{n}_{n}_lab.ipynb": solved[n % len(solved)] for n in range(1, students + 1)}
    with tempfile.TemporaryDirectory() as folder:
        download = lay_out(Path(folder), {"class.zip": zipped(files)}) / "class.zip"
        command = labkit_command(download, Path(folder) / "out")
        peak, started = 0, time.perf_counter()
        grader = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while grader.poll() is None:
            with suppress(psutil.Error):  # a worker ended meanwhile
                family = [each.memory_full_info() for each in [grader, *grader.children()]]
                peak = max(peak, sum(getattr(memory, "pss", memory.rss) for memory in family))
            time.sleep(0.1)
        seconds = time.perf_counter() - started
        grades = rows(Path(folder) / "out" / "grades.csv")
        assert len(grades) == students and all(float(row["total"]) > 0 for row in grades)
    return seconds, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--notebook", action="append", help="such as 05 (default: all six)")
    parser.add_argument("--students", type=int, default=10, help="beside nbgrader; 0 skips it")
    parser.add_argument("--classes", type=int, nargs="*", default=[30, 300], help="class sizes")
    options = parser.parse_args()
    lessons = lessons_named(current_course(), options.notebook or current_course().graded)
    compileall.compile_dir(ROOT / "labkit", quiet=1)

    for kind, target in TARGETS.items() if options.students else ():
        print(f"\n{options.students} {kind} copies of each notebook, one worker (target {target}x)")
        totals = [0.0, 0.0]
        for lesson in lessons:
            times = compare(lesson, kind, options.students)
            totals = [total + seconds for total, seconds in zip(totals, times, strict=True)]
            show(lesson, *times)
        show("all", *totals)

    print(f"\nA solved notebook from each student, on {cores()} cores")
    for students in options.classes:
        seconds, peak = grade_class(lessons, students)
        each = f"{seconds / students:.3f} s each"
        print(f"  {students:4} students {seconds:7.1f} s  {each}  peak {peak / 1e6:.0f} MB")


def show(name: str, theirs: float, ours: float) -> None:
    print(f"  {name:20} nbgrader {theirs:6.1f} s  labkit {ours:5.1f} s  {theirs / ours:5.1f}x")


if __name__ == "__main__":
    main()
