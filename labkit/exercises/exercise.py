"""What an exercise is made of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from labkit.exercises.values import same
from labkit.tracing.problems import Problem

Case = tuple[Any, ...]


class Call(NamedTuple):
    """One call of a student's function."""

    args: Case  # As they were before the call.
    after: Case  # As the call left them.
    value: Any
    printed: str = ""
    problem: Problem | None = None
    expected: Any = None
    is_click: bool = False


@dataclass(frozen=True)
class Mistake:
    """A known way to be wrong.

    It is named when her function does just what `acts_like` does on every case, or when `when`
    is true of every call that failed.
    """

    name: str
    advice: str
    acts_like: Callable[..., Any] | None = None
    when: Callable[[Call], bool] | None = None

    def shows_in(self, call: Call) -> bool:
        """Whether `when` is true of this call."""
        try:
            return self.when is not None and self.when(call)
        except (TypeError, AttributeError, LookupError, ValueError):
            return False  # Her result is not even of the kind that this mistake gives.


@dataclass(frozen=True)
class Failure:
    """Why an answer did not pass."""

    what_happened: str
    mistake: Mistake | None = None
    case: Case | None = None
    printed: str = ""
    points: float = 0  # For the parts of it that work.


class Remark(NamedTuple):
    """Something to tell her about an answer that has passed."""

    text: str


Finding = Failure | Remark | None


@dataclass(frozen=True, kw_only=True)
class CustomCheck:
    """For an exercise that cases alone cannot judge. It is internal, and may change."""

    same: Callable[[Any, Any], bool] = same
    may_reorder: bool = False  # The first argument may be rearranged, if nothing is lost.
    forbidden_calls: Sequence[Any] = ()  # Other parts of labkit that would do the work for her.
    extra_check: Callable[["Exercise", Any], Finding] | None = None  # Runs once the cases pass.
    diagnose: Callable[[Any, Call], Mistake | None] | None = None  # Tries a failed answer further.


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """An exercise, passed by a function that does what `solution` does on all of `cases`.

    `cases` lists argument tuples, smallest first. `hints` go from a nudge to an outline. With
    `in_place`, the result is what becomes of the first argument; otherwise it is what is
    returned, and the arguments must be left as they were. A `written` answer is text, which the
    teacher marks. `notebook` is filled in by a `Lesson`, and must be given for `register`.
    """

    name: str
    notebook: str = ""
    points: float
    solution: Any
    cases: Callable[[], Iterable[Case]] = tuple
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    in_place: bool = False
    written: bool = False
    custom: CustomCheck = CustomCheck()
