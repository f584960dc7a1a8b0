"""Tries edits of the student's code, the likeliest first, until one makes the whole check pass."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from labkit.exercises.exercise import Failure
from labkit.exercises.repair.candidates import borrowed_edits, small_edits
from labkit.exercises.repair.edits import LIKELY, QUESTIONS, CodeEdit
from labkit.exercises.repair.program import Program, trial_file
from labkit.exercises.repair.trials import FEWEST_STEPS, FailingTest, Trials
from labkit.exercises.repair.vocabulary import Reference
from labkit.exercises.verdict import Examiner
from labkit.tracing.budget import TRIAL_BUDGET
from labkit.tracing.redirect_io import setting

# The search is bounded by steps, not by time, so that it finds the same on any machine.
STEPS = 1_350_000
_STEPS_FOR_ONE_EDIT = 800_000
_STEPS_FOR_A_SECOND = 250_000  # After each first edit that brought progress.
_COST_OF_LISTING_AN_EDIT = 20
_RANKS = {kind: rank for rank, kind in enumerate(QUESTIONS)}
_HEAD_START = 12  # In ranks, for an edit of the line that raised an error.
# These can bring to life a line that did not run.
_REVIVING = ("branch", "parameters", "spelling", "indentation", "out of the loop")


class Mend(NamedTuple):
    """Where an edit was made: in which definition, and on which line of its cell."""

    name: str
    line: int
    kind: str


class _Edited(NamedTuple):
    program: Program
    mends: tuple[Mend, ...]


class Search:
    """One search, among the definitions that are `editable`. The kinds in `first` go first.

    With `one_slip`, it makes just one edit, and borrows no code from the solution.
    """

    def __init__(
        self,
        examiner: Examiner,
        editable: Collection[str],
        first: Sequence[str] = (),
        one_slip: bool = False,
    ) -> None:
        self._one_slip = one_slip
        self._examiner = examiner
        self._editable = editable
        self._first = first
        self._reference = Reference(examiner.exercise.solution)
        self._trials = Trials(examiner)
        self._tried: set[object] = set()
        self._promising: list[_Edited] = []

    def run(self, program: Program, failure: Failure) -> tuple[Mend, ...]:
        """The one or two mends that make the check pass, or none."""
        trials = self._trials
        with setting(TRIAL_BUDGET, trials.budget):
            if failure.retry is None:
                return ()
            answer = trials.answer_of(program)
            if answer is None:
                return ()
            if failure.ran_away:
                trials.failing_tests.append(FailingTest(failure.retry, FEWEST_STEPS))
            elif trials.keep_if_failing(failure.retry, answer) is None:
                # It fails only after other calls, so nothing less than the whole check shows it.
                whole_check = FailingTest(self._examiner.failure, trials.budget.steps_each)
                trials.failing_tests.append(whole_check)
            mends = self._one_more_edit(_Edited(program, ()), _STEPS_FOR_ONE_EDIT)
            if mends or self._one_slip:
                return mends
            for edited in sorted(self._promising, key=self._failure_count):
                until = min(STEPS, trials.steps + _STEPS_FOR_A_SECOND)
                if mends := self._one_more_edit(edited, until):
                    return mends
        return ()

    def _one_more_edit(self, start: _Edited, until: int) -> tuple[Mend, ...]:
        trials = self._trials
        if trials.steps > until:
            return ()
        found = trials.first_failure(start.program)
        if found is None:
            return ()
        failing_test, before, lines_run = found
        for name, edit in self._edits(start, before, lines_run):
            if trials.steps > until:
                break
            listing = start.program.listings[name]
            program = start.program.edited(name, edit.made_to(listing))
            if not self._is_new(program):
                continue
            answer = trials.answer_of(program)
            if answer is None:
                continue
            mends = (*start.mends, Mend(name, edit.line_in(listing), edit.kind))
            after = trials.run_test(failing_test, answer)
            if after is None and trials.passes(program):
                return mends
            if not start.mends and (after is None or _got_further(before, after, edit)):
                self._promising.append(_Edited(program, mends))
        return ()

    def _is_new(self, program: Program) -> bool:
        lines = []
        for listing in program.listings.values():
            lines += [(row.depth, row.text) for row in listing]
        fingerprint = hash(tuple(lines))
        if fingerprint in self._tried:
            return False
        self._tried.add(fingerprint)
        return True

    def _failure_count(self, edited: _Edited) -> int:
        """How many of the kept tests it fails."""
        trials = self._trials
        if trials.steps > (STEPS + _STEPS_FOR_ONE_EDIT) / 2:
            return len(trials.failing_tests)
        answer = trials.answer_of(edited.program)
        return sum(trials.run_test(test, answer) is not None for test in trials.failing_tests)

    def _edits(
        self, start: _Edited, failure: Failure, lines_run: set[tuple[str, int]]
    ) -> Iterator[tuple[str, CodeEdit]]:
        """The edits that could mend this failure, each with its definition's name."""
        program = start.program
        known = [*program.listings, *program.variables]
        kinds = _kinds_to_try(start.mends, failure)
        crash = _place_of_error(failure)
        first = set(self._first)
        first.update(mend.kind for mend in start.mends)  # A slip is often made twice.

        def priority(candidate: tuple[str, CodeEdit]) -> tuple[bool, int]:
            name, edit = candidate
            rank = _RANKS[edit.kind]
            if _place_of(name, edit) == crash and edit.kind in LIKELY:
                rank -= _HEAD_START
            return edit.kind not in first, rank

        def in_order(edits: list[tuple[str, CodeEdit]]) -> list[tuple[str, CodeEdit]]:
            self._trials.budget.steps += _COST_OF_LISTING_AN_EDIT * len(edits)
            useful = [(name, edit) for name, edit in edits if _could_matter(name, edit, lines_run)]
            return sorted(useful, key=priority)

        editable = [name for name in program.listings if name in self._editable]
        small = []
        for name in editable:
            for edit in small_edits(program.listings[name], self._reference, known):
                if edit.kind in kinds:
                    small.append((name, edit))
        yield from in_order(small)
        if start.mends or self._one_slip:
            return
        borrowed = []
        for name in editable:
            for edit in borrowed_edits(program.listings[name], self._reference):
                borrowed.append((name, edit))
        yield from in_order(borrowed)


def _kinds_to_try(mends: tuple[Mend, ...], failure: Failure) -> set[str]:
    """After a first mend, only the likely kinds are tried, and the kind of that mend."""
    kinds = {*LIKELY, mends[0].kind} if mends else set(QUESTIONS)
    if failure.problem is None:
        kinds.discard("parameters")
    return kinds


def _place_of(name: str, edit: CodeEdit) -> tuple[str, int]:
    return trial_file(name), edit.row + 1


def _place_of_error(failure: Failure) -> tuple[str, int] | None:
    problem = failure.problem
    if problem and problem.error and problem.line:
        return problem.line.filename, problem.line.number
    return None


def _could_matter(name: str, edit: CodeEdit, lines_run: set[tuple[str, int]]) -> bool:
    """False for an edit of just one line that did not run, and that still would not."""
    is_one_line = edit.stop == edit.start + 1
    return _place_of(name, edit) in lines_run or not is_one_line or edit.kind in _REVIVING


def _got_further(before: Failure, after: Failure, edit: CodeEdit) -> bool:
    """Whether an edit got past the error on its line, or gave a result more like the right one."""
    if before.problem is None:
        return after.likeness > before.likeness
    if before.problem.line is None or before.problem.line.number != edit.row + 1:
        return False
    if after.problem is None or after.problem.line is None:
        return True
    return after.problem.line.number > edit.row + 1
