"""CSV files, in the many forms in which spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from labkit.grading.marks import GradingError
from labkit.text import text_and_encoding

SHEET_LIMIT = 50_000_000

# A spreadsheet that expects semicolons or tabs starts a new cell after one, whatever the quotes.
CELL_START = r"(\A|[;\t\r\n])"
FORMULA = r"""(?=(?:[^\S\t\r\n]|["'])*[-=+@])"""
NEGATIVE = re.compile(r"-[\d.]+")


class QuotedCell(str):
    """A cell that came in quotes, and so goes back in them."""


@dataclass
class Sheet:
    """The rows of a teacher's file, and all that it takes to save them in the same form."""

    rows: list[list[str]]
    delimiter: str
    line_end: str
    encoding: str
    start: str  # what comes before the rows: a byte-order mark, or Excel's "sep=;" line

    @property
    def is_unicode(self) -> bool:
        """Whether its letters are certain. Of any other sheet, only the ASCII is."""
        return self.encoding.startswith("utf")

    def to_bytes(self) -> bytes:
        """The contents of the file. A cell that was misread still gets its own bytes back."""
        lines = [self.start]
        for row in self.rows:
            cells = [self._quoted(cell) for cell in row]
            lines.append(self.delimiter.join(cells) + self.line_end)
        return "".join(lines).encode(self.encoding, errors="replace")

    def _quoted(self, cell: str) -> str:
        # The csv module cannot be told to quote a cell for another program's delimiter.
        if isinstance(cell, QuotedCell) or re.search(
            rf'["\r\n{self.delimiter}]|[,;\t]{FORMULA}', cell
        ):
            return '"' + cell.replace('"', '""') + '"'
        return cell


def read_sheet(path: Path) -> Sheet:
    """The sheet in a CSV file."""
    try:
        if path.stat().st_size > SHEET_LIMIT:
            raise GradingError(f"{path} is over the limit of {SHEET_LIMIT // 1_000_000} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise GradingError(f"{path} cannot be opened: {error.strerror}.") from None
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise GradingError(f"{path} is a workbook. In your spreadsheet, save it as CSV.")
    _, encoding = text_and_encoding(data)
    try:
        text = data.decode(encoding)  # With its byte-order mark, which must be saved again.
        rows = re.sub(r"\A\ufeff?(sep=.[\r\n]+)?", "", text)
        csv.field_size_limit(SHEET_LIMIT)
        delimiter = max(",;\t|", key=lambda delimiter: _cells_in_top_rows(rows, delimiter))
        line_end = "\r\n" if "\r\n" in text else "\n"
        start = text.removesuffix(rows)
        return Sheet(_split_keeping_quotes(rows, delimiter), delimiter, line_end, encoding, start)
    except (UnicodeError, csv.Error) as error:
        raise GradingError(f"{path} cannot be read as CSV: {error}.") from None


def _split(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def _split_keeping_quotes(text: str, delimiter: str) -> list[list[str]]:
    """The rows. The csv module does not tell which cells were in quotes, so each is looked up."""
    rows = _split(text, delimiter)
    cells = re.finditer(rf'("(?:[^"]|"")*+"?)?[^{delimiter}\r\n]*(?:\r\n|.|\Z)', text, re.DOTALL)
    for row in rows:
        if not row:
            next(cells)  # An empty line.
        for n, cell in enumerate(row):
            if next(cells)[1]:
                row[n] = QuotedCell(cell)
    return rows


def _cells_in_top_rows(text: str, delimiter: str) -> int:
    """How many cells line up: those in rows of the commonest width, if that is a table's."""
    widths = Counter(len(row) for row in _split(text[:20_000], delimiter))
    return max((width * rows for width, rows in widths.items() if width > 2), default=0)


def parse_number(text: str) -> float | None:
    """The number in a cell, written with a decimal point or a decimal comma."""
    text = normalize("NFKC", text).strip().lstrip("'").replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([Ee][-+]\d\d)?", text) else None


def our_sheet(rows: Iterable[Sequence[str]]) -> bytes:
    """One of our own sheets, in which no cell is taken for a formula."""
    safe = []
    for row in rows:
        safe.append([cell if NEGATIVE.fullmatch(cell) else protected(cell) for cell in row])
    # Without the byte-order mark, Excel garbles every name that is not plain English.
    return Sheet(safe, ",", "\r\n", "utf-8", "\ufeff").to_bytes()


def protected(cell: str, guard: str = "'") -> str:
    """The text, with a guard in front of whatever a spreadsheet might run as a formula."""
    return re.sub(CELL_START + FORMULA, rf"\1{guard}", cell)


def plain_text(cell: str) -> str:
    """The text in a cell of one of our own sheets, as it was before it was protected."""
    text = re.sub(f"{CELL_START}'{FORMULA}", r"\1", cell.encode(errors="replace").decode())
    return normalize("NFC", text).strip()
