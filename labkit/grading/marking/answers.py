"""The answers that are marked by hand, and saving a mark for one."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from labkit.grading.ledger.database import LEDGER, open_ledger
from labkit.grading.ledger.entries import COMMENT, POINTS, Shown, enter, read_entries
from labkit.grading.ledger.folder import locked
from labkit.grading.ledger.records import Record
from labkit.grading.marks import GradingError, Mark, as_text
from labkit.grading.results import Results, no_results


@dataclass
class ToMark:
    """An answer, and what the panel has shown of its mark."""

    record: Record
    mark: Mark
    shown: Shown

    def for_page(self) -> dict[str, Any]:
        """The mark as it stands."""
        points = self.shown.cells.get(POINTS)
        return {
            "points": float(points) if points else None,
            "comment": self.shown.cells.get(COMMENT, ""),
            "note": self.shown.note,
        }


def answers_to_mark(out: Path) -> dict[tuple[str, str], ToMark]:
    """The answers that are marked by hand, under their item and their student's label."""
    if not ((out / LEDGER).exists() or (out / "scores.csv").exists()):
        raise no_results(out)
    results = Results(out)
    items: dict[str, list[ToMark]] = {}  # She marks one item for the whole class, then the next.
    for record in results.records:
        for lesson in results.lessons:
            for slot, mark in record.by_hand(record.counting(lesson).kept).items():
                shown = record.shown(slot)
                if mark.written is not None or shown.cells or shown.note:
                    items.setdefault(slot.item, []).append(ToMark(record, mark, shown))
    if not items:
        raise GradingError(f"There is nothing to mark by hand in {out}.")
    return {(item, each.record.student.label): each for item in items for each in items[item]}


def save_mark(out: Path, answer: ToMark, points: float | None, comment: str) -> None:
    """Enter what differs from what was shown. None and "" take back the points and the comment."""
    shown = answer.shown
    if points is not None and not 0 <= points <= shown.possible:
        raise GradingError(f"Enter a number from 0 to {as_text(shown.possible)}.")
    typed = {POINTS: as_text(points), COMMENT: comment.strip()}
    changes = {name: value for name, value in typed.items() if value != shown.cells.get(name, "")}
    student = answer.record.number
    with open_ledger(out) as ledger:
        enter(ledger, shown, changes, "the marking panel")
        entries = read_entries(ledger, student)[student]
    answer.shown = replace(answer.record, entries=entries).shown(shown.slot)


def renew_results(out: Path) -> str:
    """Write the sheets, pages and zips again, and say how it went."""
    with locked(out):
        results = Results(out)
        return "\n".join([results.summary.headline(), *results.publish()])
