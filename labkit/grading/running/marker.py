"""Checks the answers where the notebook calls `summary`, and at its end. The better counts."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import labkit
from labkit import exercises
from labkit.exercises import Exercise, progress
from labkit.exercises.checking import judge
from labkit.exercises.current import use_course
from labkit.exercises.diagnosis import Diagnosis, diagnose
from labkit.exercises.exercise import Failure
from labkit.exercises.games.sample_round import sample_screens
from labkit.exercises.lessons import Course, Lesson
from labkit.exercises.result import CheckResult
from labkit.exercises.verdict import Examiner
from labkit.grading.marks import Graded, Mark, Symptoms
from labkit.grading.running.causes import causes_for, with_cause
from labkit.grading.running.cells import NotebookCells, OwnCode
from labkit.grading.running.courses import without_private_cases
from labkit.grading.running.messages import Outbox, Reply
from labkit.grading.running.notebook_run import NotebookRun
from labkit.grading.running.scoring import STOPPED, failure, falls_short, mark_for, rank
from labkit.grading.running.symptoms import symptoms_of
from labkit.grading.running.task import Task
from labkit.tracing.authorship import callers_namespace
from labkit.tracing.uses.names import names_used

_REAL_SUMMARY = progress.summary


class _Checked(NamedTuple):
    answer: Any
    result: CheckResult
    mark: Mark


class Marker:
    """Runs a notebook and marks its answers."""

    def __init__(self, task: Task, cells: NotebookCells, given: list[str], outbox: Outbox) -> None:
        self._task = task
        self._outbox = outbox
        self._text_cells = cells.text
        public = without_private_cases(task.course)
        use_course(public)
        self._course = task.course if task.private else public
        self._lesson = self._course.lesson(task.work.lesson)
        self._code = OwnCode(self._lesson, [cell for cell in cells.code if cell not in given])
        file = f"{self._lesson.name}.ipynb"
        self._run = NotebookRun(cells.code, file, self._lesson.answer_names, outbox)
        self._to_check = _to_check(self._lesson, task.private)
        self._best: dict[str, _Checked] = {}
        self._diagnoses: dict[str, tuple[Failure, Diagnosis]] = {}
        self._notes: list[str] = []
        self._checked_in = ""  # The statement that last called `summary`.
        self._has_checked_at_end = False

    async def run(self) -> Reply:
        """The marks."""
        for module in labkit, exercises, progress:
            vars(module)["summary"] = self._summary
        await self._run.run()
        if not self._has_checked_at_end:
            self._check_all(self._run.variables, "the end", is_at_end=True)
        if self._task.private:
            marks = [checked.mark for checked in self._best.values()]
            return Reply(Graded(marks), self._failed_cases())
        self._outbox.begin("the marks")
        marks = [self._final_mark(exercise) for exercise in self._lesson.exercises.values()]
        notes = []
        for breakdown in self._run.breakdowns:
            # A `!pip install` that has cost nothing is not worth the teacher's time.
            if breakdown.note and (breakdown.mistake == STOPPED or falls_short(marks)):
                notes.append(breakdown.note)
        notes = [f"In {self._lesson.name}, {note}" for note in dict.fromkeys(notes + self._notes)]
        return Reply(Graded(marks, notes), {})

    def _summary(self, notebook: str) -> progress.Summary:
        if notebook != self._lesson.name:
            return _REAL_SUMMARY(notebook)
        step = self._run.step
        if step != self._checked_in:  # Or a loop around `summary` would never run out of time.
            self._checked_in = step
            self._check_all(callers_namespace(), step, self._run.is_at_end)
            self._outbox.begin(step, is_statement=True)
        results = tuple(checked.result for checked in self._best.values())
        return progress.Summary(results, all_cells_run=True)

    def _check_all(self, variables: dict[str, Any], place: str, is_at_end: bool) -> None:
        self._has_checked_at_end = is_at_end
        for name, exercise in self._to_check.items():
            best = self._best.get(name)
            if best and best.mark.status == "passed":
                continue
            answer = variables.get(name)
            result = self._check(exercise, answer, place, is_at_end and not self._task.private)
            mark = mark_for(exercise, answer, result)
            mark = with_cause(mark, exercise, variables, self._run.breakdowns, self._text_cells)
            if best is None or rank(mark) >= rank(best.mark):
                self._best[name] = _Checked(answer, result, mark)

    def _check(self, exercise: Exercise, answer: Any, place: str, find_line: bool) -> CheckResult:
        name = exercise.name
        if trouble := self._outbox.begin(f"the check of {name} at {place}"):
            self._notes.append(f"{name} {trouble}.")
            return _unfinished(exercise, f"Your code {trouble}.", STOPPED)
        try:
            return judge(self._course, exercise, answer, find_line, self._diagnose)
        except Exception as error:  # The notebook may have changed what the check relies on.
            text = f"could not run: {type(error).__name__}: {error}"
            self._notes.append(f"the check of {name} {text}")
            return _unfinished(exercise, f"The check {text}", None)

    def _diagnose(
        self, course: Course, examiner: Examiner, answer: Any, found: Failure
    ) -> Diagnosis:
        diagnosis = self._by_trials(course, examiner, answer, found)
        self._diagnoses[examiner.exercise.name] = found, diagnosis
        return diagnosis

    def _lacks_a_name(self, answer: str) -> bool:
        variables = self._run.variables
        lacking = causes_for(answer, variables, self._run.breakdowns).values()
        return any(name != answer and name not in variables for name in lacking)

    def _by_trials(
        self, course: Course, examiner: Examiner, answer: Any, found: Failure
    ) -> Diagnosis:
        """A step of its own, so that a trial which ends the worker costs no points."""
        variables = self._run.variables
        if self._lacks_a_name(examiner.exercise.name):
            return Diagnosis(found)  # The fault is in that cell, and no line here is to blame.
        if self._outbox.begin(f"the search for a line in {examiner.exercise.name}"):
            return Diagnosis(found)
        has_passed = {}
        for name, checked in self._best.items():
            if checked.answer is variables.get(name):
                has_passed[name] = checked.mark.status == "passed"
        return diagnose(course, examiner, answer, found, has_passed)

    def _failed_cases(self) -> dict[str, int]:
        numbers = {}
        for name, checked in self._best.items():
            for number, case in enumerate(self._lesson.exercises[name].private_cases, 1):
                if case is checked.result.case:
                    numbers[name] = number
        return numbers

    def _final_mark(self, exercise: Exercise) -> Mark:
        if exercise.about:
            return self._by_hand(exercise)
        name = exercise.name
        answer, result, mark = self._best[name]
        if exercise.written or mark.status == "not started":
            return mark
        mark = replace(mark, source=self._code.source_of(name, answer))
        if mark.status != "failed":
            return mark
        symptoms = Symptoms()
        if name in self._diagnoses:
            with suppress(Exception):  # A result may not even let itself be shown.
                symptoms = symptoms_of(*self._diagnoses[name], result, mark.source)
        is_knock_on = self._lacks_a_name(name) or (not symptoms.edit and self._uses_a_fault(name))
        return replace(mark, symptoms=symptoms._replace(is_knock_on=is_knock_on))

    def _uses_a_fault(self, answer: str) -> bool:
        variables = self._run.variables
        helpers = self._best.keys() & names_used(variables.get(answer), variables)
        return any(self._best[name].mark.status != "passed" for name in helpers - {answer})

    def _by_hand(self, item: Exercise) -> Mark:
        """The code that the teacher is to mark, with pictures if it is a game."""
        subject = self._best[item.about]
        if subject.mark.status == "not started":
            return failure(item, "", None, "not started")
        source = self._code.source_of(item.about, subject.answer)
        mark = Mark(item.notebook, item.name, "to be marked", None, item.points)
        mark = replace(mark, written=source or subject.mark.feedback)
        game = self._to_check[item.about]
        if callable(subject.answer) and not self._outbox.begin(f"the pictures for {item.name}"):
            mark = replace(mark, screens=sample_screens(game, subject.answer))
        if game.sample_round and not mark.screens:
            why = "There is no picture, since the game could not be played."
            return replace(mark, feedback=f"{why}\n{subject.mark.feedback}".strip())
        return mark


def _to_check(lesson: Lesson, private: list[str]) -> dict[str, Exercise]:
    if private:
        return {name: lesson.exercises[name] for name in private}
    # An exercise that is dropped may still have its code marked by hand.
    wanted = {each.about or each.name for each in lesson.exercises.values()}
    return {each.name: each for each in lesson.with_dropped if each.name in wanted}


def _unfinished(exercise: Exercise, text: str, mistake: str | None) -> CheckResult:
    feedback = f"{exercise.name}: not yet\n{text}"
    return CheckResult(exercise.name, "failed", 0, exercise.points, feedback, mistake)
