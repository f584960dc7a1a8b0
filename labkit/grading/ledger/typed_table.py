"""One of labkit's sheets as the teacher has saved it, with any title rows and further columns."""

import re
from dataclasses import dataclass
from pathlib import Path

from labkit.files import write_whole
from labkit.grading.marks import GradingError
from labkit.grading.sheets import our_sheet, parse_number, plain_text, read_sheet

NEEDED = ("student", "exercise", "points")
NOTE = "labkit says"
KEY_TITLE = re.compile(r"key (k[0-9a-f]+)")  # The title has the key of the whole copy.
OWN = "own "  # Starts the name of a column that the teacher has added.


@dataclass
class SheetRow:
    """A row's cells by column, and its number in the file."""

    cells: dict[str, str]
    number: int = 0

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


class TypedTable:
    """The rows of the file at `path`, if it is there yet."""

    def __init__(self, path: Path, columns: tuple[str, ...]) -> None:
        self.path = path
        self.rows: list[SheetRow] = []
        self.own_columns: list[str] = []
        self.copy_key = ""
        self._columns = columns
        self._above: list[list[str]] = []
        self._is_unicode = True
        self._as_found = self._content()
        if self._as_found.removeprefix(b"\xef\xbb\xbf").strip():
            self._read()

    @property
    def first_row(self) -> int:
        """The number of the row below the header."""
        return len(self._above) + 2

    def where(self, row: SheetRow, number: int) -> str:
        """How a message names a row."""
        return f"{self.path}, row {number} ({row['student']})"

    def with_rows(self, rows: list[SheetRow], copy_key: str) -> bytes:
        """The content of the file, with these rows in place of its own."""
        own = dict.fromkeys(self.own_columns)
        for row in rows:
            own |= dict.fromkeys(column for column in row.cells if column.startswith(OWN))
        columns = [*self._columns, *own, NOTE]
        titles = [column.removeprefix(OWN) for column in columns]
        table = [*self._above, [*titles, f"key {copy_key}"]]
        for row in rows:
            table.append([row[column] for column in [*columns, "key"]])
        return our_sheet(table)

    def save(self, content: bytes) -> None:
        """Replace the file, unless it has been saved since it was read: that would lose marks."""
        if self._content() != self._as_found:
            raise GradingError(f"{self.path} was saved just now. Run the command again.")
        if content != self._as_found:
            write_whole({self.path: content})

    def is_unchanged(self, found: str, shown: str) -> bool:
        """Whether a spreadsheet could have made this cell of what was shown, with no typing."""
        found = " ".join(found.split())
        shown = " ".join(plain_text(shown).split())
        if parse_number(shown) is not None:
            return parse_number(found) == parse_number(shown)  # Such as 7 for 007.
        if len(found) != len(shown):  # Excel saves an emoji as two question marks.
            shown = re.sub("[\U00010000-\U0010ffff]", "??", shown)
        if len(found) != len(shown):
            return False
        for letter, original in zip(found, shown, strict=True):
            may_be_spoiled = not original.isascii() and (letter == "?" or not self._is_unicode)
            if letter != original and not may_be_spoiled:
                return False
        return True

    def is_misread(self, cell: str) -> bool:
        """Whether it was saved in another alphabet's encoding, which is read as Western letters."""
        foreign = sum(not letter.isascii() for letter in cell)
        return not self._is_unicode and foreign > len(re.findall("[A-Za-z]", cell))

    def _content(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def _read(self) -> None:
        sheet = read_sheet(self.path)
        self._is_unicode = sheet.is_unicode
        width = max(map(len, sheet.rows), default=0)
        table = []
        for cells in sheet.rows:
            table.append([plain_text(cell) for cell in cells] + [""] * (width - len(cells)))
        top = self._header_place(table)
        self._above = table[:top]
        places = self._column_places(table[top], table[top + 1 :])
        self.own_columns = [column for column in places if column.startswith(OWN)]
        for number, cells in enumerate(table[top + 1 :], start=self.first_row):
            if any(cells) and cells != table[top]:
                row = {column: cells[place] for column, place in places.items()}
                self.rows.append(SheetRow(row, number))

    def _header_place(self, table: list[list[str]]) -> int:
        for place, cells in enumerate(table):
            if {cell.casefold() for cell in cells} >= set(NEEDED):
                return place
        raise GradingError(
            f"{self.path} needs a header row with {', '.join(NEEDED)}. Put it back. "
            "If this is another file of yours, move it out of the folder."
        )

    def _column_places(self, titles: list[str], body: list[list[str]]) -> dict[str, int]:
        filled = [place for place in range(len(titles)) if any(row[place] for row in body)]
        empty = [place for place in range(len(titles)) if titles[place] and place not in filled]
        places: dict[str, int] = {}
        for place in filled + empty:  # Of two with one title, the one that is filled is meant.
            column = titles[place].casefold()
            if key := KEY_TITLE.fullmatch(column):
                self.copy_key = key[1]
                column = "key"
            elif column not in (*self._columns, NOTE):
                column = OWN + titles[place]
            if column not in places and column != OWN:
                places[column] = place
            elif place in filled:
                places[f"{OWN}{titles[place]} {place + 1}".replace("  ", " ")] = place
        return places
