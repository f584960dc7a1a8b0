"""How long a check of a correct answer takes, and how long runaway code takes to stop.

Run with: python benchmarks/checks.py
"""

from statistics import median
from time import perf_counter
from typing import Any

from solutions import reference_answers, run_cell

from labkit.exercises import Exercise
from labkit.exercises.checking import judge
from labkit.exercises.current import current_course

RUNAWAYS = {
    "endless loop": "while True: pass",
    "loop around a bare except": "while True:\n  try: x = 1\n  except: pass",
    "endless recursion": "return hand_value(cards)",
    "endless printing": "while True: print(cards)",
    "a list that grows": "while True: cards.append(cards[0])",
    "a list that doubles": "while True: cards += cards",
    "a list that is copied as it grows": "while True: cards = cards + cards[:1]",
    "input()": "input()",
    "sys.exit()": "import sys; sys.exit()",
}


def seconds(exercise: Exercise, answer: Any, status: str) -> float:
    """The time of one check, which has to end with this status."""
    started = perf_counter()
    result = judge(current_course(), exercise, answer)
    assert result.status == status, result.feedback
    return perf_counter() - started


def main() -> None:
    """Print the times."""
    times = {}
    for exercise, _, namespace in reference_answers():
        runs = [seconds(exercise, namespace[exercise.name], "passed") for _ in range(5)]
        times[exercise.name] = median(runs)
        print(f"{exercise.name:16} {median(runs):.3f} s (slowest of 5: {max(runs):.3f} s)")
    print(f"Median {median(times.values()):.3f} s (target: under 0.2 s)")
    print(f"Slowest {max(times.values()):.3f} s (target: under 1.5 s)\n")
    for name, body in RUNAWAYS.items():
        namespace = {"__name__": "__main__"}
        run_cell("def hand_value(cards):\n " + body.replace("\n", "\n "), namespace)
        taken = seconds(current_course().find("hand_value", {}), namespace["hand_value"], "failed")
        print(f"{name:34} {taken:.2f} s")


if __name__ == "__main__":
    main()
