"""What written.csv and overrides.csv have in common: a teacher types marks into them."""

from dataclasses import dataclass, field
from pathlib import Path

from labkit.grading.sheets import our_sheet, parse_number, plain_text, read_sheet
from labkit.grading.marks import GradingError, as_text


@dataclass(eq=False)
class EnteredRow:
    """A row of either sheet."""

    student: str
    exercise: str
    answer: str = ""
    possible: str = ""
    points: str = ""
    comment: str = ""
    extra: list[str] = field(default_factory=list)  # what is in any columns that she added
    number: int = 0

    @property
    def entry(self) -> tuple[float | None, str]:
        """The points and the comment."""
        return parse_number(self.points), self.comment

    @property
    def is_blank(self) -> bool:
        """Whether the teacher has typed nothing here."""
        return not (self.points or self.comment or any(self.extra))


class EnteredSheet:
    """The rows of the file at `path`, if it is there yet."""

    def __init__(self, path: Path, columns: tuple[str, ...], expected: str) -> None:
        self.path, self._columns = path, columns
        self.rows: list[EnteredRow] = []
        self._above: list[list[str]] = []
        self._own_titles: list[str] = []
        self._as_found = self._contents()
        if self._as_found.removeprefix(b"\xef\xbb\xbf").strip():
            self._read([list(map(plain_text, row)) for row in read_sheet(path, expected).rows])

    def refuse_if_changed(self) -> None:
        """Raise if she has saved the file since it was read: replacing it would lose her marks."""
        if self._contents() != self._as_found:
            raise GradingError(f"{self.path} was saved during grading. Run the command again.")

    def check_points(self, row: EnteredRow, most: float) -> None:
        """Raise unless the row's points are empty, or a number that it can have."""
        points = parse_number(row.points)
        if row.points and (points is None or not 0 <= points <= most):
            raise GradingError(
                f'{self.where(row)}: the points are "{row.points}". Enter a number from 0 to '
                f"{as_text(most)}, or leave the cell empty."
            )

    def join(self, first: EnteredRow, second: EnteredRow) -> None:
        """Add to one row what a second row for the same answer says."""
        if first.points and second.points and first.entry[0] != second.entry[0]:
            raise GradingError(f"{self.where(second)}: row {first.number} gives it other points.")
        first.points = first.points or second.points
        first.comment = _both(first.comment, second.comment)
        first.extra = [_both(*cells) for cells in zip(first.extra, second.extra, strict=True)]

    @property
    def first_row(self) -> int:
        """The number of the row below the header, once the sheet is saved."""
        return len(self._above) + 2

    def where(self, row: EnteredRow) -> str:
        """How a message names the row."""
        return f"{self.path}, row {row.number} ({row.student})"

    def to_bytes(self) -> bytes:
        """The contents of the file."""
        table = [*self._above, [*self._columns, *self._own_titles]]
        for row in self.rows:
            cells = vars(row) | {"points": as_text(row.entry[0]) or row.points}
            extra = row.extra or [""] * len(self._own_titles)
            table.append([*(cells[name] for name in self._columns), *extra])
        return our_sheet(table)

    def _contents(self) -> bytes:
        try:
            return self.path.read_bytes() if self.path.exists() else b""
        except OSError as error:
            raise GradingError(f"{self.path} cannot be opened: {error.strerror}.") from None

    def _read(self, table: list[list[str]]) -> None:
        width = max(map(len, table), default=0)
        table = [row + [""] * (width - len(row)) for row in table]
        needed = [name for name in self._columns if name != "comment"]
        folded = [[cell.casefold() for cell in row] for row in table]
        top = next((n for n, row in enumerate(folded) if set(needed) <= set(row)), None)
        if top is None:
            raise GradingError(
                f"{self.path} needs a header row with {', '.join(needed)}. Put it back. "
                "If this is another file of yours, move it out of the folder."
            )
        self._above, body = table[:top], table[top + 1 :]
        # Of two columns with one title, ours is the first that has anything in it.
        places = sorted(range(width), key=lambda n: not any(row[n] for row in body))
        ours = {folded[top][n]: n for n in reversed(places) if folded[top][n] in self._columns}
        others = [n for n in range(width) if n not in ours.values()]
        others = [n for n in others if any(row[n] for row in table[top:])]
        self._own_titles = [table[top][n] for n in others]
        for number, cells in enumerate(body, top + 2):
            if any(cells) and cells != table[top]:
                named = {name: cells[n] for name, n in ours.items()}
                self.rows.append(
                    EnteredRow(**named, extra=[cells[n] for n in others], number=number)
                )


def _both(first: str, second: str) -> str:
    return first if first == second else f"{first}\n{second}".strip()
