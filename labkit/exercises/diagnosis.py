"""Why an answer failed: a name that is taken over, a helper, or one of its own lines."""

import linecache
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from labkit.exercises.common_mistakes import IN_A_HELPER
from labkit.exercises.copying.harmless import BUILTINS
from labkit.exercises.copying.isolation import unless_refused
from labkit.exercises.copying.program import Program
from labkit.exercises.exercise import Exercise, Failure, Mistake
from labkit.exercises.lessons import Course
from labkit.exercises.repair.edits import QUESTIONS
from labkit.exercises.repair.search import Mend, Search
from labkit.exercises.repair.vocabulary import LARGE
from labkit.exercises.verdict import Examiner, repeatable_random
from labkit.tracing.authorship import blank_lines_above, namespace_of
from labkit.tracing.explanations import NAME_TAKEN, taken_over

_LINES_AROUND = 2
_KEEPS_STATE = Mistake(
    "something is kept from one call to the next",
    "That call is right when it is the first. What have the calls before it left behind?",
)


class Diagnosis(NamedTuple):
    """A failure, with any further lines of advice, and the line of its cell to look at."""

    failure: Failure
    advice: tuple[str, ...] = ()
    line: int | None = None
    kind: str = ""  # Of the edit that mends that line: a key of QUESTIONS.


def diagnose(
    course: Course,
    examiner: Examiner,
    answer: Any,
    failure: Failure,
    has_passed: Mapping[str, bool] | None = None,
) -> Diagnosis:
    """All that trials on a copy of the code can tell about this failure.

    A helper in `has_passed` has feedback of its own, so no line is looked for in it.
    """
    if failure.problem and failure.problem.cause == NAME_TAKEN:
        return Diagnosis(failure)
    with attempting_trials():
        return _by_trials(course, examiner, answer, failure, has_passed or {})
    return Diagnosis(failure)


@contextmanager
def attempting_trials() -> Iterator[None]:
    """A block that is given up quietly if the code is not harmless, or cannot be taken apart."""
    no_warnings = warnings.catch_warnings(action="ignore")  # Odd edits bring many.
    with suppress(Exception), no_warnings, repeatable_random():
        yield


def copy_for_trials(exercise: Exercise, answer: Any, failure: Failure) -> Program | None:
    """A copy of the student's code, if one can be made. Use it while `attempting_trials`."""
    if failure.retry is None or any(
        type(arg) is int and abs(arg) >= LARGE for arg in failure.case or ()
    ):
        return None
    program = Program.of(exercise.name, answer, namespace_of(answer), exercise.script_names)
    return program if exercise.name in program.listings else None


def _by_trials(
    course: Course,
    examiner: Examiner,
    answer: Any,
    failure: Failure,
    has_passed: Mapping[str, bool],
) -> Diagnosis:
    name, notebook = examiner.exercise.name, namespace_of(answer)
    program = copy_for_trials(examiner.exercise, answer, failure)
    if program is None or failure.retry is None:
        return Diagnosis(failure)
    for taken in BUILTINS:
        if taken not in program.variables and taken not in program.listings:
            continue
        if taken != name and not _failure_of(examiner, program.without([taken])):
            mistake = Mistake(NAME_TAKEN, taken_over(taken, notebook[taken]))
            return Diagnosis(replace(failure, mistake=mistake))
    if examiner.examples and not failure.ran_away:
        again = failure.retry(program.build(name))
        if again is None:
            failure = replace(failure, mistake=_KEEPS_STATE)
        elif _error_type(again) != _error_type(failure):
            return Diagnosis(failure)  # The copy lacks something that the original has.
    return _with_helpers(course, examiner, program, failure, has_passed)


def _error_type(failure: Failure) -> type:
    return type(failure.problem and failure.problem.error)


def _failure_of(examiner: Examiner, program: Program) -> Failure | None:
    return unless_refused(examiner.failure(program.build(examiner.exercise.name)))


