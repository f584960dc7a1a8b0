"""The new_shoe exercise."""

from collections import Counter
from itertools import pairwise
from typing import Any

from labkit.blackjack.rules import new_shoe
from labkit.cards.card import CARDS, Card
from labkit.cards.deck import Deck, in_rows
from labkit.exercises.common_mistakes import NOT_CARDS
from labkit.exercises.comparing import call_once, problem_failure
from labkit.exercises.exercise import CustomCheck, Exercise, Failure, Mistake
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import are_cards, are_same_cards, same, show
from labkit.tracing.guard import Guard

_TRIES = 4  # Enough that no fair shoe is, by chance, like a wrong one every time.


def _extra_check(exercise: Exercise, answer: Any) -> Failure | None:
    with Guard(answer) as guard:
        for decks in (1, 2, 3, 6, 8):
            ran, shoes = f"new_shoe({decks})", []
            for _ in range(_TRIES):
                call = call_once(guard, (decks,))
                if call.problem is not None:
                    return problem_failure(ran, call)
                if not are_same_cards(call.value, list(CARDS) * decks):
                    text, mistake = _wrong_cards(call.value, decks)
                    return Failure(f"{ran} {text}", mistake, (decks,), call.printed)
                shoes.append(list(call.value))
            if found := _poor_shuffle(shoes, decks):
                return Failure(f"{ran} {found[0]}", found[1], (decks,), call.printed)
    return calls_reference(exercise, answer, (1,))


def _wrong_cards(shoe: Any, decks: int) -> tuple[str, Mistake | None]:
    if not are_cards(shoe):
        text = f"returned {show(shoe)}, but it should return a list of {52 * decks} cards."
        return text, _not_cards(shoe)
    missing = list((Counter(CARDS * decks) - Counter(shoe)).elements())
    text = f"returned {len(shoe)} cards, but it should return {52 * decks}."
    if 0 < len(missing) < 13 or len(shoe) == 52 * decks:
        text = f"returned {len(shoe)} cards, with {show(missing)} missing."
    if any(are_same_cards(shoe, list(part) * decks) for part in (CARDS[:-1], CARDS[1:])):
        advice = "A card is missing from each deck. Ranks go from 0 to 51, which is range(52)."
        return text, Mistake("off by one", advice)
    if any(are_same_cards(shoe, list(CARDS) * count) for count in range(10)):
        advice = "The shoe needs one whole deck for each of `decks`, no more and no fewer."
        return text, Mistake("the wrong number of decks", advice)
    return text, None


def _not_cards(shoe: Any) -> Mistake | None:
    if shoe is None:
        advice = "random.shuffle changes the list and returns None. Shuffle, then return the list."
        return Mistake("returns nothing", advice)
    if isinstance(shoe, list) and all(isinstance(item, list | Deck) for item in shoe):
        advice = "append adds a whole deck as one item. extend adds its cards one by one."
        return Mistake("a list of decks, not of cards", advice)
    if isinstance(shoe, list) and all(isinstance(item, int | str) for item in shoe):
        return NOT_CARDS
    return None


def _poor_shuffle(shoes: list[list[Card]], decks: int) -> tuple[str, Mistake] | None:
    if all(_is_mostly_in_order(shoe) for shoe in shoes):
        advice = "Shuffle the whole shoe once it is full. A few swaps are not enough for so many."
        text = f"returned {show(shoes[0])}, which is mostly still in order."
        return text, Mistake("not shuffled", advice)
    if all(same(shoe, shoes[0]) for shoe in shoes):
        advice = "Each shoe needs a new shuffle. random.seed makes the random numbers repeat."
        return "gave the same order every time.", Mistake("the same order comes again", advice)
    if decks > 1 and all(len(set(part)) == 52 for shoe in shoes for part in in_rows(shoe, 52)):
        return "keeps each deck's 52 cards together.", Mistake(
            "the decks are not shuffled together", "Put all the cards in first, and then shuffle."
        )
    return None


def _is_mostly_in_order(shoe: list[Card]) -> bool:
    return 2 * sum(abs(b.rank - a.rank) <= 1 for a, b in pairwise(shoe)) > len(shoe)


NEW_SHOE = Exercise(
    name="new_shoe",
    points=8,
    solution=new_shoe,
    custom=CustomCheck(extra_check=_extra_check),
    hints=[
        "First build one long list of cards. Then shuffle it.",
        "One deck is Card(rank) for each rank in range(52). You need that `decks` times over.",
        "Start with an empty list. Use two loops, one inside the other, to append every card of "
        "every deck. Call random.shuffle on the list, and return the list.",
    ],
)
