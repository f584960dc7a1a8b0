"""The MyDeck exercise."""

from dataclasses import replace
from typing import Any

from labkit.cards.card import CARDS, Card
from labkit.cards.deck import Deck
from labkit.exercises.common_mistakes import COMMON_MISTAKES, NOT_CARDS
from labkit.exercises.comparing import guarded_call, problem_failure
from labkit.exercises.exercise import Call, Exercise, Failure, Mistake
from labkit.exercises.technique import calls_reference
from labkit.exercises.values import same, show
from labkit.tracing.authorship import code_of, namespace_of

_POINTS_FOR_BUILDING = 4
_MISSING = object()


class MyDeck:
    """labkit's answer, which a panel uses until the student's is written."""

    def __init__(self) -> None:
        self.cards = [Card(rank) for rank in range(52)]

    def deal(self) -> Card:
        """The top card, which leaves the deck."""
        return self.cards.pop(0)


def _test(answer: Any) -> Failure | None:
    retry = _test
    if failure := _building_failure(answer, "MyDeck()"):
        return replace(failure, retry=retry)
    if failure := calls_reference(MY_DECK, answer, ()):
        return failure
    deck = guarded_call(answer).value
    if failure := _dealing_failure(deck):
        text = f"Your deck is built rightly. {failure.what_happened}"
        return replace(
            failure, what_happened=text, case=None, points=_POINTS_FOR_BUILDING, retry=retry
        )
    return None


def _building_failure(answer: Any, what_ran: str) -> Failure | None:
    # Twice, since a list that belongs to the class is right for the first deck only.
    first = guarded_call(answer)
    second = guarded_call(answer)
    for built in (first, second):
        if built.problem is not None:
            return problem_failure(what_ran, built)
    read = guarded_call(getattr, second.value, "cards", _MISSING)
    if read.problem is not None:
        return problem_failure(f"Reading {what_ran}.cards", read)
    cards = read.value
    if cards is _MISSING:
        return Failure(
            f"{what_ran} has no attribute called cards, so nothing has set self.cards.",
            _why_no_cards(answer),
        )
    if isinstance(cards, list) and cards is _part(first.value, "cards"):
        advice = "Make a new list inside __init__, so that each deck has its own."
        return Failure(
            "Two decks have the very same list of cards.", Mistake("decks share one list", advice)
        )
    if same(cards, list(CARDS)):
        return None
    text = f"{what_ran}.cards is {show(cards)}, but it should be {show(list(CARDS))}."
    return Failure(text, _building_mistake(cards), printed=first.printed)


def _part(deck: Any, name: str) -> Any:
    """An attribute, read under the guard, since a property runs the student's code."""
    return guarded_call(getattr, deck, name, None).value


def _why_no_cards(answer: Any) -> Mistake | None:
    if not isinstance(answer, type):
        return Mistake("not a class", "Keep the first line that the starter has: class MyDeck:")
    code = code_of(getattr(answer, "__init__", None))
    if code is None:
        advice = "Python runs the method called __init__, with two underscores at each end."
        return Mistake("the class has no __init__", advice)
    if "cards" in code.co_varnames:
        advice = "A plain variable is gone when __init__ ends. Keep the list in self.cards."
        return Mistake("self.cards is missing", advice)
    return None


def _building_mistake(cards: Any) -> Mistake | None:
    if same(cards, list(CARDS[:-1])) or same(cards, list(CARDS[1:])):
        return Mistake("off by one", "One card is missing. The ranks are 0 to 51, both included.")
    if same(cards, list(range(52))) or same(cards, [str(card) for card in CARDS]):
        return NOT_CARDS
    return None


def _dealing_failure(deck: Any) -> Failure | None:
    for dealt, top in enumerate(CARDS):
        ran = "On a new deck, deal()" if dealt == 0 else f"Call number {dealt + 1} of deal()"
        deal = _part(deck, "deal")
        if not callable(deal):
            return _no_deal_method(deck, deal)
        call = guarded_call(deal)._replace(expected=top)
        if call.problem is not None:
            return problem_failure(ran, call)
        if not same(call.value, top):
            text = f"{ran} returned {show(call.value)}, but the top card is {show(top)}."
            return Failure(text, _dealing_mistake(call), printed=call.printed)
        left = _part(deck, "cards")
        expected = list(CARDS[dealt + 1 :])
        if not same(left, expected):
            text = f"{ran} left {show(left)}, but should leave {show(expected)}."
            if same(left, list(CARDS[dealt:])):
                advice = "A card that is dealt must leave self.cards."
                return Failure(text, Mistake("the card stays in the deck", advice))
            return Failure(text)
    return None


def _no_deal_method(deck: Any, deal: Any) -> Failure:
    if deal is not None:
        return Failure(f"Its deal is {show(deal)}, which hides any method of that name.")
    text = "It has no deal method."
    if "deal" in namespace_of(type(deck)):
        text += " Is def deal inside the class?"
    return Failure(text)


def _dealing_mistake(call: Call) -> Mistake | None:
    if same(call.value, CARDS[-1]):
        return Mistake("deals from the bottom", "The top card is at place 0, not at the end.")
    for mistake in COMMON_MISTAKES:
        if mistake.shows_in(call):
            return mistake
    return None


MY_DECK = Exercise(
    name="MyDeck",
    points=8,
    solution=MyDeck,
    must_not_call=[Deck],
    test=_test,
    hints=[
        "__init__ runs when a deck is made. What it stores in self.cards stays with that deck.",
        "Start self.cards as an empty list, and append Card(rank) for each rank in range(52).",
        "In deal, self.cards.pop(0) takes the first card out of the list. Return that card.",
    ],
)
