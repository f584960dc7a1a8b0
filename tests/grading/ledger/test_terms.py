"""Random terms, played against a simple model: no mark is lost, stale or misplaced."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from labkit.grading.ledger.database import Ledger
from labkit.grading.marking.answers import answers_to_mark
from tests.grading.handing_in import RECURSION
from tests.grading.term import work
from tests.grading.to_mark import give

STUDENTS = {"ada": 1, "иван": 2, "олег": 3}


class Killed(BaseException):
    pass


class Model:
    """Each student's attempts, and the set of marks that stand for each answer or attempt."""

    def __init__(self):
        self.attempts = {name: [] for name in STUDENTS}  # Each is (points, number, words).
        self.marks = {}  # Each mark is (points, what tells it from an equal one).
        self.overridden = {}  # By name: the attempt, the points, and the attempts known then.

    def counting(self, name):
        if name not in self.overridden:
            return max(self.attempts[name])
        attempt, points, known = self.overridden[name]
        newer = [each for each in self.attempts[name] if each not in known]
        overridden = points, *attempt[1:]
        if not newer:
            return overridden
        best = max(newer)
        mark = self.agreed(self.marks.get((name, best[2]), ()))
        with_mark = best[0] + (3 if mark is None else mark), best[1]
        return best if with_mark > overridden[:2] else overridden

    def view(self):
        """What a sheet or a panel that is opened now shows of each student."""
        view = {}
        for name in filter(self.attempts.get, STUDENTS):
            words = self.counting(name)[2]
            view[name] = words, frozenset(self.marks.get((name, words), ()))
        return view

    def enter(self, name, seen, points):
        words, replaced = seen
        if points != self.agreed(replaced):
            standing = self.marks.get((name, words), set()) - replaced
            self.marks[name, words] = standing | {(points, object())}

    def agreed(self, marks):
        values = {points for points, _ in marks}
        return values.pop() if len(values) == 1 else None

    def total(self, name):
        points, number, words = self.counting(name)
        if name in self.overridden and self.overridden[name][0][1] == number:
            return points
        return points + (self.agreed(self.marks.get((name, words), ())) or 0)


class Play:
    def __init__(self, term, seed, monkeypatch):
        self.term, self.chance, self.monkeypatch = term, random.Random(seed), monkeypatch
        self.model, self.number = Model(), 100
        self.downloads, self.sheets, self.panels = [], [], []

    def download(self):
        """New work arrives. It may be graded much later."""
        attempts = {}
        for name in self.chance.sample(list(STUDENTS), self.chance.randint(1, 3)):
            self.number += 1
            words = self.chance.choice(["Да.", "Но.", "Yes."])
            attempts[name] = self.chance.choice([0, 3, 6]), self.number, words
        self.downloads.append(attempts)

    def grade(self):
        attempts = self.chance.choice(self.downloads)
        files = {
            f"{name}_{STUDENTS[name]}_{number}_x.ipynb": work(points, words, draft=number)
            for name, (points, number, words) in attempts.items()
        }
        if self.chance.random() < 0.3:
            self.until_killed(files)
        self.term.grade(files)
        for name, attempt in attempts.items():
            if attempt not in self.model.attempts[name]:
                self.model.attempts[name].append(attempt)

    def until_killed(self, files):
        steps = iter(range(self.chance.randrange(20)))

        def dying(function):
            def step(*args):
                if next(steps, None) is None:
                    raise Killed
                return function(*args)

            return step

        with self.monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(Ledger, "commit", dying(Ledger.commit))
            patch.setattr(Path, "replace", dying(Path.replace))
            self.term.grade(files)

    def open_sheet_and_panel(self):
        self.term.grade()
        self.sheets.append((self.term.open(), self.model.view(), set()))
        self.panels.append((answers_to_mark(self.term.out), self.model.view()))

    def save_a_sheet(self):
        sheet, view, typed = self.chance.choice(self.sheets)
        name, points = self.chance.choice(list(view)), self.chance.randint(0, 3)
        if name not in typed:
            typed.add(name)
            sheet.type(name, points=str(points))
            if not any(
                s is not sheet and s.row(name) == sheet.row(name) for s in self.copies(name)
            ):
                self.model.enter(name, view[name], points)
        sheet.save(self.chance.choice(["utf-8-sig", "cp1252", "cp1251", "utf-16"]))
        self.term.grade()

    def copies(self, name):
        """The same edit in two copies of one row is one edit."""
        return [sheet for sheet, _, typed in self.sheets if name in typed]

    def mark_in_a_panel(self):
        answers, view = self.chance.choice(self.panels)
        name, points = self.chance.choice(list(view)), self.chance.randint(0, 3)
        give(self.term.out, answers["definitions", name], points, "")
        self.model.enter(name, view[name], points)
        words = view[name][0]
        view[name] = words, frozenset(self.model.marks.get((name, words), ()))

    def override(self):
        name, points = self.chance.choice(list(self.model.view())), self.chance.choice([0, 4, 20])
        if name not in self.model.overridden:
            self.term.grade()
            self.term.open("overrides.csv").add(name, RECURSION, str(points)).save()
            known = list(self.model.attempts[name])
            self.model.overridden[name] = self.model.counting(name), points, known


@pytest.mark.parametrize("seed", range(8))
def test_a_random_term(term, seed, monkeypatch):
    play = Play(term, seed, monkeypatch)
    moves = [play.download, play.grade, play.open_sheet_and_panel]
    others = [play.grade, play.override, *[play.save_a_sheet, play.mark_in_a_panel] * 2]
    for move in moves + play.chance.choices(moves + others, k=25):
        move()
        if play.chance.random() < 0.3 and play.model.view():
            check(term, play.model)
    check(term, play.model)


def check(term, model):
    assert "kept" not in term.grade()
    totals = {name: float(total) for name, total in term.column("total").items()}
    assert totals == {name: model.total(name) for name in model.view()}
    for name, (words, marks) in model.view().items():
        row = term.open().row(name)
        assert row["answer"] == words
        if model.agreed(marks) is None:
            assert all(str(points) in row["labkit says"] for points, _ in marks)
        is_undecided = (
            name in model.overridden and model.overridden[name][2] != model.attempts[name]
        )
        assert ("Newer work" in term.column("problem")[name]) == is_undecided
