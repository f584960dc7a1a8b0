"""The exercises of the course."""

from labkit.exercises.course import (
    acey_deucy,
    blackjack,
    image_deck,
    my_blackjack,
    recursion,
    shuffles,
    sorts,
    string_deck,
    yoda,
)

COURSE = (
    *string_deck.EXERCISES,
    *shuffles.EXERCISES,
    *sorts.EXERCISES,
    *image_deck.EXERCISES,
    *acey_deucy.EXERCISES,
    *recursion.EXERCISES,
    *yoda.EXERCISES,
    *blackjack.EXERCISES,
    *my_blackjack.EXERCISES,
)
