"""Groups the class's failed answers by what they do, and the groups by the idea behind them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from labkit.exercises.common_mistakes import IN_A_HELPER
from labkit.exercises.repair.edits import DOUBTS, QUESTIONS
from labkit.grading.marks import Mark, StudentsAnswer

MOST_DOUBT = 1  # A vaguer edit, such as "is that the right value?", may mend it by luck.


@dataclass(eq=False)
class MistakeGroup:
    """Answers to one exercise that go wrong in the same way."""

    answers: list[StudentsAnswer]

    @property
    def exercise(self) -> str:
        """The exercise's name."""
        return self.answers[0].mark.exercise

    @cached_property
    def name(self) -> str:
        """The mistake or the plain fact that most of them show, if there is one."""
        return next(iter(self._true_of_most(names_of(each.mark) for each in self.answers)), "")

    @cached_property
    def ideas(self) -> list[str]:
        """All that is known of most of them, the commonest first."""
        return self._true_of_most(_ideas(each.mark) for each in self.answers)

    def _true_of_most(self, findings: Iterable[list[str]]) -> list[str]:
        counts: Counter[str] = Counter()
        for found in findings:
            counts.update(found)
        return [name for name, count in counts.most_common() if 2 * count > len(self.answers)]


class Idea(NamedTuple):
    """Something that spoils several exercises."""

    name: str
    groups: list[MistakeGroup]

    @property
    def students(self) -> set[str]:
        """Those who have an answer in any of its groups."""
        return {answer.student for group in self.groups for answer in group.answers}


def groups_of(answers: list[StudentsAnswer]) -> list[MistakeGroup]:
    """The groups of failed answers, largest first. A fault in a helper counts only for the helper.

    Answers with the same results are one group, and so are groups that have the same name.
    """
    by_results = defaultdict(list)
    for answer in answers:
        mark = answer.mark
        is_knock_on = mark.symptoms.is_knock_on or mark.mistake == IN_A_HELPER
        if mark.status == "failed" and not is_knock_on:
            results = mark.symptoms.results or mark.mistake or mark.feedback
            by_results[mark.notebook, mark.exercise, results].append(answer)
    by_name: dict[tuple[str, str, str], list[StudentsAnswer]] = defaultdict(list)
    for (lesson, exercise, results), alike in by_results.items():
        by_name[lesson, exercise, MistakeGroup(alike).name or results] += alike
    groups = [MistakeGroup(alike) for alike in by_name.values()]
    return sorted(groups, key=lambda group: -len(group.answers))


def ideas_in(groups: list[MistakeGroup]) -> list[Idea]:
    """The ideas, with those that most students lack first. A group counts for just one."""
    ideas: list[Idea] = []
    while True:
        by_name = defaultdict(list)
        for group in groups:
            for name in group.ideas:
                by_name[name].append(group)
        candidates = []
        for name, found in by_name.items():
            if len({group.exercise for group in found}) > 1:
                candidates.append(Idea(name, found))
        if not candidates:
            return ideas
        ideas.append(max(candidates, key=lambda idea: len(idea.students)))
        groups = [group for group in groups if ideas[-1].name not in group.ideas]


def names_of(mark: Mark) -> list[str]:
    """What is known to be wrong with an answer. A cell that did not run has only its mistake."""
    return [name for name in mark.symptoms.names or [mark.mistake] if name]


def has_plain_edit(mark: Mark) -> bool:
    """Whether the edit that mends the answer is likely to be the student's slip."""
    return bool(mark.symptoms.edit) and DOUBTS[mark.symptoms.edit] <= MOST_DOUBT


def _ideas(mark: Mark) -> list[str]:
    if not names_of(mark) and has_plain_edit(mark):
        return [f"one line to mend: {QUESTIONS[mark.symptoms.edit]}"]
    return names_of(mark)
