"""A real nbgrader course whose one assignment is made of our solution notebooks."""

import os
import shutil
import subprocess
import sys
import sysconfig

from nbgrader.api import Gradebook

from labkit.exercises.notebook_places import notebooks_folder
from labkit.handout.launch import jupyter_environment


def nbgrader(course, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments, "--CourseDirectory.course_id=cards"]
    environment = jupyter_environment()
    # nbgrader runs `alembic`, which is on the PATH only in an activated environment.
    environment["PATH"] = sysconfig.get_path("scripts") + os.pathsep + environment["PATH"]
    done = subprocess.run(command, cwd=course, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def make_course(course, pattern="*.ipynb"):
    source = course / "source" / "lab"
    source.mkdir(parents=True)
    for solution in (notebooks_folder() / "solutions").glob(pattern):
        shutil.copy(solution, source)
    nbgrader(course, "generate_assignment", "lab")


def points_given(course, student):
    """The points for each check cell."""
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "cards") as book:
        notebooks = book.find_submission("lab", student).notebooks
        return {grade.name: grade.score for notebook in notebooks for grade in notebook.grades}
