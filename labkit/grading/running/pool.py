"""Marks many notebooks at once, each in a process of its own that is watched from outside."""

import multiprocessing
import os
import signal
import sys
import tempfile
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.reduction import ForkingPickler
from time import monotonic
from typing import Any

import psutil

from labkit.course import load_course
from labkit.exercises.lessons import Course
from labkit.grading.marks import Mark
from labkit.grading.running.scoring import failure
from labkit.grading.running.statements import Place
from labkit.grading.running.worker import Done, Task, work

# A fork starts with everything imported. Windows has none, and on macOS it is not safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
MEMORY_LIMIT = 600_000_000  # With the grader's own, it fits the 768 MB that Gradescope gives.
SECONDS_TO_START = 60
SECONDS_BETWEEN_LOOKS = 0.05
MOST_SKIPPED = 10
SLOWEST_PACE = 10  # A loop that mostly sleeps would take hours to use up its processor time.

# A course holds functions, so a worker that is not a fork reads it again from its files.
ForkingPickler.register(Course, lambda course: (load_course, (course.path, course.exercise_files)))


class Job:
    """The marking of one notebook. If her code ends the process, a new one carries on."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.notes: dict[Place | str, str] = {}  # by what they are about
        self.problem = ""  # why there are no marks at all
        self.finished = False
        self._exercises = task.course.lessons[task.lesson].exercises
        self._start()

    @property
    def marks(self) -> list[Mark]:
        """The marks, in the lesson's order."""
        return [self.task.marks[name] for name in self._exercises]

    def _start(self) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self._folder = tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True)
        self.pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(
            target=work, args=(self.task, self._folder.name, theirs), daemon=True
        )
        self._process.start()
        theirs.close()
        self._allow(SECONDS_TO_START)
        self._doing: Place | str | Done | None = None

    def look(self) -> None:
        """Take in what the worker has sent, and end it if it is done or has gone wrong."""
        trouble = self._listen() or self._overrun()
        if isinstance(self._doing, Done):
            self.finished = not self._doing.needs_run_all
            self.task.is_run_all = True
            self.task.stopped.clear()
        elif trouble:
            self._blame(trouble)
        else:
            return
        self.stop()
        if not self.finished:
            self._start()

    def _listen(self) -> str:
        alive, was_doing = self._process.is_alive(), self._doing
        try:
            while self.pipe.poll():
                match self.pipe.recv():
                    case Mark() as mark:
                        self.task.marks[mark.exercise] = mark
                        self.notes.pop(mark.exercise, None)  # Run All has done better.
                    case doing:
                        self._doing = doing
        except (EOFError, OSError):
            alive = False
        if self._doing is not was_doing:
            self._allow(self.task.seconds)
        return "" if alive else "crashed Python"

    def _allow(self, seconds: float) -> None:
        self._allowed = seconds
        self._began = self._last_active = monotonic()
        self._worked = self._worked_before = self._usage()[0]

    def _usage(self) -> tuple[float, int]:
        """The worker's seconds of processor time, and its bytes of memory."""
        try:
            process = psutil.Process(self._process.pid)
            return sum(process.cpu_times()[:2]), process.memory_info().rss
        except psutil.Error:
            return 0, 0

    def _overrun(self) -> str:
        # The clock is only a last resort, so that a busy machine gives the same marks.
        worked, memory = self._usage()
        if worked > self._worked:
            self._worked, self._last_active = worked, monotonic()
        idle, elapsed = monotonic() - self._last_active, monotonic() - self._began
        if max(worked - self._worked_before, idle, elapsed / SLOWEST_PACE) > self._allowed:
            return f"was still running after {self._allowed:g} seconds"
        if memory > MEMORY_LIMIT:
            return f"used more than {MEMORY_LIMIT / 1e6:,.0f} MB of memory"
        return ""

    def _blame(self, trouble: str) -> None:
        task, doing = self.task, self._doing
        if isinstance(doing, Place) and len(task.skipped) < MOST_SKIPPED:
            task.skipped.add(doing)
            self.notes[doing] = f"In {task.lesson}, {doing} {trouble}, and was left out."
        elif isinstance(doing, str) and doing not in task.stopped:
            task.stopped.add(doing)
            if doing not in task.marks:
                stopped = f"Your code {trouble}."
                task.marks[doing] = failure(self._exercises[doing], stopped, "had to be stopped")
                self.notes[doing] = f"In {task.lesson}, {doing} {trouble}."
        else:
            self.finished = True
            if task.is_run_all:
                self.notes[""] = f"Run All in {task.lesson} {trouble}, and was given up."
            elif doing is None:
                self.problem = f"could not be read: reading it {trouble}"
            else:
                self.problem = f"could not be graded: its code {trouble}, time after time"

    def stop(self) -> None:
        """End the worker and all that it started, and remove its folder."""
        if self.pipe.closed:
            return
        family = []
        with suppress(psutil.Error):
            family = psutil.Process(self._process.pid).children(recursive=True)
        self._process.kill()
        if sys.platform != "win32":
            with suppress(OSError):  # this also reaches the children of a worker that crashed
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        self._process.join()
        self.pipe.close()
        self._folder.cleanup()


def run_jobs(tasks: Iterable[Task], workers: int) -> Generator[Job, None, None]:
    """The finished job for each task, in the order of the tasks."""
    waiting = iter(tasks)
    started: deque[Job] = deque()
    running: list[Job] = []
    try:
        while True:
            while len(running) < workers and (task := next(waiting, None)):
                running.append(Job(task))
                started.append(running[-1])
            while started and started[0].finished:
                yield started.popleft()
            if not running:
                return
            wait([job.pipe for job in running], timeout=SECONDS_BETWEEN_LOOKS)
            for job in running:
                job.look()
            running = [job for job in running if not job.finished]
    finally:
        for job in running:
            job.stop()


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait on no more pipes at once
