"""Finds and runs the function that a student has now, for a check or a panel."""

from collections.abc import Callable
from typing import Any, NamedTuple

from labkit.errors import UserError
from labkit.exercises.comparing import guarded_call
from labkit.exercises.current import current_course
from labkit.exercises.exercise import Call
from labkit.exercises.stale import stale_warnings
from labkit.exercises.values import fresh, show
from labkit.tracing.authorship import callers_namespace, namespace_of
from labkit.tracing.starters import is_starter
from labkit.tracing.uses.names import names_used

Function = Callable[..., Any]


class ResultType(NamedTuple):
    """What a panel needs of a result, right or wrong, to be able to show it."""

    description: str
    fits: Callable[[Call], bool]
    what_it_did: Callable[[Call], str] = lambda call: f"returned {show(call.value)}"


class StudentFunction:
    """A function that a student handed over. It is found by name each time, as it may change.

    Until it is written, the solution of the exercise with its name runs in its place. If there
    is no such exercise, or nothing was handed over, it is the solution of the exercise `role`. A
    panel that can show any function has no role for it, only a `default` for when it gets none.
    """

    def __init__(
        self, handed: Any, role: str = "", needs: ResultType | None = None, default: str = ""
    ) -> None:
        self.handed = handed
        self._needs = needs
        own_name = getattr(handed, "__name__", role or default or "function")
        if handed is None and not role:
            role = default
        self._variables, self.name = _home_of(handed, own_name)
        # A role is the course's own exercise, even if a later lesson has one of that name.
        course = current_course()
        self.exercise = next(iter(course.exercises_called(role)), None)
        if self.name != role:
            self.exercise = course.find(self.name, callers_namespace()) or self.exercise
        self.printed = ""  # Grows with each call, until the panel clears it.

    @property
    def latest(self) -> Any:
        """What its name holds now."""
        return self._variables.get(self.name, self.handed)

    @property
    def is_written(self) -> bool:
        """Whether it is more than a starter."""
        return not is_starter(self.latest, self.exercise.starter if self.exercise else "")

    @property
    def unwritten_helpers(self) -> list[str]:
        """The functions and classes that it uses, and that are still starters."""
        notebook = self._variables
        own = [name for name in names_used(self.latest, notebook) if name in notebook]
        return [name for name in own if callable(notebook[name]) and is_starter(notebook[name])]

    @property
    def is_student_code(self) -> bool:
        """Whether the student's code would run now, and not labkit's."""
        if self.exercise is None:
            return True
        is_borrowed = (
            self.latest is self.exercise.solution
            and getattr(self.latest, "__module__", "") != "__main__"
        )
        return self.is_written and not is_borrowed

    @property
    def function(self) -> Function:
        """The function that would run now."""
        function = self.latest
        if self.exercise and not self.is_student_code:
            if not self.exercise.has_solution:
                raise UserError(f"Write {self.name} first, and run its cell.")
            function = self.exercise.solution
        if not callable(function):
            raise UserError(not_callable(self.name, function))
        return function  # type: ignore[no-any-return]

    @property
    def warnings(self) -> list[str]:
        """Why it may not be the code that the student last wrote."""
        return stale_warnings(current_course(), self.name, self._variables)

    @property
    def label(self) -> str:
        """Whose code it is: "your shuffle_deck" or "labkit's shuffle_deck"."""
        if self.exercise and self.exercise.has_solution and not self.is_student_code:
            return f"{self.exercise.author} {self.exercise.name}"
        return f"your {self.name}"

    def __call__(self, *args: Any) -> Any:
        """Its result, if the panel can use it. Otherwise raises UserError."""
        if not self.is_student_code:
            return self.function(*args)
        before = tuple(fresh(arg) if isinstance(arg, list) else arg for arg in args)
        call = guarded_call(self.function, *args)._replace(args=before)
        self.value_of(f"Your {self.name}", call)
        if self._needs and not self._needs.fits(call):
            raise UserError(
                f"Your {self.name} {self._needs.what_it_did(call)}, but the panel needs "
                f"{self._needs.description}. Its check can tell you more."
            )
        return call.value

    def value_of(self, what_ran: str, call: Call) -> Any:
        """The value of a guarded call to it, or to a method or a button that it made."""
        self.printed += call.printed
        if call.problem is not None:
            raise UserError(f"{what_ran} did not finish.\n{call.problem.message}")
        return call.value


def not_callable(name: str, value: object) -> str:
    """What to say when a function's name has come to hold something else."""
    return (
        f"{name} is now {show(value)}, which cannot be called. Did you use its name "
        "for something else? Run the cell that defines it again."
    )


def _home_of(handed: Any, own_name: str) -> tuple[dict[str, Any], str]:
    """The variables that hold a handed function, and its name among them."""
    if handed is None:
        return {}, own_name
    # After `exercise = other`, the function is the answer to that exercise, whatever its def says.
    exercises = [each.name for each in current_course().with_dropped if not each.about]
    for variables in (callers_namespace(), namespace_of(handed)):
        names = [own_name, *exercises] if own_name in exercises else [*exercises, own_name]
        # A decorator can hide a function's name, but the notebook still knows it.
        if callable(handed) and "<" in getattr(handed, "__qualname__", "<"):
            names += [name for name in variables if not name.startswith("_")]
        for name in names:
            if variables.get(name) is handed:
                return variables, name
    return {}, own_name
