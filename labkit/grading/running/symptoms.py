"""What a failed answer does, in a form that can be compared with a classmate's."""

import ast
import re
from hashlib import sha256

from labkit.exercises.diagnosis import Diagnosis
from labkit.exercises.exercise import Call, Failure
from labkit.exercises.facts.loops import ONE_TURN
from labkit.exercises.result import CheckResult
from labkit.exercises.values import show
from labkit.grading.marks import Symptoms, line_pointed_at

CALLS_COMPARED = 20  # A slow answer is tried on fewer cases than a quick one.
QUOTED_LINE = re.compile(r"^ *Line \d+.*\n?", re.MULTILINE)
RETURNS_EARLY = "a return inside a loop ends it too soon"
MOVING_EDITS = ("out of the loop", "indentation", "needless")


def symptoms_of(
    failure: Failure, diagnosis: Diagnosis, result: CheckResult, source: str
) -> Symptoms:
    """The symptoms of a failure, with what its diagnosis and its check have found."""
    outcomes = [_outcome(call) for call in failure.wrong_calls[:CALLS_COMPARED]]
    # A test or a script has no cases, and tells what happened only in words.
    seen = outcomes or QUOTED_LINE.sub("", failure.what_happened)
    mistake = failure.mistake and failure.mistake.name
    results = sha256(ascii([seen, mistake]).encode()).hexdigest()[:16]
    names = [name for name in dict.fromkeys([result.mistake, *result.facts]) if name]
    if _returns_early(source, diagnosis, result):
        names = [RETURNS_EARLY]
    return Symptoms(failure.what_happened, results, tuple(names), diagnosis.kind)


def _returns_early(source: str, diagnosis: Diagnosis, result: CheckResult) -> bool:
    """This one idea gives many results, and has another name in each exercise that lists it."""
    lines = source.split("\n")
    in_loops = []
    for loop in ast.walk(ast.parse(source)):
        if isinstance(loop, ast.For | ast.While):
            returns = [node for node in ast.walk(loop) if isinstance(node, ast.Return)]
            in_loops += [lines[node.lineno - 1].rstrip() for node in returns]
    is_moved = diagnosis.kind in MOVING_EDITS and line_pointed_at(result.feedback) in in_loops
    return is_moved or bool(in_loops and ONE_TURN in result.facts)


def _outcome(call: Call) -> tuple[str, ...]:
    case = show(list(call.args))
    if call.problem:
        return case, call.problem.kind, type(call.problem.error).__name__
    printed = "" if call.should_print is None else call.printed
    return case, show(call.value), show(list(call.after)), printed
