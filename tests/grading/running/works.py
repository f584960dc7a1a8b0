"""Builds work out of the course's real notebooks, and grades a table of it as one class."""

import json
import re
from hashlib import sha256

from labkit.course import load_course
from labkit.exercises.current import current_course
from labkit.grading.marks import Work
from labkit.grading.running.pool import SECONDS, grade_works
from labkit.handout.contents import notebooks_folder

RECURSION, BLACKJACK = "05_recursion", "06_blackjack"

FACTORIAL = "def factorial(n):\n    return 1 if n == 0 else n * factorial(n - 1)"
POWER = "def power(x, n):\n    return 1 if n == 0 else x * power(x, n - 1)"
WRONG_FACTORIAL = "def factorial(n):\n    return 0 if n == 0 else n * factorial(n - 1)"
USES_ONE = FACTORIAL.replace("return 1", "return ONE")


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


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def course_in(folder, settings, files=()):
    write_files(folder, {"course.toml": settings, **dict(files)})
    return load_course(folder / "course.toml")


def grade_table(store, notebooks, course=None, seconds=SECONDS, workers=2):
    """What came of each notebook, under its key."""
    works = [notebook.work(store) for notebook in notebooks.values()]
    results = grade_works(course or current_course(), works, workers, seconds)
    return dict(zip(notebooks, results, strict=True))


def grade_one(store, notebook, **options):
    return grade_table(store, {"": notebook}, **options)[""]


def mark_of(graded, name="factorial"):
    assert not graded.problem
    return next(mark for mark in graded.marks if mark.exercise == name)


def passed(graded):
    assert not graded.problem
    return {mark.exercise for mark in graded.marks if mark.status == "passed"}
