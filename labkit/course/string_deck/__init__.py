"""A deck of strings: indexing, lists, slices, a first class and a first button."""

from labkit.course.string_deck.challenge import DEAL_HANDS
from labkit.course.string_deck.my_deck import MY_DECK
from labkit.course.string_deck.names_and_rows import CARD_NAME, IN_ROWS
from labkit.course.string_deck.toggle import MAKE_TOGGLE
from labkit.exercises.lessons import Lesson

LESSON = Lesson("01_string_deck", [CARD_NAME, IN_ROWS, MY_DECK, MAKE_TOGGLE, DEAL_HANDS])
