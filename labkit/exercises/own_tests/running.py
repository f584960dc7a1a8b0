"""Runs a student's test with another version of the answer in place of the student's own."""

from typing import Any

from labkit.exercises.exercise import Case
from labkit.exercises.values import fresh
from labkit.exercises.verdict import repeatable_random
from labkit.tracing.authorship import namespace_of
from labkit.tracing.guard import run

_UNDEFINED = object()


class ExamplesRun:
    """One run of `test`, in which `name` means `version`. It notes the latest call of that."""

    def __init__(self, test: Any, name: str, version: Any) -> None:
        self.arguments: Case | None = None
        self.value: Any = None
        self.error: Exception | None = None
        self._version = version
        notebook = namespace_of(test)
        own = notebook.get(name, _UNDEFINED)
        notebook[name] = version if isinstance(version, type) else self._call
        try:
            with repeatable_random():
                self.problem = run(test).problem
        finally:
            notebook[name] = own
            if own is _UNDEFINED:
                del notebook[name]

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
