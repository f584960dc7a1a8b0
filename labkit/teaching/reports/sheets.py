"""CSV files, in the many forms in which spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO
from unicodedata import normalize

from labkit.teaching.marks import GradingError
from labkit.text import guess_encoding

SHEET_LIMIT = 50_000_000
FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass
class Sheet:
    """The rows of a teacher's file, and all that it takes to save them in the same form."""

    rows: list[list[str]]
    delimiter: str
    line_end: str
    encoding: str
    start: str  # what comes before the rows: a byte-order mark, or Excel's "sep=;" line

    def to_bytes(self) -> bytes:
        """The contents of the file."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.line_end).writerows(
            self.rows
        )
        return (self.start + text.getvalue()).encode(self.encoding, errors="surrogateescape")


def read_sheet(path: Path) -> Sheet:
    """The sheet in a CSV file, whatever its encoding and delimiter."""
    try:
        if path.stat().st_size > SHEET_LIMIT:
            raise GradingError(f"{path} is over the limit of {SHEET_LIMIT // 1_000_000} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise GradingError(f"{path} cannot be opened: {error.strerror}.") from None
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise GradingError(f"{path} is a workbook. In your spreadsheet, save it as CSV.")
    encoding = guess_encoding(data)
    try:
        # Bytes that mean nothing in this encoding are kept, and are saved again as they were.
        text = data.decode(encoding, errors="surrogateescape")
        rows = re.sub(r"\A\ufeff?(sep=.[\r\n]+)?", "", text)
        csv.field_size_limit(SHEET_LIMIT)
        delimiter = max(",;\t|", key=lambda delimiter: _cells_in_top_rows(rows, delimiter))
        line_end = "\r\n" if "\r\n" in text else "\n"
        start = text.removesuffix(rows)
        return Sheet(_split(rows, delimiter), delimiter, line_end, encoding, start)
    except (UnicodeError, csv.Error) as error:
        raise GradingError(f"{path} cannot be read as CSV: {error}.") from None


def _split(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def _cells_in_top_rows(text: str, delimiter: str) -> int:
    """How many cells line up: those in rows of the commonest width, if that is a table's."""
    widths = Counter(len(row) for row in _split(text[:20_000], delimiter))
    return max((width * rows for width, rows in widths.items() if width > 2), default=0)


def parse_number(text: str) -> float | None:
    """The number in a cell, written with a decimal point or a decimal comma."""
    text = normalize("NFKC", text).strip().lstrip("'").replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([Ee][-+]\d\d)?", text) else None


class SheetWriter:
    """Writes one of our own sheets, a row at a time, so that no cell is taken for a formula."""

    def __init__(self, file: TextIO, header: Iterable[str]) -> None:
        file.write("\ufeff")  # without this, Excel garbles every name that is not plain English
        self._writer = csv.writer(file)
        self.add(*header)

    def add(self, *cells: str) -> None:
        """Write a row."""
        self._writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in cells)


def unprotected(cell: str) -> str:
    """The text of a cell, without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell


def _is_formula(cell: str) -> bool:
    return cell.startswith(("\t", "\r")) or cell.lstrip().startswith(FORMULA_STARTS)
