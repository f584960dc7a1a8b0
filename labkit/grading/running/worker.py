"""What happens inside the process that marks one notebook."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from labkit.exercises import Exercise
from labkit.exercises.checking import judge
from labkit.exercises.current import use_course
from labkit.exercises.lessons import Course
from labkit.exercises.progress import Summary
from labkit.grading.marks import Mark
from labkit.grading.running.causes import SYNTAX_ERROR, with_cause
from labkit.grading.running.forgiving_run import ForgivingRun
from labkit.grading.running.given_cells import hand_out_of
from labkit.grading.running.isolation import isolate_process
from labkit.grading.running.run_all import run_all
from labkit.grading.running.scoring import by_hand, mark_for, source_of, tidied, worth
from labkit.grading.running.statements import Place
from labkit.grading.submissions.cells import Cells
from labkit.grading.submissions.student_folder import HerFolder


@dataclass
class Task:
    """What a worker is to do, and what earlier workers have found out."""

    code: Path
    folder: HerFolder
    lesson: str
    course: Course
    seconds: float  # for each exercise, statement or cell
    is_run_all: bool = False
    marks: dict[str, Mark] = field(default_factory=dict)
    skipped: set[Place] = field(default_factory=set)  # code that ended an earlier worker
    stopped: set[str] = field(default_factory=set)  # answers whose checks did


class Done(NamedTuple):
    """A worker's last message."""

    needs_run_all: bool = False


def work(task: Task, home: str, grader: Connection) -> None:
    """Send the grader the Place or the exercise that is next, each Mark, and at last Done."""
    use_course(task.course)
    hand_out_of(task.course, task.lesson)
    cells = Cells(*json.loads(task.code.read_bytes()))
    marker = _Marker(task, cells, grader.send)
    seconds = task.seconds * (len(cells.code) + len(marker.exercises))
    isolate_process(Path(home), task.folder.lay_out(Path(home)), seconds)
    grader.send(marker.after_run_all() if task.is_run_all else marker.forgivingly())
    # Staying alive lets the grader find any process that her code started, and end them all.
    threading.Event().wait()


class _Marker:
    def __init__(self, task: Task, cells: Cells, send: Callable[[object], None]) -> None:
        self._task, self._cells, self._send = task, cells, send
        self._course = task.course
        self.exercises = task.course.exercises_of(task.lesson)
        self._answered = [each for each in self.exercises if not each.about]

    def forgivingly(self) -> Done:
        task = self._task
        run = ForgivingRun(
            task.course.lessons[task.lesson],
            hand_out_of(task.course, task.lesson),
            self._cells.code,
            task.skipped,
            self._send,
        )
        for exercise in self._answered:
            answer = run.variables.get(exercise.name)
            if exercise.name not in task.marks:
                self._send(exercise.name)
                marks = []
                for _ in run.states_for(exercise.name):
                    marks.append(mark_for(exercise, answer, judge(self._course, exercise, answer)))
                    if marks[-1].status != "failed":
                        break
                best = max(marks, key=lambda mark: (worth(mark), mark.status != "failed"))
                self._give(with_cause(best, exercise, run, self._cells), answer)
            if any(item.name not in task.marks for item in self._items_about(exercise)):
                self._give_by_hand(exercise, answer)
        marks = [task.marks[each.name] for each in self._answered]
        short = [mark for mark in marks if worth(mark) < mark.possible]
        return Done(
            any(m.status != "not started" or run.may_have_missed(m.exercise) for m in short)
        )

    def after_run_all(self) -> Done:
        task = self._task
        run_all(task.lesson, self._cells.code, task.skipped, self._send, self._summarise)
        return Done()

    def _summarise(self, variables: dict[str, Any]) -> Summary:
        """Check each answer just as `summary` does, and keep what is better than its mark."""
        exercises = [each for each in self._answered if each.name not in self._task.stopped]
        results = []
        for exercise in exercises:
            self._send(exercise.name)
            results.append(
                judge(self._course, exercise, variables.get(exercise.name), find_line=False)
            )
        for exercise, result in zip(exercises, results, strict=True):
            answer = variables.get(exercise.name)
            mark = mark_for(exercise, answer, result)
            if _replaces(mark, self._task.marks[exercise.name]):
                self._send(exercise.name)
                if mark.status == "failed":
                    explained = mark_for(exercise, answer, judge(self._course, exercise, answer))
                    mark = explained if explained.points == mark.points else mark
                self._give(mark, answer)
                self._give_by_hand(exercise, answer)
        return Summary(tuple(results), all_cells_run=True)

    def _give(self, mark: Mark, answer: Any) -> None:
        if isinstance(answer, type) and mark.status != "not started":
            source = source_of(self._course, mark.notebook, mark.exercise, answer, self._cells.code)
            mark = replace(mark, source=source)
        self._task.marks[mark.exercise] = tidied(mark)
        self._send(self._task.marks[mark.exercise])

    def _items_about(self, exercise: Exercise) -> list[Exercise]:
        return [item for item in self.exercises if item.about == exercise.name]

    def _give_by_hand(self, exercise: Exercise, answer: Any) -> None:
        subject = self._task.marks[exercise.name]
        for item in self._items_about(exercise):
            self._send(item.name)
            # First with no pictures, so that she is marked even if playing her game ends us.
            for game in [None] + [answer] * (exercise.name not in self._task.stopped):
                self._give(by_hand(self._course, item, subject, game, self._cells.code), None)


def _replaces(new: Mark, old: Mark) -> bool:
    """Whether Run All gives more. If it fails in another way, that is the failure that she saw."""
    if worth(new) != worth(old):
        return worth(new) > worth(old)
    is_news = any(line not in old.feedback for line in new.feedback.split("\n")[:3])
    return new.status == "failed" and is_news and old.mistake != SYNTAX_ERROR
