"""Runs a student's code so that, whatever it does, the notebook gets control back."""

import dis
import sys
from collections.abc import Callable
from functools import lru_cache
from time import perf_counter
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn, Self

from labkit.tracing.authorship import code_of, is_library_file, is_library_frame
from labkit.tracing.budget import DEPTH_LIMIT, STEP_LIMIT, TRIAL_BUDGET, Budget, Watcher
from labkit.tracing.endless import endless_recursion
from labkit.tracing.explanations import Place, raised
from labkit.tracing.problems import Kind, Line, Problem, runaway
from labkit.tracing.recorder import RECORDER
from labkit.tracing.redirect_io import Console, redirect_imported_sleep, redirected_to

# exit() and getpass(), in a notebook and at a console. They get past `redirected_to`.
_REFUSED: dict[str, Kind] = {
    "ZMQExitAutocall.__call__": "exit",
    "ExitAutocall.__call__": "exit",
    "Quitter.__call__": "exit",
    "Kernel.getpass": "input",
    "Kernel.raw_input": "input",
    "unix_getpass": "input",
    "win_getpass": "input",
    "fallback_getpass": "input",
}
_REFUSED_OWNERS = {name.partition(".")[0] for name in _REFUSED}
# The variables of each library module that has none of those, by its file.
_PLAIN_LIBRARIES: dict[str, dict[str, Any]] = {}
_JUMP_BACKWARD = dis.opmap["JUMP_BACKWARD"]
_DEEP = 20  # With fewer of the student's calls open, a RecursionError comes from a library.


class Outcome(NamedTuple):
    """What came of a call: a `value`, or else a `problem`."""

    value: Any
    problem: Problem | None
    printed: str
    steps: int


class CutShort(Exception):
    """Raised by a watcher that has seen enough."""


class _Stop(BaseException):
    """Unwinds the student's code."""


class _Tripwire:
    """Turns tracing back on.

    Python turns off a trace function that raises, so a loop around a bare `except:` would run on
    unwatched. But it also drops the frame's `f_trace`, which is the only reference to this.
    """

    def __init__(self, frame: FrameType) -> None:
        self.frame = frame
        self.on_call = sys.gettrace()
        self.on_event = frame.f_trace

    def __del__(self) -> None:
        sys.settrace(self.on_call)
        self.frame.f_trace = self.on_event


