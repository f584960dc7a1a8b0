"""A teacher's own Canvas gradebook or Moodle grading worksheet."""

import re
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from labkit.grading.marks import GradingError, as_text
from labkit.grading.sheets import parse_number, read_sheet

CANVAS_ASSIGNMENT = re.compile(r"(.*\S)\s*\(\d+\)")
MOODLE_IDENTIFIER = re.compile(
    r"[^\d,]*[^\d,.\s]\.?\s*(\d+)"
)  # "Participant 12", "Teilnehmer/in12"
NO = {"no", "nein", "non", "nee", "não", "nie", "ne", "nej", "nei", "ei", "nem", "nu", "hayır"}
NO |= {"нет", "ні", "не", "όχι", "لا", "לא", "否", "いいえ", "아니오", "tidak", "không"}


class Gradebook:
    """The sheet, with its students' rows and the column for the marks.

    Headers may be in any language, so columns are known by their place and by what they hold.
    """

    def __init__(self, path: Path, column: str | None = None, names: str = "") -> None:
        self._path = path
        self.sheet = read_sheet(path, expected=names)
        table = [row for row in self.sheet.rows if sum(bool(cell.strip()) for cell in row) > 1]
        top = next((n for n, row in enumerate(table) if len(row) > 2 and row[2].strip()), None)
        if top is None:
            raise self._not_a_gradebook()
        self.header = [normalize("NFKC", cell).strip() for cell in table[top]]
        self._body = table[top + 1 :]
        for row in self._body:
            row += [""] * (len(self.header) - len(row))
        self.site, self._id_column = self._find_ids()
        self.rows = [row for row in self._body if self.id_of(row)]
        self.column = self._choose_column(column)

    @property
    def key(self) -> str:
        """What tells this column from others. Moodle's IDs are new for each assignment."""
        title = self.header[self.column].encode(errors="replace").decode()
        return title if self.site == "Canvas" else f"{title} {min(map(self.id_of, self.rows))}"

    def identifier_of(self, row: list[str]) -> str:
        """The whole cell that holds the ID, such as "Participant 12"."""
        return row[self._id_column]

    def id_of(self, row: list[str]) -> str:
        """The site's number for the student in this row, or "" if it is no student's row."""
        return _id_in(row[self._id_column], self.site)

    def name_of(self, row: list[str]) -> str:
        """What the sheet calls the student in this row."""
        name = ", ".join(row[n].strip() for n in self._name_columns)
        return name.encode(errors="replace").decode()

    @cached_property
    def _name_columns(self) -> list[int]:
        titled = self._called("Student") or self._called("Full name")
        beside = self._id_column + (-1 if self.site == "Canvas" else 1)
        parts = self._called("LastName") + self._called("FirstName")
        return titled[:1] or parts or [beside % len(self.header)]

    def names_of(self, row: list[str]) -> list[str]:
        """Her name, and the logins, numbers and addresses that a folder might be named after."""
        if self.site == "Moodle":
            return [self.name_of(row), *(cell for cell in row if re.fullmatch(r"\S+@\S+", cell))]
        return [self.name_of(row), *(row[n] for n in self._logins())]

    def maximum(self) -> float | None:
        """What the sheet says the column is out of."""
        if self.site == "Moodle":
            [column, *_] = self._called("Maximum Grade") or [self.column + 1]
            cells = self.rows[0][column : column + 1]
        else:
            cells = [row[self.column] for row in self._body[: self._body.index(self.rows[0])]]
        return next((number for number in map(parse_number, cells) if number is not None), None)

    def group_columns(self) -> list[int]:
        """The columns that might name each student's group."""
        if titled := self._called("Group"):
            return titled
        if self.site == "Moodle":  # in another language
            return [n for n in range(1, self.column) if n not in self._name_columns]
        known = (*self._name_columns, *self._logins())
        return [n for n in range(len(self.header)) if n not in known]

    def has_scale(self) -> bool:
        """Whether Moodle lists the words of a scale in place of a maximum."""
        beside = "".join(self.rows[0][self.column + 1 : self.column + 2])
        is_list = "\n" in beside or "   " in beside  # A newer Moodle writes a line end as spaces.
        return bool(self._called("Scale")) or (self.maximum() is None and is_list)

    def is_locked(self, row: list[str]) -> bool:
        """Whether Moodle says that the grade in this row cannot be changed."""
        columns = self._called("Grade can be changed") or [self.column + 2, self.column + 3]
        return any(row[n].strip().casefold() in NO for n in columns if n < len(row))

    def comment_column(self) -> int | None:
        """Moodle's `Feedback comments`, which in any language follows "Last modified (grade)"."""
        if self.site != "Moodle":
            return None
        last = len(self.header) - 1
        is_last = self.header[last - 1].endswith(")") and not self.header[last].endswith(")")
        is_translated = not self._called("Grade") and is_last and last > self.column + 1
        return next(iter(self._called("Feedback comments")), last if is_translated else None)

    def enter(self, row: list[str], points: float) -> None:
        """Write points into a student's row, as the sheet writes its other numbers."""
        row[self.column] = as_text(points).replace(".", self._decimal_mark())

    def _logins(self) -> list[int]:
        return [n for n, title in enumerate(self.header) if re.search(r"\bID\b", title.upper())]

    def _decimal_mark(self) -> str:
        for row in self._body:
            for cell in row[self.column :]:
                if match := re.fullmatch(r"\d+([.,])\d\d?", cell.strip()):
                    return match[1]
        return "," if self.sheet.delimiter == ";" else "."

    def _find_ids(self) -> tuple[str, int]:
        places = [("Canvas", column) for column in self._called("ID")]
        places += [("Moodle", column) for column in self._called("Identifier")]
        if any(map(CANVAS_ASSIGNMENT.fullmatch, self.header)):
            places.append(("Canvas", 1))
        for site, column in [*places, ("Moodle", 0), ("Canvas", 1)]:
            if any(_id_in(row[column], site) for row in self._body):
                return site, column
        raise self._not_a_gradebook()

    def _choose_column(self, wanted: str | None) -> int:
        possible = self._canvas_columns() if self.site == "Canvas" else self._moodle_columns()
        if wanted is None and len(possible) == 1:
            return possible[0]
        if wanted is not None:
            named = self._called(wanted)
            if len(named) == 1 and (named[0] in possible or not possible or self.site == "Moodle"):
                return named[0]
        trouble = "" if wanted is None else f'"{wanted}" does not name one column for marks. '
        choices = [f"  {self.header[n]}" for n in possible or range(len(self.header))]
        advice = f"{trouble}Use --column to say which column of {self._path} to fill:"
        raise GradingError("\n".join([advice, *choices]))

    def _canvas_columns(self) -> list[int]:
        return [n for n, title in enumerate(self.header) if CANVAS_ASSIGNMENT.fullmatch(title)]

    def _moodle_columns(self) -> list[int]:
        """`Grade`, or in another language the one before the maximum, which all rows share."""
        if named := self._called("Grade"):
            return named
        for n in reversed(range(2, len(self.header))):
            numbers = {parse_number(row[n]) for row in self.rows}
            grades = [row[n - 1].strip() for row in self.rows if row[n - 1].strip()]
            if len(numbers) == 1 and all(numbers) and None not in map(parse_number, grades):
                return [n - 1]
        return []

    def _called(self, wanted: str) -> list[int]:
        """The columns with this title, with or without the number that Canvas adds."""
        pattern = re.escape(normalize("NFKC", wanted).strip()) + r"(\s*\(\d+\))?"
        return [n for n, title in enumerate(self.header) if re.fullmatch(pattern, title, re.I)]

    def _not_a_gradebook(self) -> GradingError:
        return GradingError(
            f"{self._path} is not a Canvas gradebook or a Moodle grading worksheet: it has no "
            'students under "ID", and no identifiers such as "Participant 123".'
        )


def _id_in(cell: str, site: str) -> str:
    if site == "Moodle":
        match = MOODLE_IDENTIFIER.fullmatch(cell.strip())
    else:
        match = re.fullmatch(r"'?0*(\d+)(?:[.,]0+)?", cell.strip())
    return match[1] if match else ""
