"""What a results folder remembers between runs. Its sheets and pages are made from this."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from labkit.grading.ledger.earlier import earlier_files, earlier_items, earlier_reports
from labkit.grading.marks import GradingError, Item, Mark, Student, StudentReport, points_of

STORE = ".reports.json"
FORMAT = 1


@dataclass
class Store:
    """The reports as they were graded, in the order in which the students first came."""

    reports: list[StudentReport] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)  # the course that they were graded by
    digests: dict[str, str] = field(default_factory=dict)  # of each file as labkit wrote it
    columns: dict[str, list[str]] = field(default_factory=dict)  # a gradebook column's lessons
    participants: dict[str, list[str]] = field(default_factory=dict)  # Moodle's IDs, by label
    comments_sent: dict[str, list[str]] = field(default_factory=dict)  # to Moodle, by label

    @property
    def lessons(self) -> list[str]:
        """The lessons that have been graded into the folder."""
        return sorted({item.notebook for item in self.items})

    def possible(self, lessons: list[str]) -> float:
        """What these lessons are out of."""
        return points_of(item for item in self.items if item.notebook in lessons)

    def items_after(self, new: list[Item]) -> list[Item]:
        """The course, with these items in place of all that their lessons had."""
        lessons = {item.notebook for item in new}
        return [item for item in self.items if item.notebook not in lessons] + new

    def to_bytes(self) -> bytes:
        """The contents of the file."""
        return json.dumps({"format": FORMAT, **asdict(self)}).encode()


def open_store(out: Path) -> Store:
    """The folder's store. If it has none, whatever its pages and sheets tell."""
    path = out / STORE
    if not path.exists():
        reports = earlier_reports(out)
        return Store(reports, earlier_items(reports), earlier_files(out) if reports else {})
    try:
        saved = json.loads(path.read_bytes())
        if saved.pop("format") > FORMAT:
            raise GradingError(f"{out} was written by a newer labkit. Use that, or another --out.")
        reports = [_report(**each) for each in saved.pop("reports")]
        return Store(reports, [Item(**each) for each in saved.pop("items")], **saved)
    except GradingError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise GradingError(
            f"{path} cannot be read ({error}). Grade the class again into another --out, "
            "after copying written.csv and overrides.csv there."
        ) from None


def saved_reports(out: Path) -> list[StudentReport]:
    """Each student's report as it was graded, without the teacher's marks, in order of name."""
    return sorted(open_store(out).reports, key=lambda report: report.student.label.casefold())


def _report(student: dict[str, str], marks: list[dict[str, Any]], **rest: Any) -> StudentReport:
    whole = [Mark(pictures=tuple(mark.pop("pictures")), **mark) for mark in marks]
    return StudentReport(Student(**student), whole, **rest)
