"""What the deck panel needs of each of the student's functions."""

import ipywidgets as widgets

from labkit.cards.card import CARDS
from labkit.cards.pictures import is_picture, is_readable
from labkit.exercises.comparing import guarded_call
from labkit.exercises.exercise import Call
from labkit.exercises.student_function import ResultType
from labkit.exercises.values import are_cards, are_same_cards, show


def _are_rows(call: Call) -> bool:
    rows = call.value
    if not isinstance(rows, list):
        return False
    cards = []
    for row in rows:
        if not are_cards(row):
            return False
        cards.extend(row)
    return are_same_cards(cards, call.args[0])


def _what_became_of_the_cards(call: Call) -> str:
    lost = [card for card in call.args[0] if card not in call.after[0]]
    return f"lost {show(lost)}" if lost else f"left the list as {show(call.after[0])}"


def _is_open_picture(value: object) -> bool:
    return is_picture(value) and is_readable(value) and all(value.size)


def _has_every_picture(call: Call) -> bool:
    if not isinstance(call.value, dict):
        return False
    names = {str(card) for card in call.args[0]}
    if "back" in call.value:  # The student may add a back.
        names.add("back")
    return all(_is_open_picture(call.value.get(name)) for name in names)


ROWS = ResultType("a list of rows, which are lists that hold every card once", _are_rows)
DECK = ResultType(
    "a deck whose cards are a list of the 52",
    lambda call: are_same_cards(guarded_call(getattr, call.value, "cards", None).value, CARDS),
)
BUTTON = ResultType("an ipywidgets Button", lambda call: isinstance(call.value, widgets.Button))
SAME_CARDS = ResultType(
    "the same cards, each once",
    lambda call: are_same_cards(call.after[0], call.args[0]),
    _what_became_of_the_cards,
)
PICTURE = ResultType("a picture", lambda call: _is_open_picture(call.value))
SIDE = ResultType("a picture", lambda call: is_picture(call.value))  # Leaves its pixels packed.
PICTURES = ResultType("a dictionary with an open picture for each card's name", _has_every_picture)
