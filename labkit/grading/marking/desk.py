"""One marker's view of the answers, kept in step with what the others do."""

import uuid
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from labkit.grading.ledger.claims import Claim, add_claim, drop_claims, read_claims
from labkit.grading.ledger.database import Ledger, open_ledger
from labkit.grading.ledger.entries import read_entries
from labkit.grading.ledger.students import alias_of
from labkit.grading.marking.answers import ToMark, answers_to_mark, renew_results, save_mark
from labkit.grading.marking.work import work_html
from labkit.grading.marks import marker_name

HELD_AT_ONCE = 3  # So that the page can turn to the next answer without asking.

Json = dict[str, Any]


class Desk:
    """Answers the page's requests. Each names its student, so no delay can misplace a mark."""

    def __init__(self, out: Path, marker: str, hide_names: bool) -> None:
        self._out = out
        self._hides_names = hide_names
        answers = answers_to_mark(out)
        with open_ledger(out) as ledger:
            salt = ledger.setting("id")
            name = marker_name(marker or ledger.setting("marker", ""))
        self._claim = Claim(name, uuid.uuid4().hex)
        self._now = 0  # The latest event that has been taken in.
        self._answers: dict[str, dict[str, ToMark]] = {}  # By item, and by the name that is shown.
        self._by_student: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for (item, label), answer in answers.items():
            student = alias_of(answer.record.number, salt) if hide_names else label
            self._answers.setdefault(item, {})[student] = answer
            self._by_student[answer.record.number].append((item, student))
            self._now = max(self._now, answer.shown.seen)
        if hide_names:  # Or their order would tell.
            for item, by_alias in self._answers.items():
                self._answers[item] = dict(sorted(by_alias.items()))

    def start(self) -> Json:
        """The marker, the items, the first that has work left, and any conflicts."""
        items = []
        conflicts = []
        unfinished = []
        for name, answers in self._answers.items():
            item = next(iter(answers.values())).item
            rubric = [criterion._asdict() for criterion in item.rubric]
            about = {"possible": item.points, "isByHand": item.written, "rubric": rubric}
            items.append({"name": name} | about)
            rows = [self._row(name, student) for student in answers if answers[student].shown.note]
            conflicts += [row for row in rows if row["isConflict"]]
            if item.written and any(answer.is_due for answer in answers.values()):
                unfinished.append(name)
        first = [*unfinished, *self._answers][0]
        about = {"marker": self._claim.marker, "first": first, "now": self._now}
        return about | {"items": items, "rows": conflicts}

    def news(self, item: str, student: str, since: int) -> Json:
        """The marks that changed after an event, and who holds which answers to this item.

        The marker is looking at `student`. With none, all the item's answers are listed.
        """
        with open_ledger(self._out) as ledger:
            changed = self._catch_up(ledger, since)
            mine, holders = self._share_out(ledger, self._answers[item], student)
        listed = [] if student else [(item, each) for each in self._answers[item]]
        rows = [self._row(*key) for key in dict.fromkeys(listed + changed)]
        return {"now": self._now, "rows": rows, "mine": mine, "holders": holders}

    def work(self, item: str, student: str) -> str:
        """What is to be marked, as HTML. It is sent only when it is wanted."""
        return work_html(self._answers[item][student])

    def save(self, item: str, student: str, changes: Json, seen: int) -> Json:
        """Enter changes to what the page showed at event `seen`, and give what stands."""
        answer = self._answers[item][student]
        as_shown = replace(answer, shown=replace(answer.shown, seen=seen))
        save_mark(self._out, as_shown, changes, self._claim.marker)
        self._answers[item][student] = as_shown
        return self._row(item, student)

    def renew(self) -> str:
        """Bring the totals and pages up to date."""
        lines = renew_results(self._out)
        return lines[0] if self._hides_names else "\n".join(lines)

    def leave(self) -> None:
        """Let the others have the answers that this panel holds."""
        with open_ledger(self._out) as ledger:
            drop_claims(ledger, self._claim)

    def _catch_up(self, ledger: Ledger, since: int) -> list[tuple[str, str]]:
        changed = []
        students = ledger.execute("SELECT DISTINCT +student FROM entries WHERE at > ?", [since])
        for [number] in students.fetchall():
            entries = read_entries(ledger, number)[number]
            for item, student in self._by_student[number]:
                self._answers[item][student].catch_up(entries)
                changed.append((item, student))
        self._now = ledger.now()
        return changed

    def _share_out(
        self, ledger: Ledger, answers: dict[str, ToMark], current: str
    ) -> tuple[list[str], list[tuple[str, str]]]:
        """The unmarked answers that are this marker's, in turn, and who has each of the others."""
        claims = read_claims(ledger)
        drop_claims(ledger, self._claim)
        students = list(answers)
        place = students.index(current) if current else 0
        held, in_share, free, holders = [], [], [], []
        for student in students[place:] + students[:place]:
            if not answers[student].is_due:
                continue
            claim = claims.get(answers[student].shown.slot)
            if claim is None:
                free.append(student)
            elif claim == self._claim:
                held.append(student)
            elif not claim.panel and claim.marker.casefold() == self._claim.marker.casefold():
                in_share.append(student)
            else:
                holders.append((student, claim.marker))
        looked_at = [current] if current in free + held else []
        wanted = looked_at if in_share else list(dict.fromkeys(looked_at + held + free))
        for student in wanted[:HELD_AT_ONCE]:
            add_claim(ledger, answers[student].shown.slot, self._claim)
        return in_share + wanted[:HELD_AT_ONCE], holders

    def _row(self, item: str, student: str) -> Json:
        answer = self._answers[item][student]
        entered = answer.record.entered(answer.shown.slot)
        return {
            "item": item,
            "student": student,
            "status": answer.mark.status,
            "seen": answer.shown.seen,
            "points": entered.points,
            "ticks": entered.ticks,
            "comment": entered.comment,
            "marker": entered.marker,
            "note": answer.shown.note,
            "isConflict": entered.is_conflict,
        }
