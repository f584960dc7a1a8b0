"""Starts a worker's process, and watches from outside how long it takes and how large it grows."""

import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from multiprocessing.reduction import ForkingPickler
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

import psutil

from labkit.course import load_course
from labkit.exercises.lessons import Course
from labkit.grading.running.messages import Inbox, NextStep, Reply
from labkit.grading.running.task import Task
from labkit.grading.running.worker import prepare, work

# A fork starts with everything imported. Windows has none, and on macOS it is not safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
MEMORY_LIMIT = 600_000_000  # With the grader's own, it fits the 768 MB that Gradescope gives.
SECONDS_TO_START = 60
SLOWEST_PACE = 10  # A loop that mostly sleeps would take hours to use up its processor time.

# A course holds functions, so a worker that is not a fork reads it again from its files.
ForkingPickler.register(Course, lambda course: (load_course, (course.path, course.exercise_files)))


class Halt(NamedTuple):
    """Why a worker did not finish. There is no `step` before the notebook has begun to run."""

    step: str
    trouble: str
    was_hasty: bool = False  # The step ran out of time, but had not been given all of it.


class WatchedWorker:
    """A process that runs a task in a folder of its own."""

    def __init__(self, task: Task, statement_seconds: float) -> None:
        self._task = task
        self._statement_seconds = statement_seconds
        self._home = tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True)
        self.socket, workers_end = socket.socketpair()
        self._inbox = Inbox(self.socket, task)
        context: Any = multiprocessing.get_context(START_METHOD)
        arguments = (task, prepare(task), Path(self._home.name).resolve(), workers_end)
        self._process = context.Process(target=work, args=arguments, daemon=True)
        with workers_end:
            self._process.start()
        self._usage = psutil.Process(self._process.pid)
        self._worked = 0.0
        self._begin("", SECONDS_TO_START)

    def ending(self) -> Reply | Halt | None:
        """The worker's reply, or why it has to be stopped, or None if it may go on."""
        is_alive = self._process.is_alive()  # Asked first, so that its last words are not missed.
        message = self._inbox.latest()
        if isinstance(message, Reply):
            return message
        if isinstance(message, NextStep):
            seconds = self._statement_seconds if message.is_statement else self._task.seconds
            self._begin(message.name, seconds)
        if self._inbox.is_closed or not is_alive:
            return Halt(self._step, "crashed Python")
        if isinstance(message, NextStep):
            return None  # Most steps are over at once, and measuring them would cost more.
        return self._overrun()

    def stop(self) -> None:
        """End the worker and all that it started, and remove its folder."""
        if self.socket.fileno() == -1:
            return
        family = []
        with suppress(psutil.Error):
            family = self._usage.children(recursive=True)
        self._process.kill()
        if sys.platform != "win32":
            with suppress(OSError):  # This also reaches the children of a worker that crashed.
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        self._process.join()
        self.socket.close()
        self._home.cleanup()

    def _begin(self, step: str, seconds: float) -> None:
        self._step = step
        self._allowed = seconds
        self._began = self._last_active = monotonic()
        self._worked_before: float | None = None  # Until the step is first measured.

    def _processor_time(self) -> float:
        with suppress(psutil.Error):
            times = self._usage.cpu_times()
            return float(times.user + times.system)
        return 0

    def _overrun(self) -> Halt | None:
        # The clock is only a last resort, so that a busy machine gives the same marks.
        worked = self._processor_time()
        if self._worked_before is None:
            self._worked_before = worked
        if worked > self._worked:
            self._worked = worked
            self._last_active = monotonic()
        idle = monotonic() - self._last_active
        elapsed = monotonic() - self._began
        if max(worked - self._worked_before, idle, elapsed / SLOWEST_PACE) > self._allowed:
            trouble = f"was still running after {self._allowed:g} seconds"
            return Halt(self._step, trouble, was_hasty=self._allowed < self._task.seconds)
        with suppress(psutil.Error):
            if self._usage.memory_info().rss > MEMORY_LIMIT:
                return Halt(self._step, f"used more than {MEMORY_LIMIT / 1e6:,.0f} MB of memory")
        return None
