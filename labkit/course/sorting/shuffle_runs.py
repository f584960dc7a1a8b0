"""Runs a shuffle many times, and puts what went wrong into words."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from labkit.cards.card import CARDS
from labkit.course.sorting.rearranging import (
    ANOTHER_LIST,
    CHANGES_A_CARD,
    LOST_CARD,
    NUMBER_FOR_A_CARD,
    PAST_THE_END,
    SAME_ORDER,
    index_mistake,
)
from labkit.exercises.common_mistakes import raised
from labkit.exercises.comparing import guarded_call, problem_failure
from labkit.exercises.exercise import Call, Failure, Mistake
from labkit.exercises.values import are_same_cards, fresh, show, show_call
from labkit.exercises.verdict import repeatable_random
from labkit.measuring.shuffle_stats import ShuffleStats, run_shuffle
from labkit.tracing.uses.names import code_has

_STEPS_FOR_EACH_SIZE = 250_000  # A long-winded shuffle gets fewer runs, not a slow check.
_FEWEST_RUNS = 45

RANDINT = replace(
    PAST_THE_END,
    advice=f"{PAST_THE_END.advice} Unlike randrange, random.randint(a, b) can give its upper end.",
)
SPOILT_CARDS = (CHANGES_A_CARD, NUMBER_FOR_A_CARD, LOST_CARD)

Test = Callable[[ShuffleStats], Failure | None]


def failure_on(name: str, answer: Any, size: int, runs: int, test: Test) -> Failure | None:
    """Shuffle `size` cards many times, and test the orders that come out."""
    start = random.getstate()
    stats, went_wrong, cards, last = run_shuffle(
        answer, size, runs, _STEPS_FOR_EACH_SIZE, _FEWEST_RUNS
    )
    call = Call((list(CARDS[:size]),), (cards,), last.value, last.printed, last.problem)
    retry = partial(_quick_failure, size, test)
    if went_wrong:
        # Keeping the state before every run would be slow, so the good runs are made again.
        random.setstate(start)
        if stats.runs:
            run_shuffle(answer, size, stats.runs, _STEPS_FOR_EACH_SIZE, stats.runs)
        broken = _broken_run(name, call)
        replay = partial(_replay_broken_run, name, broken, random.getstate())
        mistake = _broken_run_mistake(answer, call) or broken.mistake
        return replace(broken, mistake=mistake, retry=retry, replay=replay)
    if size <= 1:
        return None
    failure = test(stats)
    if failure is None:
        return None
    text = f"{show_call(name, call.args)} was run {stats.runs:,} times. {failure.what_happened}"
    if failure.mistake is SAME_ORDER and ANOTHER_LIST.shows_in(call):
        failure = replace(failure, mistake=ANOTHER_LIST)
    failure = replace(failure, what_happened=text, case=call.args, printed=call.printed)
    return replace(failure, retry=retry, replay=partial(_replay_any_run, failure))


def _replay_any_run(failure: Failure, answer: Any) -> Failure:
    assert failure.case is not None
    guarded_call(answer, fresh(failure.case[0]))
    text = f"That was one run. In the check, {failure.what_happened}"
    return replace(failure, what_happened=text)


def _replay_broken_run(name: str, failure: Failure, state: Any, answer: Any) -> Failure:
    assert failure.case is not None
    with repeatable_random():
        random.setstate(state)
        call = guarded_call(answer, fresh(failure.case[0]))._replace(args=failure.case)
    if call.problem is not None or not are_same_cards(call.after[0], call.args[0]):
        return _broken_run(name, call)
    # Its random numbers come from somewhere else, so they cannot be had again.
    text = f"This run kept all its cards. In the check, {failure.what_happened}"
    return replace(failure, what_happened=text)


def _quick_failure(size: int, test: Test, answer: Any) -> Failure | None:
    """A rough form of the same test, which spares the repair search most of the runs."""
    runs = 8 if size > 5 else 30 * size
    stats, went_wrong, _, last = run_shuffle(answer, size, runs, _STEPS_FOR_EACH_SIZE)
    retry = partial(_quick_failure, size, test)
    if went_wrong:
        return Failure("", problem=last.problem, retry=retry)
    if size > 5:
        is_wrong = stats.at_home > 26 or stats.is_always_the_same
    else:
        is_wrong = size > 1 and test(stats) is not None
    return Failure("", retry=retry) if is_wrong else None


def _broken_run(name: str, call: Call) -> Failure:
    ran = show_call(name, call.args)
    if call.problem is not None:
        return problem_failure(ran, call)
    lost = [card for card in call.args[0] if card not in call.after[0]]
    text = f"{ran} left the list as {show(call.after[0])}"
    if lost:
        text += f", without {show(lost)}."
    else:
        text += ", which is not the same cards."
    return Failure(text, None, call.args, call.printed)


def _broken_run_mistake(answer: Any, call: Call) -> Mistake | None:
    if raised(call, IndexError):
        mistake = index_mistake(answer, call.args[0], tries=30)
        if mistake is PAST_THE_END and code_has(answer, r"randint\((?!.*- 1)"):
            return RANDINT
        return mistake
    for mistake in SPOILT_CARDS:
        if mistake.shows_in(call):
            return mistake
    return None
