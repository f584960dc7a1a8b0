"""Runs a student's test with another version of the answer in place of the student's own."""

from collections.abc import Mapping
from typing import Any

from labkit.exercises.exercise import Case
from labkit.exercises.values import fresh
from labkit.exercises.verdict import repeatable_random
from labkit.tracing.authorship import namespace_of
from labkit.tracing.guard import run


class ExamplesRun:
    """One run of `test`, in which `name` means `version`. It notes the latest call of that.

    `others` stand in for the student's other answers, whose faults are not the test's.
    """

    def __init__(self, test: Any, name: str, version: Any, others: Mapping[str, Any]) -> None:
        self.arguments: Case | None = None
        self.value: Any = None
        self.error: Exception | None = None
        self._version = version
        notebook = namespace_of(test)
        stand_ins = {**others, name: version if isinstance(version, type) else self._call}
        own = {each: notebook.pop(each) for each in stand_ins if each in notebook}
        notebook.update(stand_ins)
        try:
            with repeatable_random():
                self.problem = run(test).problem
        finally:
            for each in stand_ins:
                notebook.pop(each, None)
            notebook.update(own)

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
