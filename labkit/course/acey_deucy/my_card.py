"""The MyCard exercise: is_between again, as a method."""

import operator
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from labkit.acey_deucy import is_between
from labkit.cards.card import CARDS, Card
from labkit.course.acey_deucy.rules import IS_BETWEEN, explain_between
from labkit.exercises.common_mistakes import COMMON_MISTAKES
from labkit.exercises.comparing import guarded_call, problem_failure
from labkit.exercises.exercise import Call, Case, Exercise, Failure, Mistake
from labkit.exercises.technique import calls_reference, reference_failure
from labkit.exercises.values import same, show
from labkit.tracing.guard import Guard


class MyCard:
    """labkit's answer, which tells a fault in the student's game from one in the card."""

    def __init__(self, rank: int) -> None:
        self.rank = rank
        self.value = rank % 13 + 2

    def is_between(self, first: "MyCard", second: "MyCard") -> bool:
        """Whether this card's value is strictly between the other two, in either order."""
        return min(first.value, second.value) < self.value < max(first.value, second.value)


def _test(card_class: Any) -> Failure | None:
    if failure := _failure(list(IS_BETWEEN.cases()), card_class):
        return failure
    if failure := _borrowed_method(card_class):
        return replace(failure, case=None, replay=_borrowed_method)
    return None


def _borrowed_method(card_class: Any) -> Failure | None:
    card, first, second = (guarded_call(card_class, rank).value for rank in (1, 0, 2))
    if getattr(card_class, "is_between", None) is Card.is_between:  # It is inherited.
        return reference_failure("Card.is_between")
    return calls_reference(MY_CARD, partial(card.is_between, first, second), ())


def _failure(cases: list[Case], card_class: Any) -> Failure | None:
    student_cards = {}
    for card in sorted(set().union(*cases)):
        made = guarded_call(card_class, card.rank)
        if failure := _making_failure(card, made):
            return replace(failure, retry=partial(_failure, [(card, *CARDS[:2])]))
        student_cards[card] = made.value
    calls: list[Call] = []
    with Guard(operator.call) as guard:  # One guard serves every card's method.
        for case in cases:
            card, first, second = (student_cards[each] for each in case)
            value, problem, printed, _ = guard.call(card.is_between, first, second)
            calls.append(Call(case, (first, second), value, printed, problem, is_between(*case)))
            if problem is not None:
                break  # Runaway code is slow to stop.
    for call in calls:
        if call.problem is not None or not same(call.value, call.expected):
            return replace(_method_failure(call, calls), retry=partial(_failure, [call.args]))
    return None


def _making_failure(card: Card, made: Call) -> Failure | None:
    ran = f"MyCard({card.rank})"
    if made.problem is not None:
        return problem_failure(ran, made)
    for name, right in {"rank": card.rank, "value": card.value}.items():
        found = guarded_call(getattr, made.value, name, None).value
        if found is None:
            missing = Mistake(f"self.{name} is missing", f"Set self.{name} in __init__.")
            return Failure(f"{ran} has no {name}.", missing, printed=made.printed)
        if not same(found, right):
            text = f"{ran} is {show(card)}, so its {name} should be {right}, not {show(found)}."
            return Failure(text, printed=made.printed)
    if not callable(getattr(made.value, "is_between", None)):
        return Failure(f"{ran} has no is_between method.")
    return None


def _method_failure(call: Call, calls: list[Call]) -> Failure:
    card, first, second = call.args
    ran = f"MyCard({card.rank}).is_between(MyCard({first.rank}), MyCard({second.rank}))"
    if call.problem is not None:
        return problem_failure(ran, call)
    text = (
        f"{ran} returned {show(call.value)}, but it should return {call.expected}.\n"
        f"That is {show(card)}, with {show(first)} and {show(second)} on the table. "
        + explain_between(card, first, second)
    )
    return Failure(text, _method_mistake(call, calls), printed=call.printed)


def _method_mistake(call: Call, calls: list[Call]) -> Mistake | None:
    for mistake in COMMON_MISTAKES:
        if mistake.shows_in(call):
            return mistake
    for mistake in IS_BETWEEN.mistakes:
        if _acts_like(mistake, calls):
            return mistake
    return None


def _acts_like(mistake: Mistake, calls: Iterable[Call]) -> bool:
    rule = mistake.acts_like
    if rule is None:
        return False
    return all(call.problem is None and same(call.value, rule(*call.args)) for call in calls)


MY_CARD = Exercise(
    name="MyCard",
    points=0,
    solution=MyCard,
    must_not_call=[Card.is_between],
    test=_test,
    hints=[
        "A method is a function whose first parameter, self, is the object before the dot.",
        "rank % 13 is a card's place in its suit, from 0 to 12. Values go from 2 to 14.",
        "In __init__, set self.rank and self.value. The method is your is_between function "
        "again, with self where that has card.",
    ],
)
