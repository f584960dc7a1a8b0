"""Records a run line by line, for the student to step through."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from labkit.tracing import line_sentences
from labkit.tracing.authorship import code_of, global_names, is_library_frame, is_student_function
from labkit.tracing.drawing import Drawing, Drawn, in_words, is_data
from labkit.tracing.problems import Problem, arguments_of
from labkit.tracing.recorder import RECORDER, OpenCall, Recorder, is_generator
from labkit.tracing.redirect_io import PRINTED_KEPT, setting
from labkit.tracing.source import heading_of, is_a_cell, statement_at

STEPS_RECORDED = 5000
FIRST_TURNS = 60  # The steps that are shown of code that had to be stopped.
CALLS_DRAWN = 6
OUTSIDE = "From the notebook"


class CallPicture(NamedTuple):
    """An open call. `before` has what its changed variables were: None for a new one."""

    title: str
    variables: dict[str, Drawn]
    before: dict[str, Drawn | None]


class LineStep(NamedTuple):
    """What some lines have just done, and the open calls that they left, with the newest first."""

    sentence: str
    file: str
    lines: range
    calls: list[CallPicture]
    older_calls: int  # Those that are open, but not drawn.
    printed: int  # How many characters so far.
    is_error: bool


@dataclass
class RecordedRun:
    """One guarded call."""

    codes: dict[CodeType, None] = field(default_factory=dict)  # In the order in which they ran.
    steps: list[LineStep] = field(default_factory=list)
    printed: str = ""
    is_cut_short: bool = False


class LineRecorder(Recorder):
    """Keeps the latest guarded call of each function, such as one `__init__` and one `deal`."""

    def __init__(self) -> None:
        super().__init__()
        self._runs: dict[CodeType, RecordedRun] = {}
        self._run = RecordedRun()
        self._titles: dict[OpenCall, str] = {}
        self._started: set[OpenCall] = set()  # The calls that are part way through a line.
        self._last_seen: dict[OpenCall | None, dict[str, Drawn]] = {}
        self._outside_names: dict[str, dict[str, Any]] = {}  # Each, with the notebook that has it.
        self._error: BaseException | None = None

    @property
    def runs(self) -> list[RecordedRun]:
        """The calls that are kept, in order."""
        return list(self._runs.values())

    def see(self, frame: FrameType, event: str, arg: Any) -> None:
        if not self._run.is_cut_short:
            super().see(frame, event, arg)

    def follows(self, frame: FrameType) -> bool:
        """Not labkit's own code, which would give an answer away."""
        return super().follows(frame) and not is_library_frame(frame)

    def run_begins(self, function: object) -> None:
        super().run_begins(function)
        self._run = RecordedRun()
        self._last_seen.clear()
        self._outside_names.clear()
        code = code_of(function)
        if code and is_student_function(function):
            self._run.codes[code] = None  # Shown even if it cannot be called.

    def call_opens(self, call: OpenCall) -> None:
        code = call.frame.f_code
        if code not in self._run.codes or len(self.open_calls) == 1:
            self._run.codes[code] = None
            if not any(is_a_cell(each.frame.f_code) for each in self.open_calls):
                self._outside_names |= dict.fromkeys(global_names(code), call.frame.f_globals)
        arguments = ", ".join(map(in_words, arguments_of(call.frame)))
        self._titles[call] = "The cell" if is_a_cell(code) else f"{code.co_name}({arguments})"
        self._add(call, f"{self._titles[call]} starts.")

    def line_starts(self, call: OpenCall, number: int) -> None:
        statement = statement_at(call.frame.f_code, call.line)
        if call in self._started:
            heading = heading_of(statement) if statement else range(0)
            if len(heading) > 1 and number in heading:
                return  # It is still the same statement.
            self._add(call, line_sentences.where_it_goes(statement, number))
        self._started.add(call)

    def error_arises(self, call: OpenCall, error: BaseException) -> None:
        statement = statement_at(call.frame.f_code, call.line)
        if isinstance(error, StopIteration) and isinstance(statement, ast.For):
            return  # That is how a loop over a generator ends.
        self._started.discard(call)
        if error is not self._error:
            self._error = error
            self._add(call, f"This line raises {type(error).__name__}.", is_error=True)

    def call_ends(self, call: OpenCall, value: Any) -> None:
        code = call.frame.f_code
        statement = statement_at(code, call.line)
        if is_a_cell(code):
            pass  # It has no result of its own.
        elif call.has_returned:
            self._add(call, line_sentences.returning(statement, code.co_name, value))
        elif is_generator(code) and call in self._started:
            self._add(call, f"{code.co_name} yields {in_words(value)}.")
        self._started.discard(call)
        self._last_seen.pop(call, None)
        del self._titles[call]

    def text_printed(self, text: str) -> None:
        if len(self._run.printed) < PRINTED_KEPT:
            self._run.printed += text[:PRINTED_KEPT]

    def run_ends(self, problem: Problem | None) -> None:
        run = self._run
        if problem and problem.kind != "error" and len(run.steps) > FIRST_TURNS:
            del run.steps[FIRST_TURNS:]
            run.is_cut_short = True
        if run.codes:
            first = next(iter(run.codes))
            self._runs.pop(first, None)
            self._runs[first] = run

    def _add(self, call: OpenCall, sentence: str, is_error: bool = False) -> None:
        run = self._run
        if len(run.steps) == STEPS_RECORDED:
            run.is_cut_short = True
            return
        drawing = Drawing()
        calls = []
        for each in reversed(self.open_calls[-CALLS_DRAWN:]):
            drawn = drawing.variables(_own_variables(each.frame))
            before = self._changes(each, drawn) if each is call else {}
            calls.append(CallPicture(self._titles[each], drawn, before))
        if outside := drawing.variables(self._outside_variables()):
            calls.append(CallPicture(OUTSIDE, outside, self._changes(None, outside)))
        changes = [line_sentences.changes(each.variables, each.before) for each in calls]
        sentence = " ".join(filter(None, [sentence, *changes])) or "This line has run."
        code = call.frame.f_code
        statement = statement_at(code, call.line)
        lines = heading_of(statement) if statement else range(call.line, call.line + 1)
        older = max(0, len(self.open_calls) - CALLS_DRAWN)
        step = LineStep(sentence, code.co_filename, lines, calls, older, len(run.printed), is_error)
        run.steps.append(step)

    def _outside_variables(self) -> dict[str, object]:
        variables = {}
        for name, notebook in self._outside_names.items():
            if name in notebook and is_data(notebook[name]):
                variables[name] = notebook[name]
        return variables

    def _changes(self, call: OpenCall | None, drawn: dict[str, Drawn]) -> dict[str, Drawn | None]:
        last_seen = self._last_seen.get(call, drawn)
        self._last_seen[call] = drawn
        before = {}
        for name, now in drawn.items():
            was = last_seen.get(name)
            if was != now and (call or was):  # A notebook's variable is not new when first read.
                before[name] = was
        return before


def _own_variables(frame: FrameType) -> dict[str, object]:
    variables = dict(frame.f_locals)
    if not is_a_cell(frame.f_code):
        return variables
    return {name: value for name, value in variables.items() if is_data(value) and name[0] != "_"}


@contextmanager
def recording_lines() -> Iterator[LineRecorder]:
    """Record the guarded calls that are made in this block."""
    recorder = LineRecorder()
    with setting(RECORDER, recorder):
        yield recorder
