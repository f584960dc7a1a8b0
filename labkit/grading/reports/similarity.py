"""Ranks pairs of answers by the runs of tokens that they share. It reads code, and runs none."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from labkit.grading.ledger.courses import KeptCourse
from labkit.grading.marks import Mark, StudentsAnswer
from labkit.grading.reports.token_runs import runs_in

SOLUTION = ""  # Stands for a student's name, where the answer is the course's own.
# Two people may well agree by chance on a shorter answer, or on fewer uncommon runs.
FEWEST_RUNS, FEWEST_SHARED = 200, 50
LEAST_SHARE = 0.6
FEW = 10  # However small the class, so many are not "most of it".
LOOKS, CANDIDATES = 1000, 5  # For each answer, so that the work keeps in step with the class.


class AlikePair(NamedTuple):
    """Two answers, how much of their own code they share, and the runs that they share."""

    share: float
    answers: tuple[StudentsAnswer, StudentsAnswer]
    runs: set[int]


def alike_pairs(course: KeptCourse, answers: list[StudentsAnswer]) -> list[AlikePair]:
    """Each answer with the one that is most like it, if they are much alike. The closest first."""
    by_exercise = defaultdict(list)
    for answer in answers:
        if len(answer.mark.source) > 2 * FEWEST_RUNS:  # Only a quick way past the short ones.
            by_exercise[answer.mark.notebook, answer.mark.exercise].append(answer)
    shown = {}
    for lesson in {lesson for lesson, _ in by_exercise}:
        shown[lesson] = {run for cell in course.given.get(lesson, []) for run in runs_in(cell)}
    pairs: list[AlikePair] = []
    for (lesson, name), handed_in in by_exercise.items():
        solutions = []
        for cell in dict.fromkeys(course.solved.get(lesson, [])):
            if re.search(rf"^(def|class) {name}\b", cell, re.MULTILINE):
                mark = Mark(lesson, name, "passed", 0, 0, source=cell)
                solutions.append(StudentsAnswer(SOLUTION, mark))
        pairs += _pairs_among(handed_in, solutions, shown[lesson])
    return sorted(pairs, key=lambda pair: -pair.share)


def _pairs_among(
    handed_in: list[StudentsAnswer], solutions: list[StudentsAnswer], shown: set[int]
) -> Iterator[AlikePair]:
    answers = solutions + handed_in
    runs = [runs_in(answer.mark.source).keys() - shown for answer in answers]
    holders = defaultdict(list)
    for number, found in enumerate(runs):
        for run in found:
            holders[run].append(number)
    most = max(len(handed_in) / 2, FEW)
    common = {run for run in holders if len(holders[run]) > most}
    own = [found - common for found in runs]

    listed = set()
    for number in range(len(solutions), len(answers)):
        if len(runs[number]) < FEWEST_RUNS:
            continue
        candidates = _candidates(number, [holders[run] for run in own[number]])
        shares = {each: _share(own[number], own[each]) for each in candidates}
        other = max(shares, key=lambda each: shares[each], default=number)
        if shares.get(other, 0) >= LEAST_SHARE and (other, number) not in listed:
            listed.add((number, other))
            both = answers[number], answers[other]
            yield AlikePair(shares[other], both, own[number] & own[other])


def _candidates(number: int, holders: list[list[int]]) -> list[int]:
    """The answers that have the most of this one's rarest runs."""
    met: list[int] = []
    for others in sorted(holders, key=len):
        if len(met) < LOOKS:
            met += others[:LOOKS]
    return [each for each, _ in Counter(met).most_common(CANDIDATES + 1) if each != number]


def _share(one: set[int], other: set[int]) -> float:
    shared = len(one & other)
    return shared / math.sqrt(len(one) * len(other)) if shared >= FEWEST_SHARED else 0
