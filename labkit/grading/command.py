"""`labkit grade`: from a download to a folder of results."""

import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from labkit.exercises.lessons import Course
from labkit.grading.ledger.adding import merge
from labkit.grading.ledger.folder import locked, refuse_in_the_way
from labkit.grading.ledger.overrides import Overrides
from labkit.grading.ledger.store import Store, open_store
from labkit.grading.ledger.written import WrittenMarks
from labkit.grading.marks import GradingError, Item, StudentReport
from labkit.grading.reports.feedback import feedback_text
from labkit.grading.results import ALWAYS_WRITTEN, OUTPUTS, Results
from labkit.grading.running.pool import cores
from labkit.grading.running.reporting import SECONDS, reports_on, untried_cases
from labkit.grading.sites.filling import fill, lessons_for
from labkit.grading.sites.gradebook import Gradebook
from labkit.grading.submissions.students import Submission, find_submissions, lessons_with_points
from labkit.grading.submissions.unpacking import Unpacker
from labkit.handout.contents import lessons_named
from labkit.text import counted


@dataclass
class Options:
    """The command's options."""

    gradebook: Path | None = None
    column: str | None = None
    notebooks: list[str] = field(default_factory=list)  # by default, all that were handed in
    jobs: int | None = None
    timeout: float | None = None


def grade(course: Course, paths: list[Path], out: Path, options: Options) -> str:
    """Grade everything in `paths` into the folder `out`, and say how it went."""
    named = lessons_named(course, options.notebooks)
    _check_gradebook(options, out)
    with locked(out), tempfile.TemporaryDirectory(prefix="labkit-") as scratch:
        store = open_store(out)
        submissions, strays = _read(course, paths, out, Path(scratch))
        lessons = named or lessons_with_points(course, submissions)
        items = [
            Item(each.notebook, each.name, each.points, each.written, each.about)
            for lesson in lessons
            for each in course.exercises_of(lesson)
        ]
        names = " ".join(each.student.name for each in submissions)
        gradebook = options.gradebook and Gradebook(options.gradebook, options.column, names)
        _refuse_early(out, Store(store.reports, store.items_after(items), store.digests), options)
        reports = _reports(course, submissions, lessons, options)
        merged = merge(store, reports, items)
        results = Results(course, out, store)
        lines = [*_about_the_students(results, reports), *merged]
        if gradebook:
            counting = named or lessons_for(gradebook, store, lessons)
            lines += fill(gradebook, results.reports, store, counting)
        lines += results.publish(gradebook.sheet.to_bytes() if gradebook else None)
    lines += untried_cases(course)
    if strays:
        lines.append(f"Ignored, since they are nobody's notebooks: {', '.join(strays)}")
    if results.summary.waiting and (len(store.reports) > 1 or gradebook):
        lines.append(
            f"{counted(results.summary.waiting, 'answer')} to mark by hand: run labkit mark "
            f'"{out}", or enter the points in {out / "written.csv"} and run this command again.'
        )
    return "\n".join([*lines, f"The results are in {out}. Start with {out / 'summary.html'}."])


def _check_gradebook(options: Options, out: Path) -> None:
    if options.gradebook is None and options.column is not None:
        raise GradingError("--column names a column of the gradebook, so it needs --gradebook.")
    if options.gradebook and options.gradebook.resolve() in [(out / n).resolve() for n in OUTPUTS]:
        raise GradingError(f"The results would replace {options.gradebook}. Move it out of {out}.")


def _read(
    course: Course, paths: list[Path], out: Path, scratch: Path
) -> tuple[list[Submission], list[str]]:
    unpacker = Unpacker(course, scratch, skip=[out, *(out / name for name in OUTPUTS)])
    distinct = {path.resolve(): path for path in paths}.values()
    submissions, strays = find_submissions([unpacker.unpack(path) for path in distinct])
    if not submissions:
        raise GradingError(f"There are no submissions in {', '.join(map(str, paths))}.")
    return submissions, strays


def _refuse_early(out: Path, store: Store, options: Options) -> None:
    """Raise now, and not after the slow part, if a file is in the way or a sheet has a fault."""
    names = [*ALWAYS_WRITTEN, "gradebook.csv"] if options.gradebook else ALWAYS_WRITTEN
    refuse_in_the_way(out, names, store.digests)
    WrittenMarks(out, store)
    Overrides(out, store)


class _Progress(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # no thread, since a process with threads is not safe to fork


def _reports(
    course: Course, submissions: list[Submission], lessons: list[str], options: Options
) -> list[StudentReport]:
    jobs, seconds, size = options.jobs or cores(), options.timeout or SECONDS, len(submissions)
    with closing(reports_on(course, submissions, lessons, jobs, seconds)) as coming:
        reports = list(_Progress(coming, "Grading", size, unit=" students", disable=size == 1))
    for submission, report in zip(submissions, reports, strict=True):
        report.asked = lessons
        submission.describe_in(report)
    return reports


def _about_the_students(results: Results, new: list[StudentReport]) -> list[str]:
    lines = [results.summary.headline()] if len(results.reports) > 1 else []
    if len(new) == 1:
        [report] = [each for each in results.reports if each.student == new[0].student]
        return [feedback_text(report) + "\n", *lines]
    return lines + [f"  {each.student.label}: {why}" for each in new for why in each.unreadable]
