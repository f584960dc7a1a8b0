"""Acey-Deucy: conditions, running totals, chance by counting, and a first game class."""

from labkit.course.acey_deucy.challenge import LONGEST_STREAK
from labkit.course.acey_deucy.my_card import MY_CARD
from labkit.course.acey_deucy.my_game import MY_ACEY_DEUCY
from labkit.course.acey_deucy.rules import IS_BETWEEN, TOTAL_SCORE, WIN_CHANCE
from labkit.exercises.lessons import Lesson

LESSON = Lesson(
    "04_acey_deucy", [IS_BETWEEN, TOTAL_SCORE, WIN_CHANCE, MY_CARD, MY_ACEY_DEUCY, LONGEST_STREAK]
)
