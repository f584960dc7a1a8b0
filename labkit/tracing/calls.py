"""Records the calls of a recursive function, as they open and return."""

import dis
import inspect
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from labkit.tracing.authorship import code_of
from labkit.tracing.endless import StackEntry, endless_recursion, is_recursive
from labkit.tracing.guard import CutShort, Outcome, run
from labkit.tracing.problems import Line, brief

CALLS_SHOWN = 200
CALLS_RUN = 5000
ENDLESS_DEPTH_SHOWN = 10


@dataclass
class TreeNode:
    """One call. `text` reads "power(2, 3)", and `parent` is its caller's place in the recording."""

    code: CodeType
    text: str
    parent: int | None
    depth: int
    result: str | None = None
    base_case: bool = False


class CallEvent(NamedTuple):
    """Something that happened to the call at place `call`, and the line of code that did it."""

    event: Literal["open", "return", "raise"]
    call: int
    line: str


@dataclass(frozen=True)
class CallRecording:
    """The first calls of a run. `count` is how many it made in all, and `problem` why it failed."""

    calls: list[TreeNode]
    steps: list[CallEvent]
    count: int
    outcome: Outcome
    problem: str
    recursive: bool

    @property
    def cut_short(self) -> bool:
        return self.count > len(self.calls)


def record_calls(function: Callable[..., Any], *args: Any) -> CallRecording:
    """Run `function(*args)` under the guard, and note each call of the student's functions."""
    watcher = _Watcher(code_of(function))
    outcome = run(function, *args, watch=watcher.see)
    calls = watcher.calls
    steps = watcher.steps
    problem = ""
    recursive = _mark_base_cases(calls, watcher.callees)
    if outcome.problem and outcome.problem.kind != "cut short":
        problem = outcome.problem.message
        # End where it went wrong, while the stack still shows how it got there.
        while steps and steps[-1].event == "raise":
            steps.pop()
        if outcome.problem.kind == "recursion" and watcher.latest_stack:
            # The guard saw the arguments only at the end, when the student may have changed them.
            problem = endless_recursion(watcher.latest_stack, outcome.problem.line).message
            calls, steps = _first_levels(calls, steps)
    return CallRecording(calls, steps, watcher.count, outcome, problem, recursive)


class _Watcher:
    """Hears from the guard about the student's code, and keeps the calls."""

    def __init__(self, code: CodeType | None) -> None:
        self.calls: list[TreeNode] = []
        self.steps: list[CallEvent] = []
        self.count = 0
        self.callees: dict[CodeType, set[CodeType]] = defaultdict(set)
        self.latest_stack: list[StackEntry] = []
        self._main = code
        self._stack: list[tuple[FrameType, int]] = []

    def see(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "call" and self._is_a_call(frame.f_code):
            self._open(frame)
        elif event == "return" and self._stack and self._stack[-1][0] is frame:
            self._close(frame, arg)

    def _is_a_call(self, code: CodeType) -> bool:
        # Python also runs comprehensions, sort keys and each turn of a generator as calls.
        unnamed = code.co_name.startswith("<") and code is not self._main
        return not unnamed and not code.co_flags & inspect.CO_GENERATOR

    def _open(self, frame: FrameType) -> None:
        if self.count == CALLS_RUN:
            raise CutShort
        code = frame.f_code
        depth = len(self._stack)
        caller = parent = None
        if self._stack:
            caller, parent = self._stack[-1]
            self.callees[caller.f_code].add(code)
        self.latest_stack[depth:] = [StackEntry.of(frame)]
        self._stack.append((frame, self.count))
        self.count += 1
        if self.count <= CALLS_SHOWN:
            line = Line.at(caller).text if caller else ""
            self.steps.append(CallEvent("open", len(self.calls), line))
            self.calls.append(TreeNode(code, self.latest_stack[-1].text, parent, depth))

    def _close(self, frame: FrameType, value: Any) -> None:
        _, place = self._stack.pop()
        if self.count > CALLS_SHOWN:
            return
        line = Line.at(frame).text
        # Python reports a return of None even when an exception ends the call.
        last_operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if last_operation.startswith("RETURN"):
            self.calls[place].result = brief(value)
            self.steps.append(CallEvent("return", place, line))
        else:
            self.steps.append(CallEvent("raise", place, line))


def _mark_base_cases(calls: list[TreeNode], callees: dict[CodeType, set[CodeType]]) -> bool:
    """Mark the calls that could have recursed but returned. Say whether any function recurses."""
    for call in calls:
        # factorial(0) never shows that factorial calls itself, but its code does.
        if is_recursive(call.code):
            callees[call.code].add(call.code)
    reach = {call.code: _reachable(call.code, callees) for call in calls}
    for call in calls:
        call.base_case = call.result is not None and call.code in reach[call.code]
    for call in calls:
        if call.parent is not None and calls[call.parent].code in reach[call.code]:
            calls[call.parent].base_case = False
    return any(code in reach[code] for code in reach)


def _reachable(code: CodeType, callees: dict[CodeType, set[CodeType]]) -> set[CodeType]:
    """The functions that `code` calls, directly or through others."""
    found: set[CodeType] = set()
    waiting = [code]
    while waiting:
        new = callees[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def _first_levels(
    calls: list[TreeNode], steps: list[CallEvent]
) -> tuple[list[TreeNode], list[CallEvent]]:
    """The start of an endless recursion. The rest is more of the same."""
    for number, step in enumerate(steps):
        if calls[step.call].depth == ENDLESS_DEPTH_SHOWN:
            return calls[: step.call], steps[:number]
    return calls, steps
