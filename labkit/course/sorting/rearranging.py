"""What shuffles and sorts have in common: both rearrange a list of cards in place."""

from dataclasses import FrozenInstanceError
from typing import Any

from labkit.cards import ordering
from labkit.cards.card import Card
from labkit.cards.deck import Deck
from labkit.exercises.common_mistakes import raised
from labkit.exercises.exercise import Call, Mistake
from labkit.exercises.values import are_cards
from labkit.tracing.guard import run
from labkit.tracing.sorting.rearranger import is_list_of_cards
from labkit.tracing.uses.names import code_has

LABKIT_ORDERINGS = (
    ordering.shuffle_deck,
    ordering.fair_shuffle,
    ordering.selection_sort,
    ordering.bubble_sort,
    Deck.shuffle,
    Deck.sort,
)


def _has_doubles(call: Call) -> bool:
    after = call.after[0]
    return are_cards(after) and len(set(after)) < len(after) == len(call.args[0])


def _returned_another_list(call: Call) -> bool:
    is_another = call.value is not call.after[0] and is_list_of_cards(call.value)
    return is_another and call.after[0] == call.args[0]


CHANGES_A_CARD = Mistake(
    "tries to change a card",
    "A card keeps its rank, value and suit. Swap the whole cards: cards[i] and cards[j].",
    symptom=lambda call: raised(call, FrozenInstanceError),
)
NUMBER_FOR_A_CARD = Mistake(
    "puts a number where a card was",
    "A rank or a place is only a number. Swap the whole cards: cards[i] and cards[j].",
    symptom=lambda call: any(isinstance(item, int) for item in call.after[0]),
)
LOST_CARD = Mistake(
    "a card is lost and another doubled",
    "Assigning to a place overwrites the card that was there. In a swap, each of the two cards "
    "must end in the other's place.",
    symptom=lambda call: call.problem is None and _has_doubles(call),
)
ANOTHER_LIST = Mistake(
    "returns another list",
    "The caller's list stays as it was. Move the cards within the list that you are given.",
    symptom=_returned_another_list,
)
SAME_ORDER = Mistake("the order does not change", "The caller's list ends just as it began.")
PAST_THE_END = Mistake(
    "off by one at the end",
    "Your code reaches for place len(cards), but the last place is len(cards) - 1.",
)
ASSUMES_52 = Mistake(
    "expects 52 cards", "The list can have any number of cards. len(cards) says how many."
)


class _PlaceRecorder(list[Card]):
    """Notes the place that it was last asked for."""

    last_place: Any = None

    def __getitem__(self, place: Any) -> Any:
        self.last_place = place
        return super().__getitem__(place)

    def __setitem__(self, place: Any, card: Any) -> None:
        self.last_place = place
        super().__setitem__(place, card)


def index_mistake(answer: Any, cards: list[Card], tries: int) -> Mistake | None:
    """Why an answer raises IndexError on these cards, from the places that it reaches for."""
    on_these_cards = _bad_places(answer, cards, tries)
    on_a_full_deck = _bad_places(answer, list(Deck())[::-1], tries)
    if on_these_cards == {len(cards)} and on_a_full_deck == {52}:
        return PAST_THE_END
    goes_past_these = any(place >= len(cards) for place in on_these_cards)
    if goes_past_these and not on_a_full_deck and code_has(answer, r"\b5[12]\b"):
        return ASSUMES_52
    return None


def _bad_places(answer: Any, cards: list[Card], tries: int) -> set[int]:
    places = set()
    for _ in range(tries):
        recorder = _PlaceRecorder(cards)
        problem = run(answer, recorder).problem
        is_index_error = problem is not None and isinstance(problem.error, IndexError)
        if is_index_error and isinstance(recorder.last_place, int):
            places.add(recorder.last_place)
    return places
