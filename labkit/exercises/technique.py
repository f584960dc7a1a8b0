"""Judges how an answer gets its result, by watching what really runs."""

import builtins
import os
import random
import sys
import weakref
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from types import CodeType, FrameType
from typing import Any

from labkit.exercises.exercise import Case, Exercise, Failure, Mistake
from labkit.exercises.tables import ResultTable
from labkit.exercises.values import fresh
from labkit.tracing.authorship import code_of, is_library_frame
from labkit.tracing.guard import Guard, Outcome, run

_LABKIT_FOLDER = os.path.dirname(os.path.dirname(__file__))
_BUILT_IN_SORTS = (sorted, list.sort)
_NUMPY_ORDERINGS = {"sort", "argsort", "lexsort", "shuffle", "permutation", "permuted"}
_A_PAIR = 2  # Ordering or picking just two things does not do an exercise's work.
_REAL_RECURSION = 3  # Calls of one function, one inside another. Twice can be a mere hand-over.


# Where a function is written. A teacher's file may be run twice, or be copied beside the notebook.
Origin = tuple[str, str, int]


def _origin(code: CodeType) -> Origin:
    return os.path.basename(code.co_filename), code.co_qualname, code.co_firstlineno


class CallProfile:
    """What ran during one call."""

    def __init__(
        self, function: Any, *args: Any, ignoring: Collection[str] = (), hide_sorted: bool = False
    ) -> None:
        self.calls: dict[Origin, bool] = {}  # Whether the student's code made the call.
        self.library_ordering: str | None = None
        self.deepest = 0
        self._open: Counter[CodeType] = Counter()
        self._ignoring = ignoring
        self._hide_sorted = hide_sorted
        self.args = list(map(fresh, args))
        with Guard(function) as guard, self._watching():
            self.outcome: Outcome = guard.call(*self.args)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        real_sorted = builtins.sorted
        profiler: Any = sys.getprofile()

        def noting_sorted(items: Iterable[Any], /, **options: Any) -> Any:
            # A profiler is not shown the arguments of a built-in.
            result = real_sorted(items, **options)
            if len(result) > _A_PAIR and not is_library_frame(sys._getframe(1)):
                if self._hide_sorted:
                    return _OnlyComparable(result)
                self.library_ordering = "sorted"
            return result

        builtins.sorted = noting_sorted
        sys.setprofile(self._on_event)
        try:
            yield
        finally:
            builtins.sorted = real_sorted
            # cProfile's profiler is not a function, and has its own way back.
            if hasattr(profiler, "enable"):
                profiler.enable()
            else:
                sys.setprofile(profiler)

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if is_library_frame(frame):
            if event == "call":
                self._on_library_call(frame)
        elif event == "call":
            self._open[code] += 1
            open_names = [each.co_name for each, count in self._open.items() if count != 0]
            self.calls[_origin(code)] = True
            if not any(name in self._ignoring for name in open_names):
                self.deepest = max(self.deepest, self._open[code])
            self._on_unseen_calls(frame)
        elif event == "return":
            self._open[code] -= 1
        elif event == "c_call":
            self._on_built_in(arg)

    def _on_library_call(self, frame: FrameType) -> None:
        code = frame.f_code
        direct = frame.f_back is not None and not is_library_frame(frame.f_back)
        if code.co_filename.startswith(_LABKIT_FOLDER):
            self.calls[_origin(code)] = direct or self.calls.get(_origin(code), False)
        elif code is random.Random.shuffle.__code__:
            self.library_ordering = "random.shuffle"
        elif code is random.Random.sample.__code__:
            if 2 * frame.f_locals["k"] > max(len(frame.f_locals["population"]), 2 * _A_PAIR):
                self.library_ordering = "random.sample"
        elif direct and code.co_name in ("nsmallest", "nlargest") and frame.f_locals.get("n") != 1:
            self.library_ordering = f"heapq.{code.co_name}"  # But nsmallest(1, …) is only min.

    def _on_built_in(self, function: Any) -> None:
        name = function.__name__
        owner = getattr(function, "__self__", None)
        if name == "sort" and isinstance(owner, list) and len(owner) > _A_PAIR:
            self.library_ordering = "the list's sort method"
        elif name == "sorted" or function.__module__ == "_heapq":
            self.library_ordering = name

    def _on_unseen_calls(self, frame: FrameType) -> None:
        """A profiler misses NumPy, and what `partial` calls, so here the names have to tell."""
        names = frame.f_code.co_names
        used = [frame.f_globals.get(name) for name in names]
        if any(isinstance(value, partial) and value.func in _BUILT_IN_SORTS for value in used):
            self.library_ordering = "sorted"
        homes = list(names)
        homes += [getattr(value, "__name__", type(value).__module__) for value in used]
        if any(str(home).partition(".")[0] == "numpy" for home in homes):
            for name in _NUMPY_ORDERINGS.intersection(names):
                self.library_ordering = f"NumPy's {name}"


