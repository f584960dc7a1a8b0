"""A teacher's own Canvas gradebook or Moodle grading worksheet."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from labkit.grading.marks import GradingError, as_text
from labkit.grading.sheets import parse_number, read_sheet

Row = list[str]

CANVAS_ASSIGNMENT = re.compile(r".*\S\s*\((\d+)\)")
CANVAS_IDENTITY = ["Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"]
CANVAS_IDENTITY += ["Integration ID", "Root Account", "Section"]
ID_CELL = {
    "Canvas": re.compile(r"'?0*(\d+)(?:[.,]0+)?"),
    "Moodle": re.compile(r"[^\d,]*[^\d,.\s]\.?\s*(\d+)"),  # "Participant 12", "Teilnehmer/in12"
}
NO = {"no", "nein", "non", "nee", "não", "nie", "ne", "nej", "nei", "ei", "nem", "nu", "hayır"}
NO |= {"нет", "ні", "не", "όχι", "لا", "לא", "否", "いいえ", "아니오", "tidak", "không"}


class Gradebook:
    """The sheet, with its students' rows and the column for the marks.

    Headers may be in any language, so columns are known by their place and by what they hold.
    """

    def __init__(self, path: Path, column: str | None = None) -> None:
        self.path = path
        self.sheet = read_sheet(path)
        self.header, body = self._table()
        self.site, self.id_column = self._find_ids(body)
        self.rows = [row for row in body if self.id_of(row)]
        self._points_possible = body[: body.index(self.rows[0])]  # Canvas's rows about the columns
        self.column = self._choose_column(column)

    @property
    def key(self) -> str:
        """What tells this column from others. Moodle's IDs are new for each assignment."""
        if self.site == "Moodle":
            return f"Moodle {min(int(self.id_of(row)) for row in self.rows)}"
        title = self.header[self.column]
        assignment = CANVAS_ASSIGNMENT.fullmatch(title)
        return f"Canvas {assignment[1] if assignment else title}"

    def id_of(self, row: Row) -> str:
        """The site's number for the student in this row, or "" if it is no student's row."""
        match = ID_CELL[self.site].fullmatch(row[self.id_column].strip())
        return match[1] if match else ""

    def name_of(self, row: Row) -> str:
        """What the sheet calls the student in this row."""
        return ", ".join(row[n].strip() for n in self._name_columns)

    def logins_of(self, row: Row) -> list[str]:
        """The logins and numbers that a student's folder might be named after."""
        if self.site == "Canvas":
            return [row[n] for n in self._login_columns]
        return [cell for cell in row[: self.column] if re.fullmatch(r"[^\s@]+@\S+", cell)]

    @cached_property
    def maximum(self) -> float | None:
        """What the sheet says the column is out of."""
        if self.site == "Moodle":
            [column, *_] = self.called("Maximum Grade") or [self.column + 1]
            cells = self.rows[0][column : column + 1]
        else:
            cells = [row[self.column] for row in self._points_possible]
        numbers = [parse_number(cell) for cell in cells]
        return next((number for number in numbers if number is not None), None)

    @cached_property
    def has_scale(self) -> bool:
        """Whether Moodle lists the words of a scale in place of a maximum."""
        beside = "".join(self.rows[0][self.column + 1 : self.column + 2])
        is_list = "\n" in beside or "   " in beside  # A newer Moodle writes a line end as spaces.
        return bool(self.called("Scale")) or (self.maximum is None and is_list)

    def is_locked(self, row: Row) -> bool:
        """Whether Moodle says that the grade in this row cannot be changed."""
        return any(row[n].strip().casefold() in NO for n in self._lock_columns if n < len(row))

    @cached_property
    def comment_column(self) -> int | None:
        """Moodle's `Feedback comments`, which in any language follows "Last modified (grade)"."""
        if named := self.called("Feedback comments"):
            return named[0]
        last = len(self.header) - 1
        if self.called("Grade") or last <= self.column + 1:
            return None
        if self.header[last - 1].endswith(")") and not self.header[last].endswith(")"):
            return last
        return None

    def group_columns(self) -> list[int]:
        """The columns that might name each student's group."""
        if titled := self.called("Group"):
            return titled
        if self.site == "Moodle":  # In any language, only `Marker` can come between it and `Grade`.
            before_grade = range(max(self.column - 2, 1), self.column)
            return [n for n in before_grade if n not in self._name_columns]
        canvas_own = {*self.called(*CANVAS_IDENTITY), *self._assignments()}
        columns = []
        for n in range(len(self.header)):
            if n not in canvas_own and not any(row[n].strip() for row in self._points_possible):
                columns.append(n)
        return columns

    def enter(self, row: Row, points: float) -> None:
        """Write points into a student's row, as the sheet writes its other numbers."""
        row[self.column] = as_text(points).replace(".", self._decimal_mark)

    def to_bytes(self) -> bytes:
        """The file to import. Canvas would put back the old grades in any other column."""
        if self.site == "Moodle":
            return self.sheet.to_bytes()
        kept = {self.column, self.id_column, *self.called(*CANVAS_IDENTITY)}
        if not self.called("Section"):  # In another language, they come before the assignments.
            kept.update(range(min([self.column, *self._assignments()])))
        rows = []
        for row in self.sheet.rows:
            rows.append([cell for n, cell in enumerate(row) if n in kept])
        return replace(self.sheet, rows=rows).to_bytes()

    def called(self, *titles: str) -> list[int]:
        """The columns with one of these titles."""
        wanted = {_tidy(title).casefold() for title in titles}
        return [n for n, title in enumerate(self.header) if title.casefold() in wanted]

    @cached_property
    def _name_columns(self) -> list[int]:
        if titled := self.called("Student", "Full name")[:1] or self.called(
            "LastName", "FirstName"
        ):
            return titled
        if self.site == "Canvas":
            return [self.id_column - 1]
        is_blind = self.column <= 2 or self.called("Identifier")
        return [self.id_column] if is_blind else [(self.id_column + 1) % len(self.header)]

    @cached_property
    def _login_columns(self) -> list[int]:
        return [n for n, title in enumerate(self.header) if re.search(r"\bID$", title.upper())]

    @cached_property
    def _lock_columns(self) -> list[int]:
        return self.called("Grade can be changed") or [self.column + 2, self.column + 3]

    @cached_property
    def _decimal_mark(self) -> str:
        for row in self._points_possible + self.rows:
            for cell in row[self.column :]:
                if match := re.fullmatch(r"\d+([.,])\d\d?", cell.strip()):
                    return match[1]
        return "," if self.sheet.delimiter == ";" else "."

    def _table(self) -> tuple[Row, list[Row]]:
        """The header and the rows under it, without titles and empty rows."""
        header: Row = []
        body = []
        for row in self.sheet.rows:
            if len([cell for cell in row if cell.strip()]) < 2:
                continue
            if header:
                row += [""] * (len(header) - len(row))
                body.append(row)
            elif len(row) > 2 and row[2].strip():
                header = [_tidy(cell) for cell in row]
        return header, body

    def _find_ids(self, body: list[Row]) -> tuple[str, int]:
        places = [("Canvas", column) for column in self.called("ID")]
        places += [("Moodle", column) for column in self.called("Identifier")]
        if self._assignments():
            places.append(("Canvas", 1))
        for site, column in [*places, ("Moodle", 0), ("Canvas", 1)]:
            if any(ID_CELL[site].fullmatch(row[column].strip()) for row in body):
                return site, column
        raise GradingError(
            f"{self.path} is not a Canvas gradebook or a Moodle grading worksheet: it has no "
            'students under "ID", and no identifiers such as "Participant 123".'
        )

    def _choose_column(self, wanted: str | None) -> int:
        possible = self._assignments() if self.site == "Canvas" else self._grade_columns()
        if wanted is None and len(possible) == 1:
            return possible[0]
        advice = f"Use --column to say which column of {self.path} to fill:"
        if wanted is not None:
            pattern = (
                re.escape(_tidy(wanted)) + r"(\s*\(\d+\))?"
            )  # Canvas's number may be left off.
            if wanted.isdigit():  # The number alone is the same in every encoding.
                pattern += rf"|.*\({wanted}\)"
            named = [n for n, title in enumerate(self.header) if re.fullmatch(pattern, title, re.I)]
            if len(named) == 1 and (named[0] in possible or not possible or self.site == "Moodle"):
                return named[0]
            advice = f'"{wanted}" does not name one column for marks. {advice}'
        choices = [f"  {self.header[n]}" for n in possible or range(len(self.header))]
        raise GradingError("\n".join([advice, *choices]))

    def _assignments(self) -> list[int]:
        return [n for n, title in enumerate(self.header) if CANVAS_ASSIGNMENT.fullmatch(title)]

    def _grade_columns(self) -> list[int]:
        """`Grade`, or in another language the one before the maximum, which all rows share."""
        if named := self.called("Grade"):
            return named
        for n in reversed(range(2, len(self.header))):
            numbers = {parse_number(row[n]) for row in self.rows}
            grades = [parse_number(row[n - 1]) for row in self.rows if row[n - 1].strip()]
            if len(numbers) == 1 and all(numbers) and None not in grades:
                return [n - 1]
        return []


def _tidy(title: str) -> str:
    return normalize("NFKC", title).strip()
