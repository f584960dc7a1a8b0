"""A results folder in use. The marks are read off the notebooks, so no code is run."""

import csv
import io
import json
import re

from labkit.grading.marking.answers import answers_to_mark
from labkit.grading.marks import Graded, Mark
from tests.grading.handing_in import RECURSION, grade_into, lay_out, rows, zipped
from tests.grading.to_mark import give


def work(points=0, words="", lesson=RECURSION, draft=0):
    """A notebook that earns 3 points for each of its first exercises, up to `points`."""
    source = f"summary({lesson!r})\n# {json.dumps([points, words, draft])}"
    return json.dumps({"cells": [{"cell_type": "code", "source": source}]}).encode()


def grade_by_comment(course, works, workers, seconds):
    for each in works:
        source = json.loads(each.files[each.notebook].read_bytes())["cells"][0]["source"]
        points, words, _ = json.loads(source.partition("# ")[2])
        marks = []
        for exercise in course.exercises_of(each.lesson):
            about = each.lesson, exercise.name
            if exercise.written and words:
                marks.append(Mark(*about, "to be marked", None, exercise.points, written=words))
            elif points >= 3 and exercise.points and not exercise.written:
                marks.append(Mark(*about, "passed", exercise.points, exercise.points))
                points -= 3
            elif exercise.points:
                marks.append(Mark(*about, "not started", 0, exercise.points))
        yield Graded(marks)


class OpenSheet:
    """A sheet as it was when a spreadsheet opened it."""

    def __init__(self, path):
        self.path = path
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file)
            self.titles, self.rows = reader.fieldnames, list(reader)

    def row(self, student):
        return next(row for row in self.rows if row["student"].lstrip("'") == student)

    def type(self, student, **cells):
        self.row(student).update(cells)
        self.titles += [title for title in cells if title not in self.titles]
        return self

    def add(self, student, exercise, points="", **cells):
        self.rows.append({"student": student, "exercise": exercise, "points": points, **cells})
        return self

    def delete(self, student):
        self.rows.remove(self.row(student))
        return self

    def save(self, encoding="utf-8-sig", delimiter=","):
        """It is sorted another way, and 007 has become 7."""
        text = io.StringIO()
        writer = csv.DictWriter(text, self.titles, delimiter=delimiter)
        writer.writeheader()
        for row in reversed(self.rows):
            writer.writerow(row | {"student": re.sub(r"^0+(?=\d+$)", "", row["student"])})
        self.path.write_bytes(text.getvalue().encode(encoding, errors="replace"))


class Term:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def grade(self, files=None, name="download.zip", **options):
        """Grade a zip of these files, or with none only renew the results. Gives what is said."""
        paths = [lay_out(self.folder, {name: zipped(files)}) / name] if files else []
        if files and all(re.search(r"_\d+_\d+_", each) for each in files):
            options["layout"] = "canvas"  # Or labkit asks, if all have several attempts.
        return grade_into(self.out, *paths, **options)

    def column(self, title, sheet="grades.csv"):
        return {row["student"]: row[title] for row in rows(self.out / sheet)}

    def totals(self):
        self.grade()
        return self.column("total")

    def open(self, name="written.csv"):
        return OpenSheet(self.out / name)

    def panel(self, student, item="definitions"):
        return answers_to_mark(self.out)[item, student]

    def mark(self, student, points, comment=""):
        give(self.out, self.panel(student), points, comment)

    def page(self, name):
        return (self.out / "feedback" / f"{name}.html").read_text("utf-8")
