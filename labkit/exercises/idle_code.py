"""Finds a loop or a recursion that is only for show: the results are right without it."""

import ast
from collections.abc import Collection, Sequence
from contextlib import suppress
from types import ModuleType
from typing import Any

from labkit.exercises.comparing import any_failure
from labkit.exercises.copying.listing import listing_of, source_of
from labkit.exercises.copying.program import Program
from labkit.exercises.exercise import Case, Exercise, Failure, Mistake
from labkit.exercises.expecting import expected_results
from labkit.exercises.technique import has_a_loop, recurses
from labkit.tracing.authorship import namespace_of


class _WithoutLoops(ast.NodeTransformer):
    """Gives every loop and comprehension no turns."""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.For | ast.comprehension):
            node.iter = ast.Constant("")
        elif isinstance(node, ast.While):
            node.test = ast.Constant(False)
        return self.generic_visit(node)


class _WithoutRecursion(ast.NodeTransformer):
    """Puts one fixed result in place of each call that a function makes to itself."""

    def __init__(self, result: object, ignoring: Collection[str]) -> None:
        self._result = result
        self._ignoring = ignoring
        self._inside: list[str] = []

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        if node.name not in self._ignoring:
            self._inside.append(node.name)
            self.generic_visit(node)
            self._inside.pop()
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        if isinstance(node.func, ast.Name) and node.func.id in self._inside:
            return ast.parse(repr(self._result), mode="eval").body
        return self.generic_visit(node)


def idle_loop(exercise: Exercise, answer: Any, short: Case, long: Case) -> Failure | None:
    """The failure of a right answer that does not need its loops."""
    copy = _copy_if_still_right(exercise, answer, _WithoutLoops(), [long])
    if copy is None or has_a_loop(copy, short, long):
        return None
    return Failure(
        "Your results are right, but they are just the same when your loop has no turns.",
        Mistake("the result does not come from the loop", "Build it up there, a piece at a turn."),
        short,
    )


def idle_recursion(
    exercise: Exercise, answer: Any, short: Case, long: Sequence[Case]
) -> Failure | None:
    """The failure of a right answer that does not need its recursion."""
    ignoring = exercise.neighbours
    # A result of the right kind, so that the code around the call can still run.
    edit = _WithoutRecursion(expected_results(exercise, [short])[0].expected, ignoring)
    copy = _copy_if_still_right(exercise, answer, edit, long)
    if copy is None or recurses(copy, long, ignoring):
        return None
    advice = "Build your result out of the one that the call for the smaller problem gives."
    return Failure(
        "Your results are right, but they are just the same when the recursive call is not made.",
        Mistake("the result does not come from the recursion", advice),
        short,
    )


def _copy_if_still_right(
    exercise: Exercise, answer: Any, edit: ast.NodeTransformer, long: Sequence[Case]
) -> Any:
    """An edited copy of the answer, if it passes every case, or else None."""
    with suppress(Exception):  # Code that cannot be copied has the benefit of the doubt.
        program = Program.of(exercise.name, answer, namespace_of(answer))
        for value in program.variables.values():
            if not (callable(value) or isinstance(value, int | float | str | ModuleType)):
                return None  # It may hold results that the loop or the recursion found earlier.
        for name, listing in program.listings.items():
            source = ast.unparse(edit.visit(ast.parse(source_of(listing))))
            program = program.edited(name, listing_of(ast.parse(source).body[0]))
        copy = program.build(exercise.name)
        # The long cases come first, or the short ones could fill a table of results for them.
        for cases in (long, exercise.cases()):
            if any_failure(exercise, expected_results(exercise, cases), copy):
                return None
        return copy
    return None
