"""Facts that need the exercise's cases, or its right results."""

import ast
from collections.abc import Iterator
from types import FrameType
from typing import Any

from labkit.exercises.exercise import Case, Exercise, Failure
from labkit.exercises.expecting import expected_results
from labkit.exercises.facts.fact import Observation
from labkit.exercises.values import fresh, same, show, show_call
from labkit.tracing.guard import run
from labkit.tracing.peeking import peek
from labkit.tracing.source import nodes_of

_FEW_WORDS = 6


def facts_on(
    statement: ast.stmt, frame: FrameType, failure: Failure, words: list[str]
) -> Iterator[Observation]:
    """What a statement does that cannot lead to the right result."""
    right = failure.compared.get("right")
    for node in nodes_of(statement):
        match node:
            case ast.Call(ast.Attribute(ast.Name("random"))) if right is not None:
                text = "uses random numbers, but the right result does not depend on chance."
                yield Observation("the result depends on chance", text)
            case ast.BinOp(_, ast.FloorDiv()) if isinstance(right, float) and right % 1:
                text = f"divides with //, which drops the fraction. {show(right)} has one."
                yield Observation("// drops the fraction", text)
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(str(word))]):
                value = peek(left, frame)
                if type(value) is str and value in words and word not in words:
                    known = ", ".join(map(show, words))
                    text = f"looks for {show(word)}, but the cases have only {known}."
                    yield Observation("a comparison that is never equal", text)


def words_in(cases: list[Case]) -> list[str]:
    """The strings in the cases' lists, if there are so few that they are a fixed choice."""
    words: dict[str, None] = {}
    for case in cases:
        for argument in case:
            if type(argument) is list and argument and type(argument[0]) is str:
                words |= dict.fromkeys(argument)
    return list(words) if len(words) <= _FEW_WORDS < len(cases) else []


def wrong_base_case(exercise: Exercise, case: Case, value: Any) -> Observation | None:
    """The fact about an inner call of the answer that did not recurse, if its result is wrong."""
    if exercise.in_place or run(exercise.solution, *fresh(case), steps=2000).problem:
        return None  # The exercise may not be meant for this case.
    right = expected_results(exercise, [case])[0].expected
    if same(value, right):
        return None
    call = show_call(exercise.name, case)
    text = f"ends the inner call {call} with {show(value)}, but that should give {show(right)}."
    return Observation("a base case gives the wrong result", text)
