"""The words that the parts of the grader share."""

import getpass
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from labkit.exercises.exercise import Criterion
from labkit.exercises.screen import Screens


class GradingError(ValueError):
    """Something that the teacher must put right. The message says what, and how."""


@dataclass(frozen=True)
class Student:
    """Somebody who handed work in, or a group."""

    name: str  # As the download gives it.
    site: str = ""  # Such as "Canvas". Only a student who has an `id` has one.
    id: str = ""  # With `site`, it means this student and no other, in every download.
    suffix: str = ""  # The ledger adds one to tell namesakes apart.

    @property
    def label(self) -> str:
        """What the results call the student. No two have the same label."""
        return f"{self.name} ({self.suffix})" if self.suffix else self.name


@dataclass(frozen=True)
class Work:
    """A notebook and the student's files around it: with the course, all that decides its marks."""

    lesson: str
    notebook: str  # Its path among `files`.
    # By path, as the student had them. Each is stored under the SHA-256 of its bytes.
    files: Mapping[str, Path]

    @cached_property
    def digest(self) -> str:
        """A text that is the same only for the same work."""
        contents = sorted((path, file.name) for path, file in self.files.items())
        return sha256(ascii([self.lesson, self.notebook, contents]).encode()).hexdigest()


@dataclass(frozen=True)
class Attempt:
    """One notebook that was handed in, or else the `problem` with what came in its place."""

    file: str  # Its path in the download.
    work: Work | None = None
    problem: str = ""  # A whole sentence.
    # The greater is the later: the site's number for it, or 0, and then a time as 20260301100000.
    order: tuple[int, int] = (0, 0)
    is_late: bool = False
    is_solution: bool = False  # A copy of the course's own solution, zipped with the rest.
    reply_to: str = ""  # Its file's or folder's name at the top of a Canvas or Moodle download.
    notes: tuple[str, ...] = ()
    mending: "Mending | None" = None  # If it is a teacher's copy of another attempt.
    notebook_digest: str = ""  # Of the notebook alone. The ledger fills it in.


class Mending(NamedTuple):
    """Who mended a copy of which attempt, and what the student loses for that."""

    original: int  # The attempt's number.
    marker: str
    deduction: float
    reason: str


@dataclass
class Submission:
    """All that one student has in one download. There is at least one attempt."""

    student: Student
    attempts: list[Attempt]
    source: Path  # The zip or folder, down to the one that holds this student's file or folder.
    is_nameless: bool = False  # Only the lesson's name is on it, so `source` is the file itself.


@dataclass(frozen=True)
class Item:
    """An exercise, as far as the results need to know it when the course is not loaded."""

    notebook: str
    name: str
    points: float
    written: bool = False
    about: str = ""  # The answer whose code this marks by hand.
    rubric: tuple[Criterion, ...] = ()  # Their points add up to the item's.


class Symptoms(NamedTuple):
    """What a failed answer does. The class's answers are grouped by this."""

    case: str = ""  # What happened in the case that its check shows.
    results: str = ""  # The same for answers that fail the same cases with the same results.
    names: tuple[str, ...] = ()  # Of its mistake, and of the plain facts in that case's run.
    edit: str = ""  # The kind of edit that mends it.
    is_knock_on: bool = False  # The fault is in another answer or cell.


@dataclass(frozen=True)
class Mark:
    """What one answer earned."""

    notebook: str
    exercise: str
    status: str  # A check's status, "marked" if the teacher gave the points, or "not graded".
    points: float | None  # None while a written answer waits for the teacher.
    possible: float
    feedback: str = ""
    mistake: str | None = None
    written: str | None = None  # The words or the code to be marked by hand.
    # Data URLs: a wrong picture and the right one, or an earlier labkit's sketches of a game.
    pictures: tuple[str, ...] = ()
    source: str = ""  # The answer's code, with the helpers that it uses.
    screens: Screens = ()  # A game that is marked by hand, as it plays one round.
    symptoms: Symptoms = Symptoms()  # noqa: RUF009
    marker: str = ""  # Who gave the points, if a person did.
    criteria: tuple[tuple[Criterion, bool], ...] = ()  # Each with whether it was met.


class StudentsAnswer(NamedTuple):
    """A student's label, and what the check made of one answer."""

    student: str
    mark: Mark


@dataclass
class Graded:
    """What came of running one piece of work."""

    marks: list[Mark] = field(default_factory=list)  # In the lesson's order.
    notes: list[str] = field(default_factory=list)
    problem: str = ""  # Why there are no marks. It follows the file's name.


@dataclass
class StudentReport:
    """A student's marks as they stand: the attempts that count, with what the teacher entered."""

    student: Student
    marks: list[Mark] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # A reason for each file.
    notes: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)  # By "lesson/exercise", or by lesson.
    reply_to: str = ""  # That of the latest attempt.
    undecided: dict[str, list[str]] = field(default_factory=dict)  # By lesson, for the teacher.
    as_checked: list[Mark] = field(default_factory=list)  # Before any override or mending.

    @property
    def total(self) -> float | None:
        """The points, or None if nothing could be graded, which is not the same as 0."""
        return points_of(self.marks) if self.marks else None

    @property
    def questions(self) -> list[str]:
        """All that the teacher has still to decide."""
        return list(chain.from_iterable(self.undecided.values()))

    def by_notebook(self) -> dict[str, list[Mark]]:
        """The marks, under the name of each notebook that was handed in."""
        notebooks: dict[str, list[Mark]] = {}
        for mark in self.marks:
            notebooks.setdefault(mark.notebook, []).append(mark)
        return notebooks


def points_of(marks: Iterable[Mark | Item]) -> float:
    """The points that these marks add up to."""
    return round(sum(mark.points or 0 for mark in marks), 4)


def line_pointed_at(feedback: str) -> str:
    """The line of code at which a check's feedback has its arrow, or else ""."""
    found = re.search(r"^ *→ +\d+ \| (.*)", feedback, re.MULTILINE)
    return found[1] if found else ""


def marker_name(given: str) -> str:
    """The name that a person's marks carry: the one given, or else the computer's for that user."""
    return " ".join(given.split()) or getpass.getuser()


def file_stem(name: str) -> str:
    """A person's name, with only the signs that every system accepts in a file's."""
    return re.sub(r"[^\w-]+", "_", name)[:60].strip("_-") or "student"


def as_text(points: float | None) -> str:
    """Points as a teacher writes them: "3", "2.5", or nothing at all."""
    return "" if points is None else f"{points:g}"
