"""Why an answer failed: a name that is taken over, a helper, or one of its own lines."""

import builtins
import dis
import linecache
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from labkit.cards.card import Card
from labkit.cards.pictures import is_picture
from labkit.exercises.common_mistakes import IN_A_HELPER
from labkit.exercises.exercise import Failure, Mistake
from labkit.exercises.lessons import Course
from labkit.exercises.repair.edits import QUESTIONS
from labkit.exercises.repair.isolation import files_left_alone
from labkit.exercises.repair.program import Program
from labkit.exercises.repair.search import Mend, Search
from labkit.exercises.repair.vocabulary import LARGE
from labkit.exercises.verdict import Examiner, repeatable_random
from labkit.tracing.authorship import blank_lines_above, code_of, global_names, namespace_of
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
    found = Diagnosis(failure)
    # The verdict and the points must not depend on whether the code can be taken apart.
    with suppress(Exception), files_left_alone(), repeatable_random():
        found = _by_trials(course, examiner, answer, failure, has_passed or {})
    if not (found.line or found.failure.mistake) and (names := _outside_variables(answer)):
        return found._replace(advice=(f"It reads {names} from outside, and ignores a parameter.",))
    return found


def copy_for_trials(name: str, answer: Any, failure: Failure) -> Program | None:
    """A copy of the student's code, if one can be made and is safe to try edits on."""
    if failure.retry is None or any(
        type(arg) is int and abs(arg) >= LARGE for arg in failure.case or ()
    ):
        return None
    program = Program.of(name, answer, namespace_of(answer))
    return program if name in program.listings and program.is_isolated else None


def _by_trials(
    course: Course,
    examiner: Examiner,
    answer: Any,
    failure: Failure,
    has_passed: Mapping[str, bool],
) -> Diagnosis:
    name, notebook = examiner.exercise.name, namespace_of(answer)
    program = copy_for_trials(name, answer, failure)
    if program is None or failure.retry is None:
        return Diagnosis(failure)
    for taken in filter(vars(builtins).get, [*program.variables, *program.listings]):
        if taken != name and taken[0] != "_" and _passes(examiner, program.without([taken])):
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


def _outside_variables(answer: Any) -> str:
    """The notebook's own lists, cards and pictures that a function reads, if it ignores its own."""
    code, notebook = code_of(answer), namespace_of(answer)
    loads = [op.argval for op in dis.get_instructions(code)] if code else []
    # Newer Pythons load two variables in one operation.
    used = {name for each in loads for name in (each if isinstance(each, tuple) else [each])}
    if code is None or used >= set(code.co_varnames[: code.co_argcount]):
        return ""
    read = {name: notebook.get(name) for name in global_names(code)}
    data = [n for n, v in read.items() if isinstance(v, list | dict | Card) or is_picture(v)]
    return " and ".join(filter(str.islower, data))


def _passes(examiner: Examiner, program: Program) -> bool:
    return examiner.failure(program.build(examiner.exercise.name)) is None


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
    own = program.listings.keys() - {helper.name for helper in helpers}
    wrong: dict[str, tuple[Examiner, Failure]] = {}
    doubtful = [helper for helper in helpers if not has_passed.get(helper.name)]
    for helper in map(Examiner, doubtful):
        if found := helper.failure(sound.build(helper.exercise.name)):
            wrong[helper.exercise.name] = helper, found
            sound = sound.using(**{helper.exercise.name: helper.exercise.solution})
    if not wrong:
        line = failure.problem and failure.problem.line
        if line and any(line.function == helper.name for helper in helpers):
            note = f"Your {line.function} passes its own check, so look at what it is given."
            failure = _noted(failure, note)
        mends = Search(examiner, own, _agreeing(failure)).run(program, failure)
        return _repaired(mends, program, failure, name)

    names = " and ".join(wrong)
    blame = " ".join(f"Your {each} does not pass its own check." for each in wrong)
    if still := examiner.failure(sound.build(name)):
        note = f"{blame} But with labkit's {names}, your {name} is still not right."
        failure = replace(_noted(failure, note), mistake=None)  # It may be the helper's.
        mends = Search(examiner, own).run(sound, still)
        return _repaired(mends, program, failure, name, f"the check pass with labkit's {names}")
    (helper, found), *others = wrong.values()
    first = helper.exercise.name
    advice = f"{blame} With labkit's {names}, your {name} is right. Run check({first})."
    failure = replace(failure, mistake=Mistake(IN_A_HELPER, advice))
    if others or first in has_passed:
        return Diagnosis(failure)
    mends = Search(helper, own - {name} | {first}).run(program, found)
    return _repaired(mends, program, failure, name, f"{first} pass its check")


def _noted(failure: Failure, note: str) -> Failure:
    return replace(failure, what_happened=f"{failure.what_happened}\n{note}")


def _agreeing(failure: Failure) -> list[str]:
    return list(failure.mistake.mended_by) if failure.mistake else []


def _repaired(
    mends: tuple[Mend, ...],
    program: Program,
    failure: Failure,
    answer: str,
    outcome: str = "the check pass",
) -> Diagnosis:
    if not mends:
        return Diagnosis(failure)
    if _agreeing(failure) and not any(mend.kind in _agreeing(failure) for mend in mends):
        failure = replace(failure, mistake=None)  # The edit was run, and the mistake is a guess.
    advice = []
    mends = tuple(
        mend._replace(line=mend.line + blank_lines_above(program.files[mend.name]))
        for mend in dict.fromkeys(mends)
    )
    for opening, mend in zip(("Look", "Then look"), mends, strict=False):
        place = f"line {mend.line}"
        if mend.name != answer:
            place += f", in {mend.name}"
        advice.append(f"{opening} at {place}: {QUESTIONS[mend.kind]}")
    change = "A small change there makes" if len(mends) == 1 else "Two small changes make"
    advice.append(f"{change} {outcome}.")
    for file in dict.fromkeys(program.files[mend.name] for mend in mends):
        advice += _excerpt(file, {m.line for m in mends if program.files[m.name] == file})
    return Diagnosis(failure, tuple(advice), mends[0].line)


def _excerpt(file: str, marked: set[int]) -> list[str]:
    """A few numbered lines of a cell, with an arrow at the marked ones."""
    rows: list[str] = []
    last = 0
    for number, line in enumerate(linecache.getlines(file), 1 + blank_lines_above(file)):
        if any(abs(number - mark) <= _LINES_AROUND for mark in marked) and line.strip():
            if 0 < last < number - _LINES_AROUND:
                rows.append("    ⋮ |")
            arrow = "→" if number in marked else " "
            rows.append(f"{arrow} {number:3} | {line.rstrip()}")
            last = number
    return rows
