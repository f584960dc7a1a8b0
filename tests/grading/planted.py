"""A class with planted groups of mistakes, in lesson 05 and in four exercises of a teacher's."""

import random
import re
from pathlib import Path
from typing import NamedTuple

from tests.grading.handing_in import RECURSION, Notebook

OWN_EXERCISES = f"""
from labkit.exercises import Exercise, register

def add(name, solution, *cases):
    register(Exercise(name=name, notebook="{RECURSION}", points=2, solution=solution,
                      cases=lambda: [(case,) for case in cases]))

add("count_vowels", lambda text: sum(map(text.count, "aeiou")), "a", "cat", "queue", "sky", "")
add("longest_word", lambda words: max(words, key=len),
    ["a"], ["two", "three"], ["queen", "ten"], ["ace", "six"], ["to", "jack", "of"])
add("average", lambda numbers: sum(numbers) / len(numbers), [4], [1, 2], [2, 4, 9], [-1, 4])
add("all_even", lambda numbers: not any(n % 2 for n in numbers), [2], [1], [2, 3], [4, 6], [])
"""


class Planted(NamedTuple):
    exercise: str
    mistake: str
    students: set[str]


def planted_class(students, share=1.0):
    """Each student's answers, and the groups, largest first. `share` shrinks every group."""
    chance = random.Random(52)
    answers = {f"s{number:04}": {} for number in range(students)}
    text = Path(__file__).with_suffix(".txt").read_text("utf-8")
    groups = []
    pattern = r"(?ms)^# %% (\w+): ([^:]+): (\d+)\n(.*?)(?=^# %%|\Z)"
    for exercise, mistake, size, ways in re.findall(pattern, text):
        ways = ways.strip().split("\n\n")
        free = [name for name in answers if exercise not in answers[name]]
        chosen = chance.sample(free, round(int(size) * share))
        for number, name in enumerate(chosen):
            answers[name][exercise] = f"{ways[number % len(ways)]}  # Signed, {name}"
        groups.append(Planted(exercise, mistake, set(chosen)))
    return answers, groups


def notebooks_of(answers):
    summary = f"from labkit import summary\nsummary({RECURSION!r})"
    return {
        f"{name}/lab.ipynb": Notebook.of_cells(*cells.values(), summary)
        for name, cells in answers.items()
    }


def groups_on(page):
    """The exercise and the students of each group on mistakes.html."""
    groups = []
    for section in page.split('<header id="group-')[1:]:
        students = re.findall(r'href="feedback/(\w+)', section)
        groups.append((re.search("<code>(\\w+)", section)[1], set(students)))
    return groups
