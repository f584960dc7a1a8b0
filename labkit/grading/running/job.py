"""The grading of one notebook. If its code ends a worker, a new one runs it without that step."""

from dataclasses import replace

from labkit.grading.marks import Graded, Mark
from labkit.grading.running.messages import Reply
from labkit.grading.running.scoring import falls_short, worth
from labkit.grading.running.task import Task
from labkit.grading.running.watching import Halt, WatchedWorker

MOST_STOPS = 25
MOST_HASTY_STOPS = 10
# A statement first gets this share of its time, so that an endless loop seldom holds up the class.
HASTE = 0.1


class Job:
    """One notebook, from its first worker to its marks."""

    def __init__(self, task: Task) -> None:
        self.graded = Graded()
        self.is_finished = False
        self._begin(task)

    def look(self) -> None:
        """Hear from the worker, and act if it has finished or gone wrong."""
        ending = self.worker.ending()
        if ending is None:
            return
        self.worker.stop()
        if isinstance(ending, Halt):
            self._leave_out(ending)
        elif self._hasty_stops and falls_short(ending.graded.marks):
            self._give_full_time()
        elif self._task.private:
            self._add_private_cases(ending)
        else:
            self._keep(ending.graded)

    def _begin(self, task: Task) -> None:
        self._task = task
        self._statement_seconds = task.seconds * HASTE
        self._hasty_stops: list[str] = []
        self._start_worker()

    def _start_worker(self) -> None:
        self.worker = WatchedWorker(self._task, self._statement_seconds)

    def _leave_out(self, stop: Halt) -> None:
        stopped = self._task.stopped
        if not stop.step:
            self._give_up(f"could not be read: reading it {stop.trouble}")
        elif stop.step in stopped or len(stopped) >= MOST_STOPS:
            self._give_up(f"could not be graded: its code {stop.trouble}, time after time")
        else:
            stopped[stop.step] = stop.trouble
            if stop.was_hasty:
                self._hasty_stops.append(stop.step)
            if len(self._hasty_stops) < MOST_HASTY_STOPS:
                self._start_worker()
            else:
                self._give_full_time()

    def _give_full_time(self) -> None:
        """A statement that was left out may be only slow, and an answer may need it."""
        while self._hasty_stops:
            del self._task.stopped[self._hasty_stops.pop()]
        self._statement_seconds = self._task.seconds
        self._start_worker()

    def _give_up(self, problem: str) -> None:
        self.graded = Graded(problem=problem)
        self.is_finished = True

    def _keep(self, graded: Graded) -> None:
        """Settle all that the student reads. Only then may another worker try private cases."""
        self.graded = graded
        exercises = self._task.course.lesson(self._task.work.lesson).exercises
        passed = [mark.exercise for mark in graded.marks if mark.status == "passed"]
        private = [name for name in passed if exercises[name].private_cases]
        if private:
            self._begin(replace(self._task, private=private, stopped={}))
        else:
            self.is_finished = True

    def _add_private_cases(self, reply: Reply) -> None:
        """The code in that worker has seen them, so nothing but numbers is taken from it."""
        if reply.graded.problem:
            self._give_up("could not be run again for the teacher's further cases")
            return
        tried = {mark.exercise: mark for mark in reply.graded.marks}
        for place, mark in enumerate(self.graded.marks):
            private = tried.get(mark.exercise)
            if private and private.status != "passed":
                case = reply.failed_cases.get(mark.exercise)
                self.graded.marks[place] = _failing_privately(mark, worth(private), case)
        self.is_finished = True


def _failing_privately(mark: Mark, points: float, case: int | None) -> Mark:
    which = f"case number {case}" if case else "cases"
    feedback = f"It passes the check in your notebook, but not your teacher's further {which}."
    if points:
        feedback += f"\nIn your course it still earns {points:g} of {mark.possible:g} points."
    return replace(mark, status="failed", points=points, feedback=feedback)
