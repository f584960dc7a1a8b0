"""What the solution does with each case: what it returns, prints, raises and changes."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from labkit.errors import BadValue
from labkit.exercises.exercise import Case, Exercise
from labkit.exercises.tables import Observed, Raises, ResultTable
from labkit.exercises.values import fresh, same, show_call
from labkit.tracing.redirect_io import PRINTED_KEPT, Console, redirected_to


class Example(NamedTuple):
    """A case, and what is asked of an answer in it. The fields are named as in `Call`."""

    case: Case
    expected: Any
    should_print: str | None = None
    may_change: Collection[int] = ()


_KEPT_EXAMPLES: dict[tuple[Any, Any], list[Example]] = {}


def examples_of(exercise: Exercise) -> list[Example]:
    """The results for all of its cases. They are kept, if `has_fixed_results`."""
    if not has_fixed_results(exercise):
        return expected_results(exercise, exercise.cases())
    key = exercise.solution, exercise.cases
    if key not in _KEPT_EXAMPLES:
        _KEPT_EXAMPLES[key] = expected_results(exercise, exercise.cases())
    return _KEPT_EXAMPLES[key]


def has_fixed_results(exercise: Exercise) -> bool:
    """Whether labkit's own solution gives them, for cases that are listed under `@cache`."""
    return exercise.author == "labkit's" and hasattr(exercise.cases, "cache_info")


def expected_results(exercise: Exercise, cases: Iterable[Case]) -> list[Example]:
    """Each case, with what the solution makes of it. What the solution may do, an answer may."""
    cases = list(cases)
    seen = observe(exercise.solution, cases)
    is_printing = any(observed.printed for observed in seen)
    may_change: set[int] = set()
    for case, observed in zip(cases, seen, strict=True):
        may_change.update(changed_places(case, observed))
    examples = []
    for case, observed in zip(cases, seen, strict=True):
        if len(observed.printed) > PRINTED_KEPT:
            call = show_call(exercise.name, case)
            raise BadValue(f"{call} prints over {PRINTED_KEPT:,} characters. Use a smaller case.")
        should_print = observed.printed if is_printing else None
        result = result_in(exercise, case, observed)
        examples.append(Example(case, result, should_print, may_change))
    return examples


def observe(function: Any, cases: list[Case]) -> list[Observed]:
    """What a function that can be trusted does with a copy of each case."""
    if isinstance(function, ResultTable):
        return [function.on(case) for case in cases]
    seen = []
    console = Console(on_input=_nothing_typed)
    with redirected_to(console):
        for case in cases:
            args = tuple(map(fresh, case))
            console.printed = error_text = ""
            try:
                value = function(*args)
            except _NothingTyped:
                raise
            except Exception as error:
                value = Raises(type(error).__name__)
                error_text = repr(error)
            after = None if same(args, case) else args
            seen.append(Observed(value, console.printed, after, error_text))
    return seen


def result_in(exercise: Exercise, case: Case, observed: Observed) -> Any:
    """The part of what was seen that is the exercise's result."""
    if exercise.in_place and not isinstance(observed.value, Raises):
        return (observed.after or case)[0]
    return observed.value


def changed_places(case: Case, observed: Observed) -> list[int]:
    """Which of the arguments were changed."""
    if observed.after is None:
        return []
    return [place for place, now in enumerate(observed.after) if not same(now, case[place])]


class _NothingTyped(BadValue):
    pass


def _nothing_typed() -> Any:
    raise _NothingTyped('The solution calls input(), so it needs a script that begins typed("…").')
