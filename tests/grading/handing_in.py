"""Builds submissions out of the course's real notebooks, and reads the results."""

import csv
import io
import json
import re
import zipfile
from hashlib import sha256

from labkit.course import load_course
from labkit.exercises.current import current_course
from labkit.exercises.notebook_places import notebooks_folder
from labkit.grading.command import Options, grade
from labkit.grading.marks import Work

ACEY_DEUCY, RECURSION, BLACKJACK = "04_acey_deucy", "05_recursion", "06_blackjack"

FACTORIAL = "def factorial(n):\n    return 1 if n == 0 else n * factorial(n - 1)"
POWER = "def power(x, n):\n    return 1 if n == 0 else x * power(x, n - 1)"
WRONG_FACTORIAL = "def factorial(n):\n    return 0 if n == 0 else n * factorial(n - 1)"

OWN_ANSWER = b'{"cells": [{"cell_type": "code", "source": "def twice(n): return n + n"}]}'
OWN_EXERCISE = b"""
from labkit.exercises import Exercise, register

register(Exercise(name="twice", notebook="extra", points=1.5, solution=lambda n: 2 * n,
                  cases=lambda: [(1,), (3,)]))
"""


class Notebook:
    """A lesson as it was handed out, with these answers typed into their cells."""

    def __init__(self, lesson=RECURSION, **answers):
        self.lesson = lesson
        self.json = json.loads((notebooks_folder() / f"{lesson}.ipynb").read_bytes())
        self.cells = self.json["cells"]
        self.path = "lab.ipynb"
        self.files = {}
        for name, source in answers.items():
            self.cell(name)["source"] = source

    @classmethod
    def solved(cls, lesson):
        notebook = cls(lesson)
        solution = cls(f"solutions/{lesson}")
        for own, ours in zip(notebook.cells, solution.cells, strict=True):
            own["source"] = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", "".join(ours["source"]))
        return notebook

    @classmethod
    def of_cells(cls, *sources, lesson=RECURSION):
        notebook = cls()
        notebook.lesson = lesson
        notebook.cells.clear()
        notebook.json["metadata"].clear()
        return notebook.add(*sources)

    def cell(self, name):
        return next(cell for cell in self.cells if cell.get("id") == name)

    def add(self, *sources, before=None):
        place = len(self.cells) if before is None else self.cells.index(self.cell(before))
        self.cells[place:place] = [{"cell_type": "code", "source": each} for each in sources]
        return self

    def beside(self, files):
        self.files |= files
        return self

    def __bytes__(self):
        return json.dumps(self.json, indent=1, ensure_ascii=False).encode()

    def work(self, store):
        files = {}
        for path, content in ({self.path: bytes(self)} | self.files).items():
            files[path] = store / sha256(content).hexdigest()
            files[path].write_bytes(content)
        return Work(self.lesson, self.path, files)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), bytes(content), zipfile.ZIP_DEFLATED)
    return data.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(
            content.encode() if isinstance(content, str) else bytes(content)
        )
    return folder


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade_into(out, *paths, course=None, exercises=(), **options):
    """Run the grader, by the course in these files, or else by the one that the test has made."""
    course = load_course(course, exercises) if course or exercises else current_course()
    return grade(course, list(paths), out, Options(**options))


def grade_class(tmp_path, files, **options):
    """Grade a zip of these files into tmp_path/out, and give grades.csv by student."""
    download = lay_out(tmp_path, {"download.zip": zipped(files)}) / "download.zip"
    grade_into(tmp_path / "out", download, **options)
    return {row["student"]: row for row in rows(tmp_path / "out" / "grades.csv")}


def grade_one(tmp_path, notebook, **options):
    """Grade one notebook into tmp_path/out, and give scores.csv by exercise."""
    grade_class(tmp_path, {"ada/lab.ipynb": notebook}, **options)
    return {row["exercise"]: row for row in rows(tmp_path / "out" / "scores.csv")}
