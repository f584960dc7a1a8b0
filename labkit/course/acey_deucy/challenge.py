"""The challenge: the longest run of wins."""

from collections.abc import Iterator
from itertools import product

from labkit.acey_deucy import POINTS
from labkit.exercises.exercise import Case, Exercise


def longest_streak(results: list[str]) -> int:
    """The most wins with no loss between them."""
    longest = 0
    streak = 0
    for result in results:
        if result == "win":
            streak += 1
        elif result == "loss":
            streak = 0
        longest = max(longest, streak)
    return longest


def _cases() -> Iterator[Case]:
    for rounds in range(6):
        for results in product(POINTS, repeat=rounds):
            yield (list(results),)
    yield (["win", "win", "loss", "win", "win", "win", "loss", "win"] * 2,)


LONGEST_STREAK = Exercise(
    name="longest_streak",
    points=0,
    optional=True,
    solution=longest_streak,
    cases=_cases,
    explain=lambda results: "Only wins count towards a streak, and only a loss ends one.",
    hints=[
        "One total is not enough. What two numbers would you keep in your head?",
        "Keep the streak that is going on now, and the longest that you have seen so far.",
        "For each result: add 1 to the streak for a win, and set it to 0 for a loss. Then, if it "
        "is longer than the longest, it becomes the longest.",
    ],
)
