"""The link between a panel's button and the student's own function."""

from collections.abc import Callable
from typing import Any

from labkit.errors import BadType
from labkit.exercises.catalog import EXERCISES
from labkit.exercises.exercise import Call
from labkit.exercises.values import fresh, show
from labkit.tracing.authorship import callers_namespace, namespace_of
from labkit.tracing.guard import run
from labkit.tracing.stand_ins import PRINTED_KEPT
from labkit.tracing.starters import is_starter


class CodeProblem(Exception):
    """Her code raised, ran away or gave nonsense. The message is for her to read."""


def look_up(handed: Any) -> Any:
    """The function that now goes by the name of `handed`, whose cell she may have run again."""
    return namespace_of(handed).get(getattr(handed, "__qualname__", ""), handed)


class LiveCode:
    """One of a panel's functions: hers once she has written it, and labkit's until then."""

    def __init__(self, exercise_name: str, handed: Any = None) -> None:
        if handed is not None and not callable(handed):
            raise BadType(
                f"A panel needs your function itself, not {show(handed)}. "
                f"Write {exercise_name} with no brackets after it."
            )
        self._exercise = EXERCISES[exercise_name]
        self._handed = handed
        self._namespace, self._name = _home_of(handed, exercise_name)
        self.printed = ""  # Grows with each call, until the panel clears it.

    @property
    def is_hers(self) -> bool:
        """Whether her own code would run now."""
        return not is_starter(self._latest())

    @property
    def function(self) -> Callable[..., Any]:
        """The function that would run now."""
        function: Callable[..., Any] = self._latest() if self.is_hers else self._stand_in().solution
        return function

    @property
    def label(self) -> str:
        """Whose code it is: "your shuffle_deck" or "labkit's shuffle_deck"."""
        return f"your {self._name}" if self.is_hers else f"labkit's {self._stand_in().name}"

    def __call__(self, *args: Any) -> Any:
        """Her result, if a panel can use it. Otherwise raises CodeProblem."""
        if not self.is_hers:
            return self.function(*args)
        before = tuple(fresh(arg) if isinstance(arg, list) else arg for arg in args)
        outcome = run(self.function, *args)
        self.printed = (self.printed + outcome.printed)[:PRINTED_KEPT]
        if outcome.problem is not None:
            raise CodeProblem(f"Your {self._name} did not finish.\n{outcome.problem.message}")
        call, shape = Call(before, args, outcome.value), self._exercise.shape
        if shape is not None and not shape.fits(call):
            raise CodeProblem(
                f"Your {self._name} {self._what_it_did(call)}, but the panel needs "
                f"{shape.description}. Its check can tell you more."
            )
        return outcome.value

    def _latest(self) -> Any:
        return self._namespace.get(self._name, self._handed)

    def _stand_in(self) -> Any:
        """The exercise whose solution runs for now. A sort's place may be given to either sort."""
        return EXERCISES.get(self._name, self._exercise)

    def _what_it_did(self, call: Call) -> str:
        if not self._exercise.in_place:
            return f"returned {show(call.value)}"
        lost = [card for card in call.args[0] if card not in call.after[0]]
        return f"lost {show(lost)}" if lost else f"left the list as {show(call.after[0])}"


def _home_of(handed: Any, usual_name: str) -> tuple[dict[str, Any], str]:
    """The variables that hold a handed function, and its name among them."""
    own_name = getattr(handed, "__name__", usual_name)
    if handed is not None:
        for namespace in (callers_namespace(), namespace_of(handed)):
            # A decorator can hide a function's name, but her notebook still knows it.
            for name in (own_name, *EXERCISES):
                if namespace.get(name) is handed:
                    return namespace, name
    return {}, own_name
