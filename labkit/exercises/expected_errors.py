"""The errors that a solution raises, and so asks of every answer. Some are the teacher's slips."""

from labkit.errors import BadValue
from labkit.exercises.exercise import Exercise
from labkit.exercises.expecting import observe
from labkit.exercises.scripts.running import results_of, steps_of
from labkit.exercises.tables import Observed, Raises
from labkit.exercises.values import show_call

_NEVER_MEANT = ("NameError", "UnboundLocalError", "AttributeError", "NotImplementedError")
_WRONG_ARGUMENTS = "positional argument"  # Python's words, in a TypeError.


def expected_errors(exercise: Exercise) -> list[str]:
    """Each in words. It refuses an exercise whose solution plainly did not mean to raise."""
    calls = _calls(exercise)
    raising = [(call, seen) for call, seen in calls if isinstance(seen.value, Raises)]
    for call, seen in raising:
        is_slip = seen.value.kind in _NEVER_MEANT or _WRONG_ARGUMENTS in seen.error
        if is_slip or len(raising) == len(calls):
            raise BadValue(f"Your solution fails: {call} raises {seen.error or seen.value.kind}.")
    return [f"{call} must raise {seen.value.kind}." for call, seen in raising]


def _calls(exercise: Exercise) -> list[tuple[str, Observed]]:
    name = exercise.name
    cases = [*exercise.cases(), *exercise.private_cases]
    calls = []
    for case, seen in zip(cases, observe(exercise.solution, cases), strict=True):
        calls.append((show_call(name, case), seen))
    for script in exercise.scripts:
        results = results_of(script, name, exercise.solution)
        calls += zip([step.text for step in steps_of(script)], results, strict=True)
    return calls
