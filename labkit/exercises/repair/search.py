"""Tries edits of the student's code, the likeliest first, until one makes the whole check pass."""

import ast
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from labkit.exercises.copying.listing import source_of
from labkit.exercises.copying.program import Program
from labkit.exercises.exercise import Failure
from labkit.exercises.repair.ranking import Candidate, Ranking
from labkit.exercises.repair.trials import Place, Trials
from labkit.exercises.repair.vocabulary import Reference, assigned_in, names_in, unread_in
from labkit.exercises.verdict import Examiner
from labkit.tracing.budget import TRIAL_BUDGET
from labkit.tracing.redirect_io import setting

_STEPS_FOR_A_FIRST_MEND = 600_000
_STEPS_FOR_A_RIVAL = 100_000


class Mend(NamedTuple):
    """Where an edit was made: in which definition, and on which line of its cell."""

    name: str
    line: int
    kind: str
    other_lines: list[int]


class Search:
    """One search, among the definitions that are `editable`. The kinds in `first` go first."""

    def __init__(
        self, examiner: Examiner, editable: Collection[str], first: Sequence[str] = ()
    ) -> None:
        self._examiner = examiner
        self._editable = editable
        self._first = first
        self._trials = Trials(examiner)
        self._lines_run: set[Place] = set()
        self._tried: set[object] = set()

    def run(self, program: Program, failure: Failure) -> Mend | None:
        """The likeliest mend, unless one on another line is just as likely."""
        budget = self._trials.budget
        with setting(TRIAL_BUDGET, budget):
            candidates = self._candidates(program, failure)
            best = self._first_mend(program, candidates)
            if best is None:
                return None
            until = budget.steps + _STEPS_FOR_A_RIVAL
            for rival in candidates:
                if rival.doubt > best.doubt or budget.steps > until:
                    break
                if rival.place == best.place:
                    continue
                if self._mends(program, rival) or budget.steps_left == 0:
                    return None
        name, line = best.place
        return Mend(name, line, best.edit.kind, best.edit.other_lines(program.listings[name]))

    def finds_any(self, program: Program, failure: Failure) -> bool:
        """Whether there is a mend, on whichever line."""
        with setting(TRIAL_BUDGET, self._trials.budget):
            return self._first_mend(program, self._candidates(program, failure)) is not None

    def _first_mend(self, program: Program, candidates: Iterator[Candidate]) -> Candidate | None:
        for candidate in candidates:
            if self._trials.budget.steps > _STEPS_FOR_A_FIRST_MEND:
                break
            if self._mends(program, candidate):
                return candidate
        return None

    def _candidates(self, program: Program, failure: Failure) -> Iterator[Candidate]:
        """The edits to try, the likeliest first."""
        visits = self._trials.begin(program, failure)
        if visits is None:
            return
        self._lines_run = set(visits)
        reference = Reference(self._examiner.exercise.solution)
        ranking = Ranking(program, reference, visits, self._first, self._trials.budget)
        yield from ranking.candidates(self._editable, failure.problem is not None)

    def _mends(self, program: Program, candidate: Candidate) -> bool:
        """Whether the edit gives a right program, in which each line still has its use."""
        name = candidate.place[0]
        listing = candidate.edit.made_to(program.listings[name])
        fingerprint = hash((name, *[(row.depth, row.text) for row in listing]))
        if fingerprint in self._tried:
            return False
        self._tried.add(fingerprint)
        edited = program.edited(name, listing)
        answer = self._trials.answer_of(edited)
        if answer is None or self._trials.run_test(self._trials.failing_tests[0], answer):
            return False
        is_deletion = candidate.edit.kind in ("needless", "extra")
        before = ast.parse(source_of(program.listings[name]))
        after = ast.parse(source_of(listing))
        if not is_deletion and len(unread_in(after)) > len(unread_in(before)):
            return False
        # A variable that is worked out in several places was meant for something.
        if any(_store_count(variable, after) > 1 for variable in unread_in(after)):
            return False
        if _idle_tests(after) > _idle_tests(before):
            return False
        return self._trials.passes(edited, self._lines_run & edited.places())


def _store_count(variable: str, tree: ast.AST) -> int:
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return [name.id for name in names].count(variable)


def _idle_tests(tree: ast.AST) -> int:
    """How many variables are tested by a `while` that never changes them."""
    count = 0
    for loop in ast.walk(tree):
        if isinstance(loop, ast.While):
            tested = set(names_in(loop.test)) & set(assigned_in(tree))
            count += len(tested - set(assigned_in(loop)))
    return count
