"""`labkit grade`: adds downloads to the ledger, grades what is ungraded, and writes the results."""

import tempfile
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from tqdm import tqdm

from labkit.exercises.lessons import Course
from labkit.grading.ledger.attempts import EARLIER, add_attempt, keep_grade, ungraded
from labkit.grading.ledger.courses import KeptCourse, mark_by, settle_course
from labkit.grading.ledger.database import open_ledger
from labkit.grading.ledger.folder import locked, refuse_in_the_way
from labkit.grading.ledger.students import Roster
from labkit.grading.marks import Attempt, GradingError, Submission, Work
from labkit.grading.news import LONGEST_LIST, news
from labkit.grading.results import ALWAYS_WRITTEN, OUTPUTS, Results, no_results
from labkit.grading.running.pool import SECONDS, cores, grade_works
from labkit.grading.sites.filling import lessons_for
from labkit.grading.sites.gradebook import Gradebook
from labkit.grading.submissions.reading import read_download
from labkit.handout.contents import lessons_named, refuse_unbuilt
from labkit.text import counted, shortened


@dataclass
class Options:
    """The command's options."""

    gradebook: Path | None = None
    column: str | None = None
    notebooks: list[str] = field(default_factory=list)  # By default, all that were handed in.
    layout: str | None = None
    same: list[str] = field(default_factory=list)
    different: list[str] = field(default_factory=list)
    jobs: int | None = None
    timeout: float | None = None


def grade(course: Course, paths: list[Path], out: Path, options: Options) -> str:
    """Grade everything in `paths` into the folder `out`, and say how it went."""
    gradebook = _read_gradebook(options, out)
    with locked(out), tempfile.TemporaryDirectory(prefix="labkit-") as scratch:
        before = Results(out)
        if not (paths or before.records):
            raise no_results(out)
        run = _Run(course, out, options, before, Path(scratch))
        for path in {path.resolve(): path for path in paths}.values():
            run.read(path)
        run.refuse_early(gradebook)
        # Marks from an earlier labkit cannot be graded again, and with no download need not be.
        if paths or course.file or before.course.digest != EARLIER:
            run.grade()
        results = Results(out)
        lines = (
            run.lines
            + news(before, results, set(run.numbers), run.new_works())
            + results.publish(gradebook, run.named)
        )
    if results.summary.waiting and (len(results.reports) > 1 or gradebook):
        lines.append(
            f"{counted(results.summary.waiting, 'answer')} to mark by hand: run labkit mark "
            f'"{out}". Or enter the points in written.csv, and run labkit grade --out "{out}".'
        )
    return "\n".join([*lines, f"The results are in {out}. Start with {out / 'summary.html'}."])


def untried_cases(course: Course) -> list[str]:
    """A warning, if this is the students' copy of a course that has private cases."""
    if any(each.has_private_cases and not each.private_cases for each in course.exercises):
        return [f"{course.path} is the students' copy, so it lacks the teacher's further cases."]
    return []


def _read_gradebook(options: Options, out: Path) -> Gradebook | None:
    if options.gradebook is None:
        if options.column is not None:
            raise GradingError("--column names a column of the gradebook, so it needs --gradebook.")
        return None
    if options.gradebook.resolve() in [(out / name).resolve() for name in OUTPUTS]:
        raise GradingError(f"The results would replace {options.gradebook}. Move it out of {out}.")
    return Gradebook(options.gradebook, options.column)