class Guard:
    """Calls a function many times, each under a fresh budget. Use it in a `with` block.

    `watch` is told of each call, line, return and exception in the student's code, as
    `sys.settrace` tells them. The file that defines `function` counts as the student's, even if it
    is labkit's.
    """

    def __init__(
        self, function: Callable[..., Any], steps: int = STEP_LIMIT, watch: Watcher | None = None
    ) -> None:
        self.function = function
        code = code_of(function)
        self._student_files = {} if code is None else {code.co_filename: True}
        self._own_file = code and code.co_filename
        self._limit = steps
        self._trial_budget = TRIAL_BUDGET.get()
        self._recorder = RECORDER.get()
        self._watchers = [watch] if watch else []
        if self._trial_budget and self._trial_budget.watch:
            self._watchers.append(self._trial_budget.watch)
        if self._recorder:
            self._watchers.append(self._recorder.see)
        self._console = Console(on_input=self._refuse_input)
        self._budget = Budget(steps)
        self._depth = 0
        self._plain_code: CodeType | None = None
        self._variables: dict[str, Any] = {}
        self._problem: Problem | None = None
        self._watcher_bug: Exception | None = None
        self._tracer = self._on_event  # Bound once, since it is returned at every step.

    @staticmethod
    def stack_is_low() -> bool:
        """A browser's small stack can run out before DEPTH_LIMIT, so a site replaces this."""
        return False

    def __enter__(self) -> Self:
        self._redirection = redirected_to(self._console)
        self._redirection.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        self._redirection.__exit__(None, None, None)

    def call(self, *args: Any) -> Outcome:
        """The outcome of `function(*args)`."""
        self._budget = Budget(self._limit, self._trial_budget)
        self._depth = 0
        self._problem = None
        self._console.printed = ""
        value = error = None
        if self._recorder:
            self._recorder.run_begins(self.function)
        debugger = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            value = self.function(*args)
        except KeyboardInterrupt:
            raise
        except BaseException as caught:
            error = caught
        finally:
            sys.settrace(debugger)
        if self._trial_budget:
            self._trial_budget.charge(self._budget, stopped_by=self._problem)
        if self._watcher_bug is not None:
            raise self._watcher_bug  # Here, so that it is not taken for the student's error.
        problem = self._problem
        if problem is None and error is not None:
            problem = self._explain(error)
        if problem is not None:
            value = None
        if self._recorder:
            self._recorder.run_ends(problem)
        return Outcome(value, problem, self._console.printed, self._budget.steps)

    def _explain(self, error: BaseException) -> Problem:
        places = self._student_places(error)
        # Python can run out of stack before DEPTH_LIMIT, if the calls go through a library.
        if isinstance(error, RecursionError) and len(places) > _DEEP and not self._trial_budget:
            caller, number = places[-2]
            return endless_recursion([frame for frame, _ in places], Line.of(caller.f_code, number))
        return raised(error, places, explain=not self._trial_budget)

    def _is_student_frame(self, frame: FrameType) -> bool:
        filename = frame.f_code.co_filename
        is_student = self._student_files.get(filename)
        if is_student is None:
            is_student = not is_library_frame(frame)
            if filename != "<string>":  # The student's code and a library's can share this name.
                self._student_files[filename] = is_student
        return is_student

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        variables = frame.f_globals
        # Most calls are into a library. Asking for `f_code` is slow, since it is an audit event.
        if variables is not self._variables:
            file = variables.get("__file__", "")
            if _PLAIN_LIBRARIES.get(file) is variables and file != self._own_file:
                caller = frame.f_back
                if caller is not None and caller.f_trace is self._tracer:
                    self._budget.library_calls += 1
                    self._budget.steps += 1
                return None
        code = frame.f_code
        if not (self._student_files.get(code.co_filename) or self._is_student_frame(frame)):
            self._on_new_library(frame)
            return None
        if variables is not self._variables:
            self._variables = variables
            redirect_imported_sleep(variables)
        self._depth += 1
        is_too_deep = self._depth > _DEEP and (self._depth > DEPTH_LIMIT or self.stack_is_low())
        if is_too_deep and self._problem is None:
            if self._trial_budget:
                self._stop(frame, runaway("recursion", None))
            frames = self._student_stack(frame)
            self._stop(frame, endless_recursion(frames, Line.at(frames[-2])))
        if code is not self._plain_code:
            if _self_jumps(code):
                frame.f_trace = self._tracer
                frame.f_trace_opcodes = True
            else:
                self._plain_code = code  # Looking code up is slow, since all of it is hashed.
        if not self._watchers:
            return self._tracer
        return self._on_event(frame, event, arg)

    def _on_new_library(self, frame: FrameType) -> None:
        variables = frame.f_globals
        file = variables.get("__file__")
        if file and is_library_file(file) and variables.keys().isdisjoint(_REFUSED_OWNERS):
            _PLAIN_LIBRARIES[file] = variables
        caller = frame.f_back
        if caller is not None and caller.f_trace is self._tracer:
            self._budget.library_calls += 1
            self._budget.steps += 1
            if kind := _REFUSED.get(frame.f_code.co_qualname):
                self._stop(frame, runaway(kind, Line.at(caller)))

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line" or (event == "opcode" and _is_spinning(frame)):
            budget = self._budget
            budget.steps += 1
            if self._problem is not None:
                self._stop(frame, self._problem)
            if budget.steps > budget.review_at_step or perf_counter() > budget.review_at_time:
                problem = budget.review(frame)
                if problem is not None:
                    self._stop(frame, problem)
        elif event == "return":
            self._depth -= 1
        if self._watchers and self._problem is None and event != "opcode":
            self._tell(frame, event, arg)
        return self._tracer

    def _tell(self, frame: FrameType, event: str, arg: Any) -> None:
        started = perf_counter()
        try:
            for watch in self._watchers:
                watch(frame, event, arg)
        except (RecursionError, MemoryError):
            raise  # The student's code used up the room.
        except Exception as error:
            self._problem = runaway("cut short", Line.at(frame))  # The student's next line stops.
            self._watcher_bug = None if isinstance(error, CutShort) else error
        self._budget.excuse(perf_counter() - started)

    def _stop(self, frame: FrameType, problem: Problem) -> NoReturn:
        if self._problem is None:
            self._problem = problem
        frame.f_trace = _Tripwire(frame)  # type: ignore[assignment]
        raise _Stop

    def _refuse_input(self) -> NoReturn:
        frames = self._student_stack(sys._getframe())
        if self._problem is None:
            line = Line.at(frames[-1]) if frames else None
            self._problem = runaway("input", line)
        raise _Stop

    def _student_stack(self, frame: FrameType) -> list[FrameType]:
        """The student's frames in this call, outermost first."""
        frames = [each for each, _ in walk_stack(frame) if each.f_trace is self._tracer]
        return frames[::-1]

    def _student_places(self, error: BaseException) -> list[Place]:
        places = list(walk_tb(error.__traceback__))
        own = [(frame, number) for frame, number in places if not is_library_frame(frame)]
        if own:
            return own
        return [(frame, number) for frame, number in places if self._is_student_frame(frame)]


def run(
    function: Callable[..., Any], *args: Any, steps: int = STEP_LIMIT, watch: Watcher | None = None
) -> Outcome:
    """The outcome of one guarded call."""
    with Guard(function, steps, watch) as guard:
        return guard.call(*args)


@lru_cache(maxsize=1024)
def _self_jumps(code: CodeType) -> frozenset[int]:
    """The places where code jumps to itself, as `while True: pass` does with no line event."""
    if not any(bytes([_JUMP_BACKWARD, distance]) in code.co_code for distance in (1, 2)):
        return frozenset()  # Much quicker than reading the instructions.
    jumps = (op for op in dis.get_instructions(code) if op.opname == "JUMP_BACKWARD")
    return frozenset(jump.offset for jump in jumps if jump.argval == jump.offset)


def _is_spinning(frame: FrameType) -> bool:
    return frame.f_lasti in _self_jumps(frame.f_code)
