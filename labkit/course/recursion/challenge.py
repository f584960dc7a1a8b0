"""The challenge: a power in few calls."""

from typing import Any

from labkit.exercises.exercise import Exercise, Failure, Mistake
from labkit.exercises.values import show_call
from labkit.tracing.guard import run
from labkit.tracing.recorder import Recorder

_CASE = (2, 100)
_MOST_CALLS = 16  # Halving takes 8. Taking 1 from each odd n as well takes 10.


def fast_power(x: float, n: int) -> float:
    """x to the power n."""
    if n == 0:
        return 1
    half = fast_power(x, n // 2)
    return half * half * x if n % 2 else half * half


def _too_many_calls(answer: Any) -> Failure | None:
    recorder = Recorder()
    run(answer, *_CASE, watch=recorder.see)
    calls = recorder.call_count
    if calls <= _MOST_CALLS:
        return None
    text = f"Your results are right, but {show_call('fast_power', _CASE)} made {calls} calls."
    advice = "One call should do half of the work, and its result can be used twice."
    return Failure(f"{text} {_MOST_CALLS} are enough.", Mistake("too many calls", advice), _CASE)


FAST_POWER = Exercise(
    name="fast_power",
    points=0,
    optional=True,
    solution=fast_power,
    cases=lambda: [(x, n) for n in (2, 3, 4, 5, 1, 6, 7, 13, 64, 0) for x in (2, 3, -2, 0.5)],
    must_recurse=True,
    test=_too_many_calls,
    hints=[
        "2¹⁰ is 2⁵ × 2⁵. How many times do you need to work 2⁵ out?",
        "n // 2 rounds down. When n is odd, what is still missing after you square?",
        "If n is 0, return 1. Otherwise call the function once for n // 2, and keep the result. "
        "Return it times itself, and times x as well if n is odd.",
    ],
)
