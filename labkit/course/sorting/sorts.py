"""The two sorting exercises."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations
from typing import Any

from labkit.cards.card import CARDS, Card, parse_cards
from labkit.cards.ordering import bubble_sort, selection_sort
from labkit.course.sorting.rearranging import (
    ANOTHER_LIST,
    ASSUMES_52,
    CHANGES_A_CARD,
    LABKIT_ORDERINGS,
    LOST_CARD,
    NUMBER_FOR_A_CARD,
    PAST_THE_END,
    SAME_ORDER,
    index_mistake,
)
from labkit.course.sorting.sort_kinds import kind_of_sort, skips_cards, unsorts
from labkit.exercises.common_mistakes import raised
from labkit.exercises.comparing import guarded_call
from labkit.exercises.exercise import Call, Case, Exercise, Failure, Mistake
from labkit.exercises.technique import library_ordering
from labkit.exercises.values import are_same_cards

_ONE_SUIT = parse_cards("2C 3C 4C 5C 6C")
_MIXED_SUITS = parse_cards("KC 3D AD 2H 9S")  # By rank, value or name, the order differs.
_NOT_SELECTION = Mistake(
    "not a selection sort",
    "Selection sort finds the lowest card left, and moves it straight to its place.",
)
_NEW_CARDS = Mistake("makes new cards", "Move the cards themselves: cards[i] and cards[j].")
# For each kind of sort: what gives it away, and the mistake of handing it in as the other.
_WRONG_KINDS = {
    "bubble_sort": ("gets them there by swapping neighbours", _NOT_SELECTION),
    "restless": ("swaps cards that are already in order", _NOT_SELECTION),
    "hasty": ("places cards without looking at all those that are left", _NOT_SELECTION),
    "selection_sort": (
        "compares or moves cards across gaps",
        Mistake(
            "not a bubble sort",
            "Bubble sort compares and swaps only neighbours: the cards at i and i + 1.",
        ),
    ),
}


def _cases() -> Iterator[Case]:
    for count in (2, 3, 4, 5, 1, 0):  # A failure is easier to see with cards to look at.
        for cards in (_ONE_SUIT, _MIXED_SUITS):
            for order in permutations(cards[:count]):
                yield (list(order),)
    rng = random.Random(0)
    for count in (6, 7, 8, 13, 26, 52):
        cards = rng.sample(CARDS, count)
        yield (sorted(cards, reverse=True),)
        yield (cards,)


def _explain(cards: list[Card]) -> str:
    if len(cards) > 5 or len({card.suit for card in cards}) == 1:
        return ""
    ranks = ", ".join(str(card.rank) for card in cards)
    return f"Cards are sorted by rank, not by value. Those that were given have the ranks {ranks}."


def _wrong_method(name: str, answer: Any) -> Failure | None:
    deal = parse_cards("5C 9C 2C 8C 4C 7C 3C 6C")
    if failure := library_ordering(answer, (deal,)):
        return failure
    [after] = guarded_call(answer, list(deal)).after
    if set(map(id, after)) != set(map(id, deal)):
        text = "The list ends up in order, but it holds new cards, not those that it was given."
        return Failure(text, _NEW_CARDS, (deal,))
    kind = kind_of_sort(answer, deal)
    if name == "selection_sort" and kind != "bubble_sort":
        if skips_cards(answer):
            kind = "hasty"
        elif unsorts(answer, deal):
            kind = "restless"
            deal.sort()
    if kind is not None and kind != name:
        habit, mistake = _WRONG_KINDS[kind]
        return Failure(f"The cards end up in order, but your code {habit}.", mistake, (deal,))
    return None


def _with_evidence(mistake: Mistake) -> Mistake:
    """The mistake, named when the places that the answer reaches for show it."""

    def is_shown(call: Call) -> bool:
        return raised(call, IndexError) and index_mistake(call.function, call.args[0], 1) is mistake

    return replace(mistake, symptom=is_shown)


def _ordered_by(key: Callable[[Card], Any]) -> Callable[[Call], bool]:
    def is_ordered(call: Call) -> bool:
        keys = [key(card) for card in call.after[0]]
        return (
            not call.problem
            and are_same_cards(call.after[0], call.args[0])
            and keys == sorted(keys)
        )

    return is_ordered


def _does_nothing(call: Call) -> bool:
    return call.problem is None and call.after == call.args and not ANOTHER_LIST.shows_in(call)


def _sorting_only(part: slice) -> Callable[[list[Card]], None]:
    def sort(cards: list[Card]) -> None:
        cards[part] = sorted(cards[part])

    return sort


def _bubble(cards: list[Card], passes: int) -> None:
    for _ in range(passes):
        for i in range(len(cards) - 1):
            cards[i : i + 2] = sorted(cards[i : i + 2])


def _select_against_first(cards: list[Card]) -> None:
    for i in range(len(cards)):
        lowest = i
        for j in range(i, len(cards)):
            if cards[j] < cards[i]:
                lowest = j
        cards[i], cards[lowest] = cards[lowest], cards[i]


def _select_swapping_early(cards: list[Card]) -> None:
    for i in range(len(cards)):
        lowest = i
        for j in range(i + 1, len(cards)):
            if cards[j] < cards[lowest]:
                lowest = j
            cards[i], cards[lowest] = cards[lowest], cards[i]


_EITHER_SORT = (
    CHANGES_A_CARD,
    NUMBER_FOR_A_CARD,
    LOST_CARD,
    ANOTHER_LIST,
    _with_evidence(PAST_THE_END),
    _with_evidence(ASSUMES_52),
    replace(SAME_ORDER, when=_does_nothing),
    Mistake(
        "compares value, not rank",
        "value ignores the suit. rank is a card's place in a new deck, with all the clubs first.",
        when=_ordered_by(lambda card: card.value),
    ),
    Mistake(
        "compares names, not ranks",
        "As text, 'AC' comes before 'KC'. Compare each card's rank.",
        when=_ordered_by(str),
    ),
    Mistake(
        "sorts from high to low",
        "The order is exactly backwards. The lowest rank belongs at place 0.",
        acts_like=lambda cards: cards.sort(reverse=True),
    ),
    Mistake(
        "off by one: the last card is left out",
        "All the others are in order.",
        acts_like=_sorting_only(slice(None, -1)),
    ),
    Mistake(
        "off by one: the first card is left out",
        "All the others are in order. The first place is 0.",
        acts_like=_sorting_only(slice(1, None)),
    ),
)

SELECTION_SORT = Exercise(
    name="selection_sort",
    points=7,
    solution=selection_sort,
    cases=_cases,
    explain=_explain,
    in_place=True,
    must_not_call=LABKIT_ORDERINGS,
    test=partial(_wrong_method, "selection_sort"),
    mistakes=[
        *_EITHER_SORT,
        Mistake(
            "compares with the first card, not the lowest so far",
            "Each card has to beat the lowest one that you have found yet.",
            acts_like=_select_against_first,
            mended_by=["variable"],
        ),
        Mistake(
            "swaps before the search is over",
            "The swap belongs after the inner loop, not inside it. Check its indentation.",
            acts_like=_select_swapping_early,
            mended_by=["out of the loop"],
        ),
    ],
    hints=[
        "Find the lowest card, and swap it to place 0. Then do the same for place 1, and so on.",
        "You need two loops. The outer one picks the place i to fill. The inner one looks at the "
        "places after i, and remembers where the lowest rank is.",
        "For each i: start with lowest = i. For each j after i, if the card at j has a lower rank "
        "than the card at lowest, set lowest = j. After that loop, swap the cards at i and lowest.",
    ],
)

BUBBLE_SORT = Exercise(
    name="bubble_sort",
    points=7,
    solution=bubble_sort,
    cases=_cases,
    explain=_explain,
    in_place=True,
    must_not_call=LABKIT_ORDERINGS,
    test=partial(_wrong_method, "bubble_sort"),
    mistakes=[
        *_EITHER_SORT,
        Mistake(
            "one pass only",
            "One pass carries the highest card to the end. Repeat until a pass swaps nothing.",
            acts_like=lambda cards: _bubble(cards, 1),
        ),
        Mistake(
            "off by one: a pass too few",
            "A card moves left only one place in each pass, so n cards can need n - 1 passes.",
            acts_like=lambda cards: _bubble(cards, len(cards) - 2),
        ),
    ],
    hints=[
        "Compare each card with its right-hand neighbour, and swap them if they are out of order.",
        "That is one pass, and it is not enough. The last pair is at len(cards) - 2 and "
        "len(cards) - 1.",
        "Repeat len(cards) times: for each i in range(len(cards) - 1), if the card at i has a "
        "higher rank than the card at i + 1, swap the two.",
    ],
)
