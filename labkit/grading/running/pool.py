"""Grades many notebooks at once."""

import os
import sys
from collections import deque
from collections.abc import Generator, Iterable
from multiprocessing.connection import wait

from labkit.exercises.lessons import Course
from labkit.grading.marks import Graded, GradingError, Work
from labkit.grading.running.confining.process import IS_GRADING
from labkit.grading.running.job import Job
from labkit.grading.running.task import Task

SECONDS = 20.0  # For each statement and each check.
SECONDS_BETWEEN_LOOKS = 0.05


def grade_works(
    course: Course, works: Iterable[Work], workers: int, seconds: float
) -> Generator[Graded, None, None]:
    """What came of each work, in order, as soon as it is ready."""
    if IS_GRADING in os.environ:
        raise GradingError("A notebook that is being graded cannot start the grader again.")
    waiting = iter(works)
    started: deque[Job] = deque()
    running: list[Job] = []
    try:
        while True:
            while len(running) < workers and (work := next(waiting, None)):
                job = Job(Task(course, work, seconds))
                running.append(job)
                started.append(job)
            while started and started[0].is_finished:
                yield started.popleft().graded
            if not running:
                return
            wait([job.worker.socket for job in running], timeout=SECONDS_BETWEEN_LOOKS)
            for job in running:
                job.look()
            running = [job for job in running if not job.is_finished]
    finally:
        for job in running:
            job.worker.stop()


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait on no more at once.
