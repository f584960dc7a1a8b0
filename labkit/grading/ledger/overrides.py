"""overrides.csv: the marks that the teacher gives in place of the grader's."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from labkit.grading.ledger.entered import EnteredRow, EnteredSheet
from labkit.grading.ledger.store import Store
from labkit.grading.marks import GradingError, Item, Mark, StudentReport, as_text, points_of
from labkit.text import near_miss

COLUMNS = ("student", "exercise", "points", "comment")


class NoSuchMark(GradingError):
    """A student or an exercise that the results do not have."""


class Overrides(EnteredSheet):
    """The sheet, with each row matched to a student, and to an exercise or a whole notebook."""

    def __init__(self, out: Path, store: Store) -> None:
        self._store = store
        self._reports = {_key(report.student.label): report for report in store.reports}
        self._labels = [report.student.label for report in store.reports]
        super().__init__(out / "overrides.csv", COLUMNS, expected=" ".join(self._labels))
        self.items = {f"{item.notebook}/{item.name}": item for item in store.items}
        self.items |= {name: Item(name, name, store.possible([name])) for name in store.lessons}
        self.warnings: list[str] = []
        self.placed: dict[str, dict[str, list[EnteredRow]]] = {}  # by student, then as comments are
        for row in self.rows:
            if not row.is_blank:
                self._place(row)

    def find(self, student: str, exercise: str) -> tuple[str, str]:
        """The label and the item that these cells name. A name is never guessed."""
        report = self._reports.get(_key(student))
        if report is None:
            guess = near_miss(student, self._labels)
            raise NoSuchMark(f'No student is called "{student}".{guess}')
        name = _key(exercise).removesuffix(".ipynb")
        found = [key for key, item in self.items.items() if name in (_key(key), _key(item.name))]
        if not found:
            guess = near_miss(exercise, [item.name for item in self.items.values()])
            raise NoSuchMark(f'No exercise or notebook here is called "{exercise}".{guess}')
        found = [key for key in found if self.items[key].name == exercise] or found
        found = [key for key in found if self.items[key].notebook in report.by_notebook()] or found
        if len(found) > 1:
            raise NoSuchMark(f"Say which {exercise} it is: {' or '.join(found)}.")
        return report.student.label, found[0]

    def _place(self, row: EnteredRow) -> None:
        try:
            label, target = self.find(row.student, row.exercise)
        except NoSuchMark as reason:
            self.warnings.append(f"{self.where(row)}: kept but not counted. {reason}")
            return
        self.check_points(row, self.items[target].points)
        self.placed.setdefault(label, {}).setdefault(target, []).append(row)
        self.entry(label, target)  # raises if two rows disagree

    def entry(self, label: str, target: str) -> tuple[float | None, str]:
        """The points and the comment that her rows give to one exercise or notebook."""
        first, *others = deepcopy(self.placed[label][target])
        for row in others:
            self.join(first, row)
        return first.entry

    def apply(self, report: StudentReport) -> None:
        """Put the teacher's points and comments into the report."""
        label = report.student.label
        for target in sorted(self.placed.get(label, {}), key=lambda key: "/" not in key):
            points, comment = self.entry(label, target)
            if comment:
                report.comments[target] = f"{report.comments.get(target, '')}\n{comment}".strip()
            if points is not None:
                give = self._give_exercise if "/" in target else _give_notebook
                give(report, self.items[target], points)
        report.marks.sort(key=lambda mark: mark.notebook)

    def _give_exercise(self, report: StudentReport, item: Item, points: float) -> None:
        hers = {mark.exercise for mark in report.marks if mark.notebook == item.notebook}
        report.marks += [
            Mark(each.notebook, each.name, "not graded", 0, each.points)
            for each in self._store.items
            if each.notebook == item.notebook and each.points and each.name not in hers
        ]
        for place, mark in enumerate(report.marks):
            if (mark.notebook, mark.exercise) == (item.notebook, item.name):
                report.marks[place] = replace(mark, status="marked", points=points)


def _give_notebook(report: StudentReport, whole: Item, points: float) -> None:
    """Add a mark that makes up the difference, so that she keeps her feedback."""
    report.marks = [m for m in report.marks if m.notebook != whole.name or m.points is not None]
    marks = report.by_notebook().get(whole.name, [])
    rest = round(whole.points - sum(mark.possible for mark in marks), 4)
    said = f"Your teacher set this notebook's mark to {as_text(points)} of {as_text(whole.points)}."
    change = round(points - points_of(marks), 4)
    report.marks.append(Mark(whole.name, whole.name, "marked", change, rest, said))


def _key(name: str) -> str:
    return normalize("NFC", name).strip().casefold()