def calls_reference(exercise: Exercise, answer: Any, case: Case) -> Failure | None:
    """The failure of an answer that has the solution do the very thing that was asked."""
    if answer is exercise.solution and getattr(answer, "__module__", "") == "__main__":
        return None  # The teacher is trying the solution in its own notebook.
    calls = CallProfile(answer, *case).calls
    for part in (exercise.solution, *exercise.must_not_call):
        indirect_calls_count = part is exercise.solution or part is answer
        for origin in map(_origin, _codes(part)):
            if origin in calls and (calls[origin] or indirect_calls_count):
                name = getattr(part, "__qualname__", "table of results")
                return reference_failure(name, case, exercise.author)
    return None


def reference_failure(name: str, case: Case | None = None, author: str = "labkit's") -> Failure:
    """The failure of an answer that calls the author's `name`."""
    advice = "That earns nothing here: the exercise is to write those steps yourself."
    mistake = Mistake(f"calls {author} version", advice)
    return Failure(f"Your code has {author} own {name} do the work.", mistake, case)


def _codes(part: Any) -> list[CodeType]:
    if isinstance(part, ResultTable):
        part = ResultTable
    functions = vars(part).values() if isinstance(part, type) else [part]
    return [code for code in map(code_of, functions) if code is not None]


def library_ordering(answer: Any, case: Case) -> Failure | None:
    """The failure of an answer that has a library sort or shuffle for it."""
    profile = CallProfile(answer, *case)
    name = profile.library_ordering
    if name is None or (name == "sorted" and _only_compares_with_sorted(answer, case, profile)):
        return None
    advice = "That is the right tool on any other day. Here, write the steps yourself."
    mistake = Mistake("uses a built-in sort or shuffle", advice)
    return Failure(f"Your code uses {name}.", mistake, case)


class _OnlyComparable:
    """Stands in for a sorted list. All that it can say is whether it equals another."""

    def __init__(self, items: list[Any]) -> None:
        self._items = items

    def __eq__(self, other: object) -> bool:
        return self._items == other


def _only_compares_with_sorted(answer: Any, case: Case, usual: CallProfile) -> bool:
    """Whether `sorted` serves only as a test, as in `while cards != sorted(cards)`."""
    blind = CallProfile(answer, *case, hide_sorted=True)
    if blind.outcome.problem is not None or blind.library_ordering is not None:
        return False
    return (blind.outcome.value, blind.args) == (usual.outcome.value, usual.args)


_seen_recursing: weakref.WeakSet[Any] = weakref.WeakSet()
_STEPS_TO_RECALL = 20


def recurses(answer: Any, cases: Sequence[Case], ignoring: Collection[str] = ()) -> bool:
    """Whether the answer really recurses on any of these cases, outside those functions."""
    for case in cases:
        activity = CallProfile(answer, *case, ignoring=ignoring)
        if activity.deepest >= _REAL_RECURSION:
            with suppress(TypeError):
                _seen_recursing.add(answer)
            return True
        # A function that keeps its results recurses only the first time that it is asked.
        if activity.outcome.steps < _STEPS_TO_RECALL and answer in _seen_recursing:
            return True
    return False


def has_a_loop(answer: Any, short: Case, long: Case) -> bool:
    """Whether the student's code takes more steps for a longer input, as a loop over it does."""
    few = run(answer, *map(fresh, short)).steps
    many = run(answer, *map(fresh, long)).steps
    return many > few
