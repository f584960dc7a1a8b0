"""Shuffling and sorting, step by step."""

from labkit.course.sorting.challenge import PERFECT_RIFFLE
from labkit.course.sorting.shuffles import FAIR_SHUFFLE, SHUFFLE_DECK
from labkit.course.sorting.sorts import BUBBLE_SORT, SELECTION_SORT
from labkit.exercises.lessons import Lesson

LESSON = Lesson(
    "02_shuffle_and_sort", [SHUFFLE_DECK, FAIR_SHUFFLE, SELECTION_SORT, BUBBLE_SORT, PERFECT_RIFFLE]
)
