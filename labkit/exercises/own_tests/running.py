"""Runs a student's test with another version of the answer in place of the student's own."""

import ast
import copy
from collections.abc import Callable, Mapping
from typing import Any

from labkit.exercises.exercise import Case
from labkit.exercises.values import fresh
from labkit.exercises.verdict import repeatable_random
from labkit.tracing.authorship import namespace_of
from labkit.tracing.guard import run
from labkit.tracing.uses.definitions import definition_of


class ExamplesRun:
    """One run of `test`, in which `name` means `version`. It notes the latest call of that.

    `others` stand in for the student's other answers, whose faults are not the test's.
    """

    def __init__(self, test: Any, name: str, version: Any, others: Mapping[str, Any]) -> None:
        self.arguments: Case | None = None
        self.value: Any = None
        self.error: Exception | None = None
        self.sides: tuple[Any, ...] = ()  # Of the latest ==, if that was false.
        self._version = version
        notebook = namespace_of(test)
        stand_ins = {**others, name: version if isinstance(version, type) else self._call}
        own = {each: notebook.pop(each) for each in stand_ins if each in notebook}
        notebook.update(stand_ins)
        try:
            with repeatable_random():
                self.problem = run(_telling_sides(test, self._equal)).problem
        finally:
            for each in stand_ins:
                notebook.pop(each, None)
            notebook.update(own)

    def _equal(self, left: Any, right: Any) -> Any:
        is_equal = left == right
        self.sides = () if is_equal else (left, right)
        return is_equal

    def _call(self, *args: Any, **keywords: Any) -> Any:
        self.arguments = fresh((*args, *keywords.values()))
        self.error = None
        try:
            value = self._version(*args, **keywords)
        except Exception as error:
            self.error = error
            raise
        self.value = fresh(value)
        return value


def _telling_sides(test: Any, equal: Callable[[Any, Any], Any]) -> Any:
    """A copy of the test, in which each `assert a == b` has `equal` compare the two."""
    definition = definition_of(test)
    if definition is None:
        return test
    file, statement = definition
    statement = copy.deepcopy(statement)
    for node in ast.walk(statement):
        match node:
            case ast.Assert(ast.Compare(left, [ast.Eq()], [right])):
                call = ast.Call(ast.Name("equal__", ast.Load()), [left, right], [])
                node.test = ast.copy_location(call, node.test)
    maker: Any = ast.parse(f"def make(equal__): return {test.__name__}")
    maker.body[0].body.insert(0, statement)
    made: dict[str, Any] = {}
    exec(compile(ast.fix_missing_locations(maker), file, "exec"), namespace_of(test), made)
    return made["make"](equal)
