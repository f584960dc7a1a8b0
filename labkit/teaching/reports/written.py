"""written.csv: the answers in words, and the points that the teacher gives them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import normalize

from labkit.teaching.marks import GradingError, Mark, StudentReport, as_text
from labkit.teaching.reports.sheets import parse_number, read_sheet, unprotected

COLUMNS = ("student", "exercise", "answer", "possible", "points")


@dataclass
class WrittenAnswer:
    """A row of the file."""

    student: str
    exercise: str
    answer: str
    possible: str
    points: float | None
    extra: list[str]  # what is in any columns that the teacher added

    def cells(self) -> list[str]:
        """The row as it is saved."""
        ours = [self.student, self.exercise, self.answer, self.possible, as_text(self.points)]
        return ours + self.extra


class WrittenMarks:
    """What the teacher entered in the file at `path`, if it is there yet."""

    def __init__(self, path: Path, labels: Collection[str]) -> None:
        self.header = list(COLUMNS)
        self._labels = set(labels)
        self._path, self._as_found = path, _contents(path)
        self._rows = list(self._read(path)) if self._as_found.strip() else []

    def refuse_if_changed(self) -> None:
        """Raise if she has saved the file since it was read: replacing it would lose her marks."""
        if _contents(self._path) != self._as_found:
            raise GradingError(f"{self._path} was saved during grading. Run the command again.")

    def apply(self, report: StudentReport) -> list[WrittenAnswer]:
        """Add the teacher's points to the report, and give its rows for the new file."""
        rows = []
        for place, mark in enumerate(report.marks):
            if mark.written is None:
                continue
            blank = [""] * (len(self.header) - len(COLUMNS))
            label, possible = report.student.label, as_text(mark.possible)
            row = WrittenAnswer(label, mark.exercise, mark.written, possible, mark.points, blank)
            if old := self._take(label, mark):
                row.extra = old.extra
            if old and old.points is not None:
                row.points = old.points
                report.marks[place] = replace(mark, status="marked", points=old.points, feedback="")
                if _gist(old.answer) != _gist(mark.written):
                    report.notes.append(f"{mark.exercise} has changed since it was marked.")
            else:
                row.points = None  # so that a blank answer's 0 is not taken for the teacher's
            rows.append(row)
        return rows

    def left_over(self) -> list[WrittenAnswer]:
        """The marked rows of students who are not in this run. They must not be lost."""
        return [row for row in self._rows if row.points is not None or any(row.extra)]

    def _take(self, label: str, mark: Mark) -> WrittenAnswer | None:
        rows = [row for row in self._rows if _gist(row.exercise) == _gist(mark.exercise)]
        own_rows = [row for row in rows if row.student == label.strip()]
        if not own_rows:  # a spreadsheet may have spoiled her name, or a namesake changed her label
            own_rows = [
                row
                for row in rows
                if row.student not in self._labels
                and _could_be(row.student, label)
                and _gist(row.answer) == _gist(mark.written or "")
            ]
            if len({row.points for row in own_rows}) != 1:
                return None
        row = max(own_rows, key=lambda row: row.points is not None)
        self._rows.remove(row)
        return row

    def _read(self, path: Path) -> Iterator[WrittenAnswer]:
        table = [[_clean(cell) for cell in row] for row in read_sheet(path).rows]
        names = [[cell.casefold() for cell in row] for row in table]
        top = next((n for n, row in enumerate(names) if set(COLUMNS) <= set(row)), None)
        if top is None:
            raise GradingError(
                f"{path} needs a header row with {', '.join(COLUMNS)}. Put it back, "
                "or delete the file to start marking again."
            )
        width = max(map(len, table))
        table = [row + [""] * (width - len(row)) for row in table[top:]]
        ours = [names[top].index(name) for name in COLUMNS]
        others = [n for n in range(width) if n not in ours and any(row[n] for row in table)]
        self.header += [table[0][n] for n in others]
        seen: dict[tuple[str, str], float] = {}
        for number, cells in enumerate(table[1:], top + 2):
            student, exercise, answer, possible, entered = (cells[n] for n in ours)
            if not exercise or exercise.casefold() == "exercise":
                continue  # an empty row, a row of totals, or the header again
            where = f"{path}, row {number} ({student})"
            points = _points(entered, possible, where)
            is_mark = points is not None and student in self._labels
            if is_mark and seen.setdefault((student, exercise), points or 0) != points:
                raise GradingError(f"{where}: an earlier row gives this answer other points.")
            yield WrittenAnswer(
                student, exercise, answer, possible, points, [cells[n] for n in others]
            )


def _contents(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _points(entered: str, possible: str, where: str) -> float | None:
    if not entered:
        return None
    points, most = parse_number(entered), parse_number(possible)
    if points is None or points < 0 or (most is not None and points > most):
        raise GradingError(
            f'{where}: the points are "{entered}". Enter a number from 0 to {possible}, '
            "or leave the cell empty."
        )
    return points


def _clean(cell: str) -> str:
    return normalize("NFC", unprotected(cell.encode(errors="replace").decode())).strip()


def _gist(text: str) -> str:
    """What is left of a text after the worst that saving it in another encoding can do."""
    return re.sub(r"[^a-z0-9]", "", normalize("NFKC", text).lower()).lstrip("0")


def _could_be(saved: str, label: str) -> bool:
    """Whether two labels are the same, but for lost letters or a suffix that only one has."""
    saved_name, name = saved.split(" (")[0], label.split(" (")[0]
    return _gist(saved) in (_gist(label), _gist(name)) or _gist(saved_name) == _gist(label)
