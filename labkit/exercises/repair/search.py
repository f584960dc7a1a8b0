"""Tries edits of her code, the likeliest first, until one makes the whole check pass."""

from collections.abc import Collection, Iterable, Iterator, Sequence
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
    """Where an edit was made: in which of her definitions, and on which line of its cell."""

    name: str
    line: int
    kind: str


class _Attempt(NamedTuple):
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
        self._examiner, self._editable, self._first = examiner, editable, first
        self._reference = Reference(examiner.exercise.solution)
        self._trials = Trials(examiner)
        self._tried: set[object] = set()
        self._promising: list[_Attempt] = []

    def run(self, program: Program, failure: Failure) -> tuple[Mend, ...]:
        """The one or two mends that make the check pass, or none."""
        trials = self._trials
        with setting(TRIAL_BUDGET, trials.budget):
            if failure.retry is None or (answer := trials.answer_of(program)) is None:
                return ()
            if failure.ran_away:
                trials.failing_tests.append(FailingTest(failure.retry, FEWEST_STEPS))
            elif trials.keep_if_failing(failure.retry, answer) is None:
                # It fails only after other calls, so nothing less than the whole check shows it.
                trials.failing_tests.append(
                    FailingTest(self._examiner.failure, trials.budget.steps_each)
                )
            if mends := self._one_more_edit(_Attempt(program, ()), _STEPS_FOR_ONE_EDIT):
                return mends
            for attempt in (
                [] if self._one_slip else sorted(self._promising, key=self._failure_count)
            ):
                if mends := self._one_more_edit(
                    attempt, min(STEPS, trials.steps + _STEPS_FOR_A_SECOND)
                ):
                    return mends
        return ()

    def _one_more_edit(self, start: _Attempt, until: int) -> tuple[Mend, ...]:
        trials = self._trials
        if trials.steps > until or (found := trials.first_failure(start.program)) is None:
            return ()
        failing_test, before, lines_run = found
        for name, edit in self._edits(start, before, lines_run):
            if trials.steps > until:
                break
            listing = start.program.listings[name]
            program = start.program.edited(name, edit.made_to(listing))
            if not self._is_new(program) or (answer := trials.answer_of(program)) is None:
                continue
            mends = (*start.mends, Mend(name, edit.line_in(listing), edit.kind))
            after = trials.run_test(failing_test, answer)
            if after is None and trials.passes(program):
                return mends
            if not start.mends and (after is None or _got_further(before, after, edit)):
                self._promising.append(_Attempt(program, mends))
        return ()

    def _is_new(self, program: Program) -> bool:
        count = len(self._tried)
        self._tried.add(hash(tuple(row[:2] for rows in program.listings.values() for row in rows)))
        return len(self._tried) > count

    def _failure_count(self, attempt: _Attempt) -> int:
        """How many of the kept tests it fails."""
        trials = self._trials
        if trials.steps > (STEPS + _STEPS_FOR_ONE_EDIT) / 2:
            return len(trials.failing_tests)
        answer = trials.answer_of(attempt.program)
        return sum(
            trials.run_test(failing_test, answer) is not None
            for failing_test in trials.failing_tests
        )

    def _edits(
        self, start: _Attempt, failure: Failure, lines_run: set[tuple[str, int]]
    ) -> Iterator[tuple[str, CodeEdit]]:
        """The edits that could mend this failure, each with its definition's name."""
        listings = {n: rows for n, rows in start.program.listings.items() if n in self._editable}
        known = [*start.program.listings, *start.program.variables]
        line = failure.problem and failure.problem.error and failure.problem.line
        crash = (line.filename, line.number) if line else None

        def in_order(edits: Iterable[tuple[str, CodeEdit]]) -> Iterator[tuple[str, CodeEdit]]:
            ranked = []
            for name, edit in edits:
                self._trials.budget.steps += _COST_OF_LISTING_AN_EDIT
                place, kind = (trial_file(name), edit.row + 1), edit.kind
                if place in lines_run or edit.stop != edit.start + 1 or kind in _REVIVING:
                    rank = _RANKS[kind] - _HEAD_START * (place == crash and kind in LIKELY)
                    ranked.append(((kind not in first, rank), (name, edit)))
            return (each for _, each in sorted(ranked, key=lambda pair: pair[0]))

        first = {*self._first, *(mend.kind for mend in start.mends)}  # A slip is often made twice.
        kinds = {*LIKELY, start.mends[0].kind} if start.mends else set(QUESTIONS)
        kinds -= set() if failure.problem else {"parameters"}
        yield from in_order(
            (name, edit)
            for name, rows in listings.items()
            for edit in small_edits(rows, self._reference, known)
            if edit.kind in kinds
        )
        if not (start.mends or self._one_slip):
            yield from in_order(
                (name, edit)
                for name, rows in listings.items()
                for edit in borrowed_edits(rows, self._reference)
            )


def _got_further(before: Failure, after: Failure, edit: CodeEdit) -> bool:
    """Whether an edit got past the error on its line, or gave a result more like the right one."""
    if before.problem is None:
        return after.likeness > before.likeness
    if before.problem.line is None or before.problem.line.number != edit.row + 1:
        return False
    return not (after.problem and after.problem.line) or after.problem.line.number > edit.row + 1
