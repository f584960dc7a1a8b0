"""The new_shoe exercise."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from labkit.blackjack.rules import new_shoe
from labkit.cards.card import CARDS, Card
from labkit.cards.deck import Deck, in_rows
from labkit.exercises.common_mistakes import NOT_CARDS, PRINTS, RETURNS_NOTHING
from labkit.exercises.comparing import call_once, problem_failure
from labkit.exercises.exercise import Call, Exercise, Failure, Mistake
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import are_cards, are_same_cards, same, show
from labkit.tracing.guard import Guard

_TRIES = 4  # Enough that no fair shoe is, by chance, like a wrong one every time.


def _test(answer: Any) -> Failure | None:
    for decks in (1, 2, 3, 6, 8):
        if failure := _shoe_failure(decks, answer):
            return failure
    return calls_reference(NEW_SHOE, answer, (1,))


def _shoe_failure(decks: int, answer: Any) -> Failure | None:
    failure = _first_fault(decks, answer)
    if failure is None:
        return None
    return replace(failure, retry=partial(_shoe_failure, decks))


def _first_fault(decks: int, answer: Any) -> Failure | None:
    ran = f"new_shoe({decks})"
    shoes = []
    with Guard(answer) as guard:
        for _ in range(_TRIES):
            call = call_once(guard, (decks,))
            if call.problem is not None:
                return problem_failure(ran, call)
            if not are_same_cards(call.value, list(CARDS) * decks):
                text, mistake = _wrong_cards(call, decks)
                return Failure(f"{ran} {text}", mistake, (decks,), call.printed)
            shoes.append(list(call.value))
    if found := _poor_shuffle(shoes, decks):
        text, mistake = found
        return Failure(f"{ran} {text}", mistake, (decks,), call.printed)
    return None


def _wrong_cards(call: Call, decks: int) -> tuple[str, Mistake | None]:
    shoe = call.value
    if not are_cards(shoe):
        text = f"returned {show(shoe)}, but it should return a list of {52 * decks} cards."
        if shoe is None and len(re.findall("[2-9TJQKA][CDHS]", call.printed)) >= 52:
            return text, PRINTS
        if shoe is None:
            return text, RETURNS_NOTHING
        return text, _not_cards(shoe)
    missing = list((Counter(CARDS * decks) - Counter(shoe)).elements())
    text = f"returned {len(shoe)} cards, but it should return {52 * decks}."
    if 0 < len(missing) < 13 or len(shoe) == 52 * decks:
        text = f"returned {len(shoe)} cards, with {show(missing)} missing."
    if any(are_same_cards(shoe, list(part) * decks) for part in (CARDS[:-1], CARDS[1:])):
        advice = "A card is missing from each deck. Ranks go from 0 to 51, which is range(52)."
        return text, Mistake("off by one", advice)
    if any(are_same_cards(shoe, list(CARDS) * count) for count in range(1, 10)):
        advice = "The shoe needs one whole deck for each of `decks`, no more and no fewer."
        return text, Mistake("the wrong number of decks", advice)
    return text, None


def _not_cards(shoe: Any) -> Mistake | None:
    if isinstance(shoe, list) and all(isinstance(item, list | Deck) for item in shoe):
        advice = "The shoe is one flat list, in which each card is an item of its own."
        return Mistake("a list of decks, not of cards", advice)
    if isinstance(shoe, list) and all(isinstance(item, int | str) for item in shoe):
        return NOT_CARDS
    return None


def _poor_shuffle(shoes: list[list[Card]], decks: int) -> tuple[str, Mistake] | None:
    if all(_is_mostly_in_order(shoe) for shoe in shoes):
        advice = "The list that you return has to be shuffled, all of it, once it is full."
        text = f"returned {show(shoes[-1])}, which is mostly still in order."
        return text, Mistake("not shuffled", advice)
    if all(same(shoe, shoes[0]) for shoe in shoes):
        advice = "Each shoe needs a new shuffle, from new random numbers."
        return "gave the same order every time.", Mistake("the same order comes again", advice)
    if decks > 1 and all(_keeps_decks_together(shoe) for shoe in shoes):
        advice = "Put all the cards in first, and then shuffle."
        text = "keeps each deck's 52 cards together."
        return text, Mistake("the decks are not shuffled together", advice)
    return None


def _keeps_decks_together(shoe: list[Card]) -> bool:
    return all(len(set(part)) == 52 for part in in_rows(shoe, 52))


def _is_mostly_in_order(shoe: list[Card]) -> bool:
    neighbours = sum(abs(second.rank - first.rank) <= 1 for first, second in pairwise(shoe))
    return 2 * neighbours > len(shoe)


NEW_SHOE = Exercise(
    name="new_shoe",
    points=8,
    solution=new_shoe,
    test=_test,
    slow_setup=150,
    hints=[
        "First build one long list of cards. Then shuffle it.",
        "One deck is Card(rank) for each rank in range(52). You need that `decks` times over.",
        "Start with an empty list. Use two loops, one inside the other, to append every card of "
        "every deck. Call random.shuffle on the list, and return the list.",
    ],
)
