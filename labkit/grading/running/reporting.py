"""From what each student handed in to her report."""

import os
import re
from collections.abc import Generator
from contextlib import closing

from labkit.exercises.lessons import Course
from labkit.grading.marks import GradingError, StudentReport, points_of
from labkit.grading.running.given_cells import hand_out_of
from labkit.grading.running.isolation import IS_GRADING
from labkit.grading.running.pool import Job, run_jobs
from labkit.grading.running.worker import Task
from labkit.grading.submissions.student_folder import folder_around
from labkit.grading.submissions.students import Submission
from labkit.grading.submissions.unpacking import Entry
from labkit.handout.contents import listed_files

SECONDS = 20.0  # for each exercise; the checks stop ordinary endless loops long before
NAMES_SHOWN = 5

Version = tuple[str, Entry, Job]


def reports_on(
    course: Course,
    submissions: list[Submission],
    lessons: list[str],
    workers: int = 1,
    seconds: float = SECONDS,
) -> Generator[StudentReport, None, None]:
    """A report for each submission, in order, as soon as it is ready."""
    if IS_GRADING in os.environ:
        raise GradingError("A notebook that is being graded cannot start the grader again.")
    for lesson in lessons:
        hand_out_of(course, lesson)
    given = {file.name: file for file in course.exercise_files}
    given |= listed_files(course.file, "exercises", "files") if course.file else {}
    tasks = (
        Task(code, folder_around(path, submission, given), lesson, course, seconds)
        for submission in submissions
        for lesson in lessons
        for path, entry in _copies_of(lesson, submission)
        if (code := entry.code)
    )
    with closing(run_jobs(tasks, workers)) as jobs:
        for submission in submissions:
            report = StudentReport(submission.student, unreadable=_unreadable(submission))
            for lesson in lessons:
                versions = [(*file, next(jobs)) for file in _copies_of(lesson, submission)]
                _add_best(report, lesson, versions)
            missing = [lesson for lesson in lessons if lesson not in report.by_notebook()]
            if missing and (report.marks or not report.unreadable):
                report.notes.append(f"No notebook to grade for {', '.join(missing)}.")
            large = [path for path, e in submission.files if e.is_too_large and not e.problem]
            if large and any(mark.status == "failed" for mark in report.marks):
                report.notes.append(f"Too large to be put beside the notebook: {_some(large)}.")
            yield report


def untried_cases(course: Course) -> list[str]:
    """A warning, if this is the students' copy of a course that has private cases."""
    if any(each.has_private_cases and not each.private_cases for each in course.exercises):
        return [f"{course.path} is the students' copy, so it lacks the teacher's further cases."]
    return []


def _copies_of(lesson: str, submission: Submission) -> list[tuple[str, Entry]]:
    return [(path, entry) for path, entry in submission.files if lesson in entry.lessons]


def _unreadable(submission: Submission) -> list[str]:
    """The reason for each file that cannot be graded. Extra files beside her work are no fault."""
    reasons = [f"{path} {entry.problem}." for path, entry in submission.files if entry.problem]
    if reasons or submission.lessons:
        return reasons
    if notebooks := [path for path, entry in submission.files if entry.code]:
        return [f"None of the course's exercises is in {_some(notebooks)}."]
    if others := [path for path, _ in submission.files]:
        return [f"No notebook was handed in, only {_some(others)}."]
    return ["Nothing was handed in."]


def _add_best(report: StudentReport, lesson: str, versions: list[Version]) -> None:
    report.unreadable += [f"{path} {job.problem}." for path, _, job in versions if job.problem]
    readable = sorted((each for each in versions if not each[2].problem), key=_rank, reverse=True)
    if not readable:
        return
    path, _, job = readable[0]
    report.used[lesson] = path
    # An older copy of the lesson has no cell for a step that carries no points.
    report.marks += [mark for mark in job.marks if mark.possible or mark.status != "not started"]
    report.notes += job.notes.values()
    if others := [other for other, _, _ in readable[1:]]:
        report.notes.append(
            f"{len(readable)} versions of {lesson}: used {path}, not {_some(others)}."
        )


def _rank(version: Version) -> tuple[object, ...]:
    """The version with most points counts; then the one with most answers; then the latest."""
    path, entry, job = version
    is_own_work = "solutions" not in path.split("/")  # she may have zipped the whole course
    answers = sum((mark.status != "not started") + bool(mark.written) for mark in job.marks)
    # Canvas dates every file at the download, but numbers them in the order they came.
    numbers = [int(digits) for digits in re.findall(r"\d{1,18}", path)]
    return is_own_work, points_of(job.marks), answers, entry.saved[:5], numbers, path


def _some(names: list[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
