"""The two shuffling exercises."""

from dataclasses import replace
from functools import partial
from typing import Any

from labkit.cards.card import CARDS
from labkit.cards.ordering import fair_shuffle, shuffle_deck
from labkit.course.sorting import fairness
from labkit.course.sorting.rearranging import (
    ANOTHER_LIST,
    ASSUMES_52,
    LABKIT_ORDERINGS,
    PAST_THE_END,
    SAME_ORDER,
    index_mistake,
)
from labkit.course.sorting.shuffle_runs import RANDINT, SPOILT_CARDS, failure_on
from labkit.exercises.exercise import Exercise, Failure, Finding, Remark
from labkit.exercises.technique import calls_reference, library_ordering
from labkit.exercises.verdict import repeatable_random
from labkit.measuring.exact_shuffle import is_proved_fair

_FEW_CARDS = {2: 400, 3: 9000, 4: 2400, 5: 2400}  # How many runs, by number of cards.
_OTHER_SIZES = {52: 500, 1: 1, 0: 1}


def _forbidden_call(exercise: Exercise, answer: Any) -> Failure | None:
    case = (list(CARDS),)
    if failure := calls_reference(exercise, answer, case):
        return failure
    return library_ordering(answer, case)


def _check_lab_shuffle(answer: Any) -> Finding:
    """Only a full deck is asked of this one. Smaller decks serve to show a failure plainly."""
    attempt = partial(failure_on, "shuffle_deck", answer, test=fairness.lab_shuffle_failure)
    failure = attempt(size=52, runs=1200)
    if failure is None:
        if forbidden := _forbidden_call(SHUFFLE_DECK, answer):
            return forbidden
        return _needs_a_full_deck(answer)
    if failure.mistake in (*SPOILT_CARDS, PAST_THE_END, RANDINT, ANOTHER_LIST):
        smaller = attempt(size=2, runs=100)
        if smaller is not None and smaller.mistake == failure.mistake:
            return smaller
    return failure


def _needs_a_full_deck(answer: Any) -> Remark | None:
    if index_mistake(answer, list(CARDS[:8]), tries=1) is not ASSUMES_52:
        return None
    return Remark("It expects 52 cards, though. Use len(cards), and the step player can run it.")


def unfairness(name: str, shuffle: Any) -> Failure | None:
    """Why a shuffle is not fair. The check and the tester both ask this, and get one verdict."""
    runs_by_size = _FEW_CARDS | _OTHER_SIZES
    with repeatable_random():
        if all(is_proved_fair(shuffle, size) for size in _FEW_CARDS):
            runs_by_size = _OTHER_SIZES
        for size, runs in runs_by_size.items():
            if failure := failure_on(name, shuffle, size, runs, fairness.fair_shuffle_failure):
                if size == 0:
                    text = f"{failure.what_happened}\nIt fails only with an empty list."
                    return replace(failure, what_happened=text)
                if size < 52 and failure.mistake in fairness.ONE_SIDED:
                    return _confirmed(name, shuffle, failure)
                return failure
    return None


def _confirmed(name: str, shuffle: Any, failure: Failure) -> Failure:
    """Two cards that never swap, or always do, can mean many things. A full deck tells which."""
    full = failure_on(name, shuffle, 52, _OTHER_SIZES[52], fairness.fair_shuffle_failure)
    if full is None:
        return replace(failure, mistake=fairness.BIASED)
    if full.mistake in (fairness.BIASED, fairness.NEVER_STAYS, SAME_ORDER):
        return replace(failure, mistake=full.mistake)
    return full


def _check_fair_shuffle(answer: Any) -> Failure | None:
    return unfairness("fair_shuffle", answer) or _forbidden_call(FAIR_SHUFFLE, answer)


SHUFFLE_DECK = Exercise(
    name="shuffle_deck",
    points=5,
    solution=shuffle_deck,
    in_place=True,
    must_not_call=LABKIT_ORDERINGS,
    test=_check_lab_shuffle,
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
    must_not_call=LABKIT_ORDERINGS,
    test=_check_fair_shuffle,
    hints=[
        "Think of drawing cards from a hat. Place 0 gets any card, and place 1 any that is left.",
        "When you fill place i, the hat is the cards from place i to the end. That includes the "
        "card at i itself, which must be able to stay.",
        "For each place i: pick j with random.randrange(i, len(cards)), and swap the cards at i "
        "and j.",
    ],
)
