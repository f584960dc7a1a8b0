"""Adds the facts that matter to a diagnosis."""

from contextlib import suppress
from typing import Any

from labkit.exercises.common_mistakes import IN_A_HELPER
from labkit.exercises.exercise import Failure
from labkit.exercises.facts.fact import Fact
from labkit.exercises.facts.finding import facts_in
from labkit.exercises.lessons import Course
from labkit.exercises.verdict import Examiner, repeatable_random

MOST_FACTS = 3


def facts_to_tell(
    course: Course, examiner: Examiner, answer: Any, failure: Failure, mended_line: int | None
) -> list[Fact]:
    """The facts in the failing run, without those that are known to be beside the point."""
    is_elsewhere = failure.mistake is not None and failure.mistake.name == IN_A_HELPER
    if failure.is_private or is_elsewhere:
        return []
    facts = []
    with suppress(Exception), repeatable_random():  # No verdict may depend on this.
        facts = facts_in(examiner, answer, failure)
    helpers = [helper.name for helper in course.helpers_of(examiner.exercise)]
    relevant = []
    for fact in facts:
        has_own_check = fact.code.co_qualname.partition(".")[0] in helpers
        # If one edit mends everything, what is odd about other lines does no harm.
        is_harmless = mended_line is not None and mended_line not in fact.lines
        if not (has_own_check or is_harmless):
            relevant.append(fact)
    return relevant[:MOST_FACTS]
