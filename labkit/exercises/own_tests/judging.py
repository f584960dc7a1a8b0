"""Whether a student's examples are right, and how many wrong versions they catch."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from labkit.cards.card import Card
from labkit.errors import BadValue
from labkit.exercises.exercise import Exercise
from labkit.exercises.lessons import Course
from labkit.exercises.own_tests.bugs import bugs_of, nudges_about
from labkit.exercises.own_tests.running import ExamplesRun
from labkit.exercises.result import CheckResult, Status, result_of
from labkit.exercises.values import are_cards, show, show_call
from labkit.exercises.verdict import Examiner
from labkit.exercises.widget_driver import displays_dropped
from labkit.text import counted
from labkit.tracing.authorship import blank_lines_above, namespace_of
from labkit.tracing.problems import Problem, paragraph
from labkit.tracing.starters import is_starter
from labkit.tracing.uses.definitions import definition_of
from labkit.tracing.uses.names import code_has, names_used

PREFIX = "test_"  # As pytest has it.


def tested_by(course: Course, test: Any, notebook: Mapping[str, Any]) -> Exercise | None:
    """The exercise whose examples this function holds, going by its name."""
    name = str(getattr(test, "__name__", ""))
    if not name.startswith(PREFIX) or course.exercises_called(name):
        return None
    return course.find(name.removeprefix(PREFIX), notebook)


def judge_examples(course: Course, exercise: Exercise, test: Any) -> CheckResult:
    """The verdict on a test. It carries no points."""
    name = exercise.name
    if not exercise.parts and not list(exercise.cases()):
        raise BadValue(f"{name} is not judged by examples, so labkit cannot try yours.")

    def result(status: Status, text: str) -> CheckResult:
        headline = "not yet" if status == "failed" else status
        return result_of(PREFIX + name, status, headline, text)

    if is_starter(test):
        return result("not started", "Write your examples, run their cell, and then this one.")
    if slip := _slip_in(test, name):
        return result("failed", slip)
    with displays_dropped():
        right = _right_version(exercise, namespace_of(test))
        if right is None:
            text = f"Your examples can be tried once your own {name} passes its check."
            return result("not started", f"Your teacher has kept the solution back. {text}")
        helpers = [each for each in course.helpers_of(exercise) if each.has_solution]
        others = {each.name: each.solution for each in helpers if not each.test}
        played = ExamplesRun(test, name, right, others)
        if played.problem:
            return result("failed", _wrong_example(exercise, played, played.problem))
        bugs = bugs_of(exercise, right)
        escaped = [bug for bug in bugs if not ExamplesRun(test, name, bug.version, others).problem]
        text = "Your examples are right."
        if bugs:
            caught = f"{len(bugs) - len(escaped)} of {counted(len(bugs), 'buggy version')}"
            text = f"Your examples are right, and catch {caught}."
        if not escaped:
            return result("passed", text)
        text += "\nAdd an example that one of the others would get wrong, or go on when you like."
        so_far = result_of(PREFIX + name, "passed", "right so far", text)
        return replace(so_far, hints=tuple(nudges_about(exercise, escaped[0])))


def _slip_in(test: Any, name: str) -> str:
    """Why the test would pass whatever it was run on."""
    definition = definition_of(test)
    if definition is None:
        return ""
    file, statement = definition
    for node in ast.walk(statement):
        match node:
            case ast.Expr(ast.Compare()):
                number = node.lineno + blank_lines_above(file)
                return f"Line {number} compares, but nothing comes of it. Begin it with assert."
            case ast.Assert(ast.Tuple()) | ast.Assert(ast.Call(), ast.Constant(int() | float())):
                number = node.lineno + blank_lines_above(file)
                return f"Line {number} has a comma where it needs == to compare."
    if not code_has(test, r"\b(assert|raise|raises)\b"):
        return "Your test has no line that begins with assert, so it cannot fail."
    if name not in names_used(test, namespace_of(test)):
        return f"Your examples never call {name}."
    return ""


def _right_version(exercise: Exercise, notebook: Mapping[str, Any]) -> Any:
    if exercise.has_solution:
        return exercise.solution
    own = notebook.get(exercise.name)
    if callable(own) and Examiner(exercise).failure(own) is None:
        return own
    return None


def _wrong_example(exercise: Exercise, played: ExamplesRun, problem: Problem) -> str:
    name = exercise.name
    call = show_call(name, played.arguments or ())
    if played.error and played.error is problem.error:
        kind = type(played.error).__name__
        text = f"Even a right {name} cannot do {call}: it raises {kind}."
        return paragraph(text, problem.line, _sample_call(exercise))
    if not isinstance(problem.error, AssertionError):
        return paragraph(f"With a right {name}, your test did not finish.", problem.message)
    lines = [f"With a right {name}, this example is not true.", problem.line]
    if played.sides:
        left, right = map(show, played.sides)
        lines.append(f"Its left side is {left}, and its right side is {right}.")
    if played.arguments is not None and not (exercise.in_place or played.error):
        if not played.sides:
            lines.append(f"{call} should give {show(played.value)}.")
        with suppress(Exception):  # It was written only for cases like the exercise's own.
            lines.append(exercise.explain and exercise.explain(*played.arguments))
    return paragraph(*lines)


def _sample_call(exercise: Exercise) -> str:
    for example in Examiner(exercise).examples:
        text = f"Compare your arguments with those in {show_call(exercise.name, example.case)}."
        if any(isinstance(each, Card) or are_cards(each) for each in example.case):
            text += ' parse_cards("2C AS") makes a list of such cards.'
        return text
    return ""
