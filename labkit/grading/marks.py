"""The words that the parts of the grader share."""

from collections.abc import Iterable
from dataclasses import dataclass, field


class GradingError(ValueError):
    """Something that the teacher must put right. The message says what, and how."""


@dataclass(frozen=True)
class Student:
    """Somebody who handed work in."""

    name: str  # as the download gives it
    site: str = ""  # "Canvas" or "Moodle", if `id` is hers there
    id: str = ""
    suffix: str = ""  # tells her from another student of the same name

    @property
    def label(self) -> str:
        """What the results call her. No two students have the same label."""
        return f"{self.name} ({self.suffix})" if self.suffix else self.name


@dataclass(frozen=True)
class Item:
    """An exercise, as far as the results need to know it when the course is not loaded."""

    notebook: str
    name: str
    points: float
    written: bool = False
    about: str = ""  # the answer whose code this marks by hand


@dataclass(frozen=True)
class Mark:
    """What one answer earned."""

    notebook: str
    exercise: str
    status: str  # a check's status, "marked" if the teacher gave the points, or "not graded"
    points: float | None  # None while a written answer waits for the teacher
    possible: float
    feedback: str = ""
    mistake: str | None = None
    written: str | None = None  # her words, if this is a written answer
    pictures: tuple[str, ...] = ()  # data URLs: hers and the right one, or views of her game
    source: str = ""  # the code of a class that she wrote, with the helpers that it uses


@dataclass
class StudentReport:
    """Everything that grading found out about one student."""

    student: Student
    marks: list[Mark] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # a reason for each file
    notes: list[str] = field(default_factory=list)
    used: dict[str, str] = field(default_factory=dict)  # by lesson, the file that counted
    asked: list[str] = field(default_factory=list)  # the lessons of the runs that she was in
    late: list[str] = field(default_factory=list)  # the lessons for which that file was late
    found_in: str = ""  # the download or folder, which tells namesakes apart if no ID does
    attachment: str = ""  # Canvas's number and name for one of her files: "9001_lab.ipynb"
    comments: dict[str, str] = field(default_factory=dict)  # by "lesson/exercise", or by lesson

    @property
    def total(self) -> float | None:
        """Her points, or None if nothing could be graded, which is not the same as 0."""
        return points_of(self.marks) if self.marks else None

    def by_notebook(self) -> dict[str, list[Mark]]:
        """Her marks, under the name of each notebook that she handed in."""
        notebooks: dict[str, list[Mark]] = {}
        for mark in self.marks:
            notebooks.setdefault(mark.notebook, []).append(mark)
        return notebooks


def points_of(marks: Iterable[Mark | Item]) -> float:
    """The points that these marks add up to."""
    return round(sum(mark.points or 0 for mark in marks), 4)


def as_text(points: float | None) -> str:
    """Points as a teacher writes them: "3", "2.5", or nothing at all."""
    return "" if points is None else f"{points:g}"
