"""written.csv: the answers that are marked by hand, and what the teacher gives them."""

from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from labkit.grading.ledger.entered import EnteredRow, EnteredSheet
from labkit.grading.sheets import parse_number
from labkit.grading.ledger.store import Store
from labkit.grading.marks import Mark, StudentReport, as_text
from labkit.text import near_miss

COLUMNS = ("student", "exercise", "answer", "possible", "points", "comment")


class WrittenMarks(EnteredSheet):
    """The sheet, brought up to date with a row for each written answer in the store."""

    def __init__(self, out: Path, store: Store) -> None:
        by_hand = {item.name: item for item in store.items if item.written}
        self._marks = {
            (report.student.label, mark.exercise): mark
            for report in sorted(store.reports, key=lambda each: each.student.label.casefold())
            for mark in report.marks
            if mark.exercise in by_hand and mark.notebook == by_hand[mark.exercise].notebook
        }
        texts = (f"{label} {mark.written}" for (label, _), mark in self._marks.items())
        super().__init__(out / "written.csv", COLUMNS, expected=" ".join(texts))
        for row in self.rows:
            row.exercise = next((n for n in by_hand if _fits(row.exercise, n)), row.exercise)
            if row.exercise in by_hand:
                self.check_points(row, by_hand[row.exercise].points)
        self.warnings: list[str] = []
        self._changed: set[EnteredRow] = set()
        self.placed: dict[tuple[str, str], EnteredRow] = {}  # by student and exercise
        left_over = self._place_rows()
        for key, mark in self._marks.items():
            self._renew(self.placed.setdefault(key, EnteredRow(*key)), key[0], mark)
        shown = (self.placed[key] for key in self._marks)
        self.rows = [row for row in shown if row.answer or not row.is_blank] + left_over
        labels = [report.student.label for report in store.reports]
        for number, row in enumerate(left_over, self.first_row + len(self.rows) - len(left_over)):
            row.number = number
            guess = "" if row.student in labels else near_miss(row.student, labels)
            guess = guess or near_miss(row.exercise, by_hand)
            if row.exercise:
                self.warnings.append(
                    f"{self.where(row)}: kept but not counted. It fits no single answer.{guess}"
                )

    def apply(self, report: StudentReport) -> None:
        """Add the teacher's points and comments to the report."""
        for place, mark in enumerate(report.marks):
            key = report.student.label, mark.exercise
            if self._marks.get(key) != mark:
                continue
            points, comment = self.placed[key].entry
            if comment:
                report.comments[f"{mark.notebook}/{mark.exercise}"] = comment
            if points is not None:
                report.marks[place] = replace(mark, status="marked", points=points, feedback="")
            if self.placed[key] in self._changed:
                report.notes.append(f"{mark.exercise} has changed since it was marked.")

    def _place_rows(self) -> list[EnteredRow]:
        """Give each row to its student, and return the filled rows that are not surely anyone's."""
        claims: dict[tuple[str, tuple[str, ...]], list[EnteredRow]] = {}
        for row in self.rows:
            claims.setdefault((row.exercise, self._owners(row)), []).append(row)
        used = set()
        for (exercise, owners), rows in claims.items():
            if len(owners) == 1 and (named := [row for row in rows if row.student == owners[0]]):
                for row in named[1:]:
                    self.join(named[0], row)
                self.placed[owners[0], exercise] = named[0]
                used.update(named)
            elif len(rows) == len(owners) and len({(r.entry, *r.extra) for r in rows}) == 1:
                for label, row in zip(owners, rows, strict=True):  # alike, so any order is right
                    self.placed.setdefault((label, exercise), row)
        used.update(self.placed.values())
        return [row for row in self.rows if not (row in used or (row.is_blank and row.exercise))]

    def _owners(self, row: EnteredRow) -> tuple[str, ...]:
        """Who the row may belong to. Unless it has her exact name, it must have her answer."""
        named = self._marks.get((row.student, row.exercise))
        if named and _fits(row.answer, named.written or ""):
            return (row.student,)
        owners = tuple(
            label
            for (label, exercise), mark in self._marks.items()
            if exercise == row.exercise
            and _may_name(row.student, label)
            and _fits(row.answer, mark.written or "")
        )
        is_spoiled = any(not label.isascii() and _fits(row.student, label) for label in owners)
        return (row.student,) if named and not is_spoiled else owners

    def _renew(self, row: EnteredRow, label: str, mark: Mark) -> None:
        what = f"{label}: {mark.exercise}"
        if row.points and row.answer and not _fits(row.answer, mark.written or ""):
            self._changed.add(row)
            self.warnings.append(f"{what} has changed since it was marked, and keeps its points.")
        if row.points and parse_number(row.possible) not in (None, mark.possible):
            self.warnings.append(
                f"{what} was marked out of {row.possible}, and is now out of "
                f"{as_text(mark.possible)}. It keeps its points."
            )
        row.student, row.answer, row.possible = label, mark.written or "", as_text(mark.possible)


def _may_name(saved: str, label: str) -> bool:
    """Whether two labels are the same, but for lost letters or a suffix that only one has."""
    saved_name, name = saved.split(" (")[0], label.split(" (")[0]
    return _fits(saved, label) or _fits(saved, name) or _fits(saved_name, label)


def _fits(saved: str, text: str) -> bool:
    """Whether a spreadsheet could have made `saved` of the text, by saving in a poor encoding."""
    saved, text = ("".join(normalize("NFC", t).lower().split()).lstrip("0") for t in (saved, text))
    if saved == text:
        return True
    if len(saved) != len(text):  # Excel saves an emoji as two question marks
        text = "".join("??" if ord(letter) > 0xFFFF else letter for letter in text)
    return len(saved) == len(text) and all(
        found == letter or not (letter.isascii() or _is_other_letter(found, letter))
        for found, letter in zip(saved, text, strict=True)
    )


def _is_other_letter(found: str, letter: str) -> bool:
    """Whether these are different letters, and not just as ł is saved as l."""
    return found.isalnum() and letter.isalnum() and not (found.isascii() and letter < "\u0250")
