"""Says which loop had to be stopped, and whether it is endless or only slow."""

import dis
from collections import defaultdict
from itertools import pairwise
from traceback import walk_stack
from types import CodeType, FrameType

from labkit.tracing.authorship import is_student_function
from labkit.tracing.problems import Line, Problem, runaway

ENDLESS_LOOP = "an endless loop"
LONG_LOOP = "a loop that goes on too long"
_TURNS_NOTED = 12
_LONGEST_NOTED = 400  # Of a longer list, only the length is noted.
_USE_NAMES = {*dis.hasname, *dis.haslocal, *dis.hasfree}


class BusyLines:
    """The lines that were still running near the end of a budget."""

    def __init__(self) -> None:
        self._lines: dict[FrameType, set[int]] = defaultdict(set)
        # The student's variables at the first few visits to a frame's top line.
        self._turns: dict[FrameType, list[dict[str, object]]] = defaultdict(list)

    def note(self, frame: FrameType) -> None:
        """Note the line that a frame is on."""
        number = frame.f_lineno or frame.f_code.co_firstlineno
        lines = self._lines[frame]
        turns = self._turns[frame]
        if number not in lines:
            lines.add(number)
            if number == min(lines):
                turns.clear()
        elif len(turns) < _TURNS_NOTED and number == min(lines):
            turns.append(_variables(frame))

    def problem(self, frame: FrameType) -> Problem:
        """Points at the top line that the outermost busy loop kept coming back to."""
        looping = [each for each, _ in walk_stack(frame) if self._turns.get(each)]
        if not looping:
            return runaway("slow", Line.at(frame))
        outermost = looping[-1]
        lines = self._lines[outermost]
        turns = self._turns[outermost]
        line = Line.of(outermost.f_code, min(lines))
        operations = _operations(outermost.f_code, lines)
        top = operations[line.number]
        if not any(op.opname == "FOR_ITER" for op in top):
            is_endless = _repeats(turns, _names_that_matter(outermost, operations))
        elif "range" in _names_in(top, "LOAD_"):
            return runaway("slow", line)
        else:
            is_endless = any(_grows(turns, name) for name in _names_in(top, "LOAD_"))
        if is_endless:
            headline = "This loop never ends, so labkit stopped it. What is meant to make it stop?"
            return runaway("loop", line, headline=headline, cause=ENDLESS_LOOP)
        return runaway("loop", line, cause=LONG_LOOP)


def _repeats(turns: list[dict[str, object]], names: set[str]) -> bool:
    """Whether these variables keep coming back to the same values."""
    states = []
    for turn in turns:
        states.append([turn.get(name) for name in names])
    return states.count(states[-1]) >= 3


def _grows(turns: list[dict[str, object]], name: str) -> bool:
    """Whether a long list gets longer at every turn, so that a `for` cannot reach its end."""
    snapshots = [turn.get(name) for turn in turns]
    lengths = [snapshot for snapshot in snapshots if isinstance(snapshot, int)]
    return len(lengths) == _TURNS_NOTED and all(old < new for old, new in pairwise(lengths))


def _operations(code: CodeType, lines: set[int]) -> dict[int, list[dis.Instruction]]:
    by_line = defaultdict(list)
    for op in dis.get_instructions(code):
        if op.positions and op.positions.lineno in lines:
            by_line[op.positions.lineno or 0].append(op)
    return by_line


def _names_that_matter(frame: FrameType, operations: dict[int, list[dis.Instruction]]) -> set[str]:
    """The names that could end a loop: those that it tests, and those that they are made from."""
    names: set[str] = set()
    for _ in range(len(operations)):  # Again and again, to follow each chain.
        for line in operations.values():
            is_test = any("_IF_" in op.opname or op.opname == "COMPARE_OP" for op in line)
            if is_test or _names_in(line, "STORE_") & names:
                names |= _names_in(line, "LOAD_")
    variables = {**frame.f_globals, **frame.f_locals}
    values = [variables.get(name) for name in names]
    # An error that is caught, or one of the student's functions, could depend on anything.
    if frame.f_code.co_exceptiontable or any(is_student_function(value) for value in values):
        return {*frame.f_locals, *frame.f_code.co_names}
    return names


def _names_in(line: list[dis.Instruction], action: str) -> set[str]:
    names: set[str] = set()
    for op in line:
        if action in op.opname and op.opcode in _USE_NAMES:
            # Newer Pythons load or store two variables in one operation.
            if isinstance(op.argval, tuple):
                names.update(op.argval)
            else:
                names.add(op.argval)
    return names


def _variables(frame: FrameType) -> dict[str, object]:
    outside = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
    return {name: _snapshot(value) for name, value in {**outside, **frame.f_locals}.items()}


def _snapshot(value: object, depth: int = 2) -> object:
    """Something that is equal for equal states. Making it runs none of the student's code."""
    if isinstance(value, int | float | str):
        return value
    if isinstance(value, list | tuple | set | dict):
        items = value.values() if isinstance(value, dict) else value
        if depth == 0 or len(value) > _LONGEST_NOTED:
            return len(value)
        return [_snapshot(item, depth - 1) for item in items]
    if depth == 2 and not callable(value) and hasattr(value, "__dict__"):
        return _snapshot(vars(value))
    return id(value)
