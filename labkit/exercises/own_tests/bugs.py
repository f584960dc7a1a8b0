"""Wrong versions of an exercise's answer, for a student's examples to catch."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from labkit.exercises.comparing import any_failure
from labkit.exercises.copying.program import Program
from labkit.exercises.diagnosis import attempting_trials
from labkit.exercises.exercise import Exercise
from labkit.exercises.repair.slips import slips_in
from labkit.exercises.scripts.judging import ScriptCheck
from labkit.exercises.tables import ResultTable
from labkit.exercises.values import show_call
from labkit.exercises.verdict import Examiner
from labkit.tracing.authorship import is_student_code, namespace_of

_FEWEST_BUGS = 4  # Small edits make up the number, where an exercise lists fewer mistakes.
_MOST_EDITS_TRIED = 30


class Bug(NamedTuple):
    """A wrong version, and the name of its mistake if it has one."""

    version: Any
    name: str = ""


def bugs_of(exercise: Exercise, right: Any) -> list[Bug]:
    """One version for each listed mistake, and then small edits of the `right` answer."""
    by_name: dict[str, Bug] = {}
    for mistake in exercise.mistakes:
        if mistake.acts_like and not isinstance(mistake.acts_like, ResultTable):
            by_name.setdefault(mistake.name, Bug(mistake.acts_like, mistake.name))
    bugs = list(by_name.values())
    if len(bugs) < _FEWEST_BUGS and is_student_code(right):
        with attempting_trials():
            bugs += islice(_edited(exercise, right), _FEWEST_BUGS - len(bugs))
    return bugs


def _edited(exercise: Exercise, right: Any) -> Iterator[Bug]:
    """Edits that the check fails, each on another line. One that crashes is too easy to catch."""
    name = exercise.name
    variables = namespace_of(right)
    program = Program.of(name, right, variables, exercise.script_names)
    listing = program.listings[name]
    examiner = Examiner(exercise)
    rows_used = set()
    for edit in slips_in(listing, right, variables)[:_MOST_EDITS_TRIED]:
        if edit.row in rows_used:
            continue
        version = program.edited(name, edit.made_to(listing)).build(name)
        failure = version and examiner.failure(version)
        if failure and not failure.problem:
            rows_used.add(edit.row)
            yield Bug(version)


def nudges_about(exercise: Exercise, bug: Bug) -> list[str]:
    """What its mistake is, and then where it shows."""
    nudges = []
    if bug.name:
        nudges.append(f'One that escaped has the mistake "{bug.name}". What would show that?')
    failure = any_failure(exercise, Examiner(exercise).examples, bug.version)
    if failure and failure.case:
        call = show_call(exercise.name, failure.case)
        nudges.append(f"One that escaped is wrong about {call}. What should that give?")
    elif failure := ScriptCheck(exercise).first_difference(bug.version):
        nudges.append(f"This is how one that escaped goes wrong.\n{failure.what_happened}")
    return nudges