class _Progress(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # No thread, since a process with threads is not safe to fork.


class _Run:
    def __init__(
        self, course: Course, out: Path, options: Options, before: Results, scratch: Path
    ) -> None:
        self._out = out
        self._options = options
        self._before = before
        self._scratch = scratch
        self._submissions: list[Submission] = []
        self.numbers: list[int] = []  # Each submission's student.
        seconds = options.timeout or before.course.seconds or SECONDS
        with open_ledger(out) as ledger:
            self._course, self._kept = settle_course(ledger, course, seconds, scratch)
        self.named = lessons_named(self._course, options.notebooks)
        self.lines = untried_cases(self._course)

    def read(self, path: Path) -> None:
        skip = [self._out, *(self._out / name for name in OUTPUTS)]
        download = read_download(self._course, path, self._scratch, skip, self._options.layout)
        self.lines.append(download.line)
        if download.strays:
            strays = shortened(", ".join(download.strays), LONGEST_LIST)
            self.lines.append(f"  Ignored, since they are nobody's notebooks: {strays}")
        for submission in download.submissions:
            attempts = [each for each in submission.attempts if self._is_wanted(each)]
            self._submissions.append(replace(submission, attempts=attempts))

    def refuse_early(self, gradebook: Gradebook | None) -> None:
        """Raise now what would otherwise be raised after the slow part."""
        names = [*ALWAYS_WRITTEN, "gradebook.csv"] if gradebook else ALWAYS_WRITTEN
        refuse_in_the_way(self._out, names, self._before.written)
        for lesson in self._lessons():
            refuse_unbuilt(self._course, lesson)
        with open_ledger(self._out) as ledger:
            if gradebook:
                lessons_for(gradebook, self._lessons(), self.named, ledger.setting("sites", {}))
            roster = Roster(ledger, self._options.same, self._options.different)
            self.numbers = roster.numbers_of(self._submissions)
            ledger.rollback()

    def grade(self) -> None:
        """Each grade is kept as it comes. Only the last step changes anybody's marks."""
        self._refuse_to_mix_points()
        digest = self._kept.digest
        with open_ledger(self._out) as ledger:
            works = ungraded(ledger, digest, self.new_works(), self._scratch)
        works = [work for work in works if work.lesson in self._course.graded]
        jobs = self._options.jobs or cores()
        with closing(grade_works(self._course, works, jobs, self._kept.seconds)) as grades:
            progress = _Progress(works, "Grading", unit=" notebooks", disable=len(works) < 2)
            for work, graded in zip(progress, grades, strict=True):
                with open_ledger(self._out) as ledger:
                    keep_grade(ledger, work, digest, graded)

        with open_ledger(self._out) as ledger:
            roster = Roster(ledger, self._options.same, self._options.different)
            numbers = roster.numbers_of(self._submissions)
            for number, submission in zip(numbers, self._submissions, strict=True):
                for attempt in sorted(submission.attempts, key=lambda each: each.order):
                    add_attempt(ledger, number, attempt)
            mark_by(ledger, self._kept)
            ledger.remember("lessons", sorted({*ledger.setting("lessons", []), *self._lessons()}))

    def _is_wanted(self, attempt: Attempt) -> bool:
        return not (self.named and attempt.work) or attempt.work.lesson in self.named

    def new_works(self) -> list[Work]:
        works = []
        for submission in self._submissions:
            works += [attempt.work for attempt in submission.attempts if attempt.work]
        return works

    def _lessons(self) -> list[str]:
        new = {work.lesson for work in self.new_works()}
        return sorted({*self._before.lessons, *self.named, *new})

    def _refuse_to_mix_points(self) -> None:
        """Marks from an earlier labkit can be renewed only from the download."""
        renewed = set()
        for number, submission in zip(self.numbers, self._submissions, strict=True):
            renewed |= {(number, each.work.lesson) for each in submission.attempts if each.work}
        for lesson in self._before.lessons:
            if _points(self._before.course, lesson) == _points(self._kept, lesson):
                continue
            behind = []
            for record in self._before.records:
                attempts = record.graded_attempts(lesson)
                is_unkept = attempts and not any(each.has_files for each in attempts)
                if is_unkept and (record.number, lesson) not in renewed:
                    behind.append(record.student.label)
            if behind:
                raise GradingError(
                    f"An earlier labkit graded {lesson} by other points, and kept no notebooks for "
                    f"{shortened('; '.join(behind), 200)}. Add their download to this command, or "
                    "name that course with --course."
                )


def _points(course: KeptCourse, lesson: str) -> dict[str, float]:
    return {item.name: item.points for item in course.items_of(lesson) if item.points}
