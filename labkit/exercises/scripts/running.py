"""Runs a script a step at a time, with an answer or with the solution."""

import ast
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from labkit.errors import BadValue
from labkit.exercises.scripts.tools import CannotDo, ScriptUser
from labkit.exercises.tables import Observed, Raises, ResultTable
from labkit.exercises.values import fresh
from labkit.exercises.widget_driver import hidden_widgets, output_blocks_as
from labkit.tracing.authorship import namespace_of
from labkit.tracing.redirect_io import redirected_to

_FILE = "<frozen script>"  # Such a name tells the guard that it is not the student's code.
_SLIPS_IN_A_SCRIPT = (CannotDo, NameError, AttributeError)


class ScriptStep(NamedTuple):
    """One statement. Only an expression has a value."""

    text: str
    code: CodeType


@lru_cache(maxsize=256)
def steps_of(script: str) -> list[ScriptStep]:
    """The statements of a script. An `assert` is its expression, which the solution makes True."""
    steps = []
    for statement in ast.parse(script).body:
        match statement:
            case ast.Expr(value) | ast.Assert(value):
                code = compile(ast.Expression(value), _FILE, "eval")
                steps.append(ScriptStep(ast.get_source_segment(script, value) or "", code))
            case _:
                code = compile(ast.Module([statement], []), _FILE, "exec")
                steps.append(ScriptStep(ast.get_source_segment(script, statement) or "", code))
    return steps


class ScriptRun:
    """One run of a script, in which `name` means `answer`. Take its steps inside `playing`."""

    def __init__(self, name: str, answer: Any) -> None:
        self.user = ScriptUser()
        self.error: Exception | None = None  # From the latest step.
        self._variables = {**namespace_of(answer), **self.user.tools(), name: answer}

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Keep what the script prints and shows off the page."""
        with ExitStack() as stack:
            stack.enter_context(redirected_to(self.user))
            if "ipywidgets" in sys.modules:
                stack.enter_context(hidden_widgets())
                stack.enter_context(output_blocks_as(self.user.noting_prints))
            yield

    def take(self, step: ScriptStep) -> Observed:
        """What one step gives and prints."""
        self.user.printed = self.user.last_read = ""
        self.error = None
        try:
            value = eval(step.code, self._variables)
        except Exception as error:
            self.error = error
            value = Raises(type(error).__name__)
        return Observed(value, self.user.printed)


def results_of(script: str, name: str, trusted: Any) -> Sequence[Observed]:
    """What each step gives with a function or class that can be trusted."""
    if isinstance(trusted, ResultTable):
        return trusted.scripts[script]
    run = ScriptRun(name, trusted)
    seen = []
    with run.playing():
        for step in steps_of(script):
            observed = run.take(step)
            if isinstance(run.error, _SLIPS_IN_A_SCRIPT):
                raise BadValue(f"{name}: the script's step {step.text} fails: {run.error}")
            error = repr(run.error) if run.error else ""
            seen.append(observed._replace(value=fresh(observed.value), error=error))
    return seen
