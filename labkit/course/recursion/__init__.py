"""Recursion: five review exercises, which are handed in as one file, and Yoda speak."""

from labkit.course.recursion import review
from labkit.course.recursion.challenge import FAST_POWER
from labkit.course.recursion.programs import ITERATIVE_MAIN, RECURSIVE_MAIN
from labkit.course.recursion.yoda import YODA_ITERATIVE, YODA_RECURSIVE
from labkit.exercises.lessons import Lesson

REVIEW_QUESTIONS = {
    "R13.1  Four terms, in my own words": review.DEFINITIONS,
    "R13.2  The smallest number in a list": review.SMALLEST,
    "R13.3  Sorting a list of numbers": review.SORT_NUMBERS,
    "R13.6  x to the power n": review.POWER,
    "R13.8  n factorial": review.FACTORIAL,
}

# The answers in each module of the student's package.
MODULES = {
    "iterative": ["yoda_iterative", "iterative_main"],
    "recursive": ["yoda_recursive", "recursive_main"],
}

LESSON = Lesson(
    "05_recursion",
    [
        *REVIEW_QUESTIONS.values(),
        YODA_ITERATIVE,
        YODA_RECURSIVE,
        ITERATIVE_MAIN,
        RECURSIVE_MAIN,
        FAST_POWER,
    ],
)