def _with_helpers(
    course: Course,
    examiner: Examiner,
    program: Program,
    failure: Failure,
    has_passed: Mapping[str, bool],
) -> Diagnosis:
    """Tells the faults of the exercises that an answer calls from its own."""
    name, sound = examiner.exercise.name, program
    helpers = [
        each for each in course.helpers_of(examiner.exercise) if each.name in program.listings
    ]
    own = own_definitions(program, helpers)
    wrong: dict[str, tuple[Examiner, Failure]] = {}
    doubtful = [helper for helper in helpers if not has_passed.get(helper.name)]
    for helper in map(Examiner, doubtful):
        if found := _failure_of(helper, sound):
            if not helper.exercise.has_solution:  # Nothing can stand in, to tell whose fault it is.
                other = helper.exercise.name
                note = f"Your {other} does not pass its own check. Mend that first."
                return Diagnosis(replace(_noted(failure, note), mistake=None))
            wrong[helper.exercise.name] = helper, found
            sound = sound.using(**{helper.exercise.name: helper.exercise.solution})
    if not wrong:
        line = failure.problem and failure.problem.line
        if line and any(line.function == helper.name for helper in helpers):
            note = f"Your {line.function} passes its own check, so look at what it is given."
            failure = _noted(failure, note)
        mend = Search(examiner, own, _agreeing(failure)).run(program, failure)
        return _repaired(mend, program, failure, name)

    (helper, found), *others = wrong.values()
    names = f"{helper.exercise.author} {' and '.join(wrong)}"
    blame = " ".join(f"Your {each} does not pass its own check." for each in wrong)
    if still := _failure_of(examiner, sound):
        note = f"{blame} But with {names}, your {name} is still not right."
        failure = replace(_noted(failure, note), mistake=None)  # It may be the helper's.
        mend = Search(examiner, own).run(sound, still)
        return _repaired(mend, program, failure, name, f"the check pass with {names}")
    first = helper.exercise.name
    advice = f"{blame} With {names}, your {name} is right. Run check({first})."
    failure = replace(failure, mistake=Mistake(IN_A_HELPER, advice))
    if others or first in has_passed:
        return Diagnosis(failure)
    mend = Search(helper, own - {name} | {first}).run(program, found)
    return _repaired(mend, program, failure, name, f"{first} pass its check")


def own_definitions(program: Program, helpers: list[Exercise]) -> set[str]:
    """Those that a search may edit: not other exercises, nor what only the scripts use."""
    return program.listings.keys() - {helper.name for helper in helpers} - program.borrowed


def _noted(failure: Failure, note: str) -> Failure:
    return replace(failure, what_happened=f"{failure.what_happened}\n{note}")


def _agreeing(failure: Failure) -> list[str]:
    return list(failure.mistake.mended_by) if failure.mistake else []


def _repaired(
    mend: Mend | None,
    program: Program,
    failure: Failure,
    answer: str,
    outcome: str = "the check pass",
) -> Diagnosis:
    if mend is None:
        return Diagnosis(failure)
    if _agreeing(failure) and mend.kind not in _agreeing(failure):
        failure = replace(failure, mistake=None)  # The edit was run, and the mistake is a guess.
    file = program.files[mend.name]
    line = mend.line + blank_lines_above(file)
    place = f"line {line}"
    if mend.name != answer:
        place += f", in {mend.name}"
    there = "there"
    for other in mend.other_lines:
        there += f" and on line {other + blank_lines_above(file)}"
    advice = (
        f"Look at {place}: {QUESTIONS[mend.kind]}",
        f"A small change {there} makes {outcome}.",
        *_excerpt(file, line),
    )
    return Diagnosis(failure, advice, line, mend.kind)


def _excerpt(file: str, marked: int) -> list[str]:
    """A few numbered lines of a cell, with an arrow at the marked one."""
    rows = []
    for number, line in enumerate(linecache.getlines(file), 1 + blank_lines_above(file)):
        if abs(number - marked) <= _LINES_AROUND and line.strip():
            arrow = "→" if number == marked else " "
            rows.append(f"{arrow} {number:3} | {line.rstrip()}")
    return rows
