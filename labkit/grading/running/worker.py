"""What happens inside the process that runs one notebook."""

import asyncio
import threading
from functools import lru_cache
from pathlib import Path
from socket import socket
from typing import NamedTuple

from labkit.exercises.expecting import examples_of, has_fixed_results
from labkit.exercises.lessons import Course
from labkit.exercises.notebook_places import find_notebook
from labkit.grading.marks import Graded
from labkit.grading.running.cells import read_cells, warm_up
from labkit.grading.running.confining.access import Access, access_for
from labkit.grading.running.confining.process import confine, isolate
from labkit.grading.running.courses import given_files, with_cases_listed
from labkit.grading.running.folder import lay_out
from labkit.grading.running.marker import Marker
from labkit.grading.running.messages import Outbox, Reply
from labkit.grading.running.task import Task
from labkit.handout.notebook_file import Unreadable


class Supplies(NamedTuple):
    """What every worker for one lesson needs of the course."""

    given_cells: list[str]
    given_files: dict[str, Path]
    access: Access


def prepare(task: Task) -> Supplies:
    """Do in the grader, and only once, what is the same for each worker."""
    return _supplies(task.course, task.work.lesson)


@lru_cache(maxsize=32)
def _supplies(course: Course, lesson: str) -> Supplies:
    notebook = find_notebook(course, f"{lesson}.ipynb")
    cells = read_cells(notebook).code if notebook.is_file() else []
    for exercise in filter(has_fixed_results, course.exercises_of(lesson)):
        examples_of(exercise)
    warm_up(cells)
    files = given_files(course)
    return Supplies(cells, files, access_for(course, files))


def work(task: Task, supplies: Supplies, home: Path, grader: socket) -> None:
    """Run the notebook in `home`, and send the grader each step, and at last the marks."""
    outbox = Outbox(grader, task)
    try:
        cells = read_cells(task.work.files[task.work.notebook])
        folder = lay_out(task.work, supplies.given_files, home)
        steps = len(cells.code) + len(task.course.exercises_of(task.work.lesson))
        isolate(home, folder, task.seconds * steps, grader)
        task.course = with_cases_listed(task.course, task.work.lesson)
        loop = asyncio.new_event_loop()  # On Windows, making one takes a connection.
        confine(home, supplies.access)
    except Exception as error:
        problem = str(error) if isinstance(error, Unreadable) else f"could not be run: {error!r}"
        outbox.finish(Reply(Graded(problem=problem), {}))
        return
    marker = Marker(task, cells, supplies.given_cells, outbox)
    outbox.finish(loop.run_until_complete(marker.run()))
    # Staying alive lets the grader find any process that the student started, and end them all.
    threading.Event().wait()
