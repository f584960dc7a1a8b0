"""Records the calls of a recursive function, as they open and return."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from labkit.tracing.endless import StackEntry, endless_recursion, is_recursive
from labkit.tracing.guard import CutShort, Outcome, run
from labkit.tracing.problems import Line, brief
from labkit.tracing.recorder import OpenCall, Recorder, is_generator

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
    recorder = _CallRecorder()
    outcome = run(function, *args, watch=recorder.see)
    calls = recorder.calls
    steps = recorder.steps
    problem = ""
    recursive = _mark_base_cases(calls, recorder.callees)
    if outcome.problem and outcome.problem.kind != "cut short":
        problem = outcome.problem.message
        # End where it went wrong, while the stack still shows how it got there.
        while steps and steps[-1].event == "raise":
            steps.pop()
        if outcome.problem.kind == "recursion" and recorder.latest_stack:
            # The guard saw the arguments only at the end, when the student may have changed them.
            problem = endless_recursion(recorder.latest_stack, outcome.problem.line).message
            calls, steps = _first_levels(calls, steps)
    return CallRecording(calls, steps, recorder.call_count, outcome, problem, recursive)


class _CallRecorder(Recorder):
    """Keeps the first calls, and who called whom."""

    def __init__(self) -> None:
        super().__init__()
        self.calls: list[TreeNode] = []
        self.steps: list[CallEvent] = []
        self.callees: dict[CodeType, set[CodeType]] = defaultdict(set)
        self.latest_stack: list[StackEntry] = []

    def follows(self, frame: FrameType) -> bool:
        is_a_call = super().follows(frame) and not is_generator(frame.f_code)
        if is_a_call and self.call_count == CALLS_RUN:
            raise CutShort
        return is_a_call

    def call_opens(self, call: OpenCall) -> None:
        code = call.frame.f_code
        depth = len(self.open_calls) - 1
        parent, line = None, ""
        if depth > 0:
            caller = self.open_calls[-2]
            parent, line = caller.number, Line.at(caller.frame).text
            self.callees[caller.frame.f_code].add(code)
        self.latest_stack[depth:] = [StackEntry.of(call.frame)]
        if self.call_count <= CALLS_SHOWN:
            self.steps.append(CallEvent("open", call.number, line))
            self.calls.append(TreeNode(code, self.latest_stack[-1].text, parent, depth))

    def call_ends(self, call: OpenCall, value: Any) -> None:
        if self.call_count > CALLS_SHOWN:
            return
        line = Line.at(call.frame).text
        if call.has_returned:
            self.calls[call.number].result = brief(value)
            self.steps.append(CallEvent("return", call.number, line))
        else:
            self.steps.append(CallEvent("raise", call.number, line))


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
