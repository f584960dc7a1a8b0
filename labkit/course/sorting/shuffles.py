"""The two shuffling exercises."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from labkit.cards.card import CARDS
from labkit.cards.ordering import fair_shuffle, shuffle_deck
from labkit.course.sorting import fairness
from labkit.course.sorting.rearranging import (
    ASSUMES_52,
    CHANGED_A_COPY,
    LABKIT_ORDERINGS,
    LOST_CARD,
    NOTHING_MOVED,
    PAST_THE_END,
    RANKS_NOT_CARDS,
    index_mistake,
)
from labkit.exercises.common_mistakes import raised
from labkit.exercises.comparing import problem_failure
from labkit.exercises.exercise import Call, CustomCheck, Exercise, Failure, Finding, Mistake, Remark
from labkit.exercises.repair.listing import source_text
from labkit.exercises.technique import calls_reference, library_ordering
from labkit.exercises.values import show, show_call
from labkit.measuring.shuffle_stats import ShuffleStats, run_shuffle

_STEPS_FOR_EACH_SIZE = 250_000  # A long-winded shuffle gets fewer runs, not a slow check.
_FEWEST_RUNS = 45
_FAIR_RUNS = {2: 400, 3: 9000, 4: 2400, 5: 2400, 52: 500, 1: 1, 0: 1}  # By number of cards.

_RANDINT = replace(
    PAST_THE_END,
    advice=f"{PAST_THE_END.advice} Unlike randrange, random.randint(a, b) can give its upper end.",
)

Test = Callable[[ShuffleStats], Failure | None]


def _failure_on(name: str, answer: Any, size: int, runs: int, test: Test) -> Failure | None:
    """Shuffle `size` cards many times, and test the orders that come out."""
    stats, went_wrong, cards, last = run_shuffle(
        answer, size, runs, _STEPS_FOR_EACH_SIZE, _FEWEST_RUNS
    )
    call = Call((list(CARDS[:size]),), (cards,), last.value, last.printed, last.problem)
    retry = partial(_quick_failure, size, test)
    if went_wrong:
        return replace(_broken_run(name, answer, call), retry=retry)
    if size <= 1:
        return None
    failure = test(stats)
    if failure is None:
        return None
    text = f"{show_call(name, call.args)} was run {stats.runs:,} times. {failure.what_happened}"
    if failure.mistake is NOTHING_MOVED and CHANGED_A_COPY.shows_in(call):
        failure = replace(failure, mistake=CHANGED_A_COPY)
    return replace(failure, what_happened=text, case=call.args, printed=call.printed, retry=retry)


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


def _broken_run(name: str, answer: Any, call: Call) -> Failure:
    ran = show_call(name, call.args)
    if call.problem is not None:
        failure = problem_failure(ran, call)
    else:
        lost = [card for card in call.args[0] if card not in call.after[0]]
        text = f"{ran} left the list as {show(call.after[0])}"
        if lost:
            text += f", without {show(lost)}."
        else:
            text += ", which is not the same cards."
        failure = Failure(text, None, call.args, call.printed)
    if mistake := _broken_run_mistake(answer, call):
        return replace(failure, mistake=mistake)
    return failure


def _broken_run_mistake(answer: Any, call: Call) -> Mistake | None:
    if raised(call, IndexError):
        mistake = index_mistake(answer, call.args[0], tries=30)
        if mistake is PAST_THE_END and re.search(r"randint\((?!.*- 1)", source_text(answer)):
            return _RANDINT
        return mistake
    if RANKS_NOT_CARDS.shows_in(call):
        return RANKS_NOT_CARDS
    if LOST_CARD.shows_in(call):
        return LOST_CARD
    return None


def _forbidden_call(exercise: Exercise, answer: Any) -> Failure | None:
    case = (list(CARDS),)
    if failure := calls_reference(exercise, answer, case):
        return failure
    return library_ordering(answer, case)


def _check_lab_shuffle(exercise: Exercise, answer: Any) -> Finding:
    """Only a full deck is asked of this one. Smaller decks serve to show a failure plainly."""
    attempt = partial(_failure_on, exercise.name, answer, test=fairness.lab_shuffle_failure)
    failure = attempt(size=52, runs=1200)
    if failure is None:
        if forbidden := _forbidden_call(exercise, answer):
            return forbidden
        return _needs_a_full_deck(answer)
    if failure.mistake in (LOST_CARD, RANKS_NOT_CARDS, PAST_THE_END, _RANDINT, CHANGED_A_COPY):
        smaller = attempt(size=2, runs=100)
        if smaller is not None and smaller.mistake == failure.mistake:
            return smaller
    return failure


def _needs_a_full_deck(answer: Any) -> Remark | None:
    if index_mistake(answer, list(CARDS[:8]), tries=1) is not ASSUMES_52:
        return None
    return Remark(
        "It works only for 52 cards, though. Use len(cards), and the step player can run it."
    )


def _check_fair_shuffle(exercise: Exercise, answer: Any) -> Failure | None:
    for size, runs in _FAIR_RUNS.items():
        if failure := _failure_on(exercise.name, answer, size, runs, fairness.fair_shuffle_failure):
            if size == 52:
                return failure
            return _confirmed(exercise.name, answer, failure)
    return _forbidden_call(exercise, answer)


def _confirmed(name: str, answer: Any, failure: Failure) -> Failure:
    """Two cards that never swap, or always do, can mean many things. A full deck tells which."""
    if failure.mistake not in fairness.ONE_SIDED:
        return failure
    full = _failure_on(name, answer, 52, _FAIR_RUNS[52], fairness.fair_shuffle_failure)
    if full is None or full.mistake is None:
        return replace(failure, mistake=fairness.BIASED)
    if full.mistake in (fairness.SEEDED, fairness.STUCK_CARD):
        return full
    return replace(failure, mistake=full.mistake)


SHUFFLE_DECK = Exercise(
    name="shuffle_deck",
    points=5,
    solution=shuffle_deck,
    in_place=True,
    custom=CustomCheck(forbidden_calls=LABKIT_ORDERINGS, extra_check=_check_lab_shuffle),
    hints=[
        "One swap needs two random places. random.randrange(len(cards)) gives one.",
        "Pick two new places for every swap, so both picks belong inside the loop.",
        "Repeat 26 times: pick a random place i, pick a random place j, and swap cards[i] with "
        "cards[j]. There is nothing to return, as the list itself has changed.",
    ],
)

FAIR_SHUFFLE = Exercise(
    name="fair_shuffle",
    points=6,
    solution=fair_shuffle,
    in_place=True,
    custom=CustomCheck(forbidden_calls=LABKIT_ORDERINGS, extra_check=_check_fair_shuffle),
    hints=[
        "Think of drawing cards from a hat. Place 0 gets any card, and place 1 any that is left.",
        "When you fill place i, the hat is the cards from place i to the end. That includes the "
        "card at i itself, which must be able to stay.",
        "For each place i: pick j with random.randrange(i, len(cards)), and swap the cards at i "
        "and j.",
    ],
)
