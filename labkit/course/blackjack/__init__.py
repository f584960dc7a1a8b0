"""BlackJack: its rules as functions, and then a game of the student's own design."""

from labkit.course.blackjack.challenge import DEALER_BUST_CHANCE
from labkit.course.blackjack.counting import DEALER_HITS, HAND_VALUE, IS_SOFT
from labkit.course.blackjack.my_blackjack import MY_BLACKJACK
from labkit.course.blackjack.parts import HAND, MY_DESIGN, SHOE
from labkit.course.blackjack.rubric import GAME_DESIGN
from labkit.course.blackjack.settling import SETTLE
from labkit.course.blackjack.shoe import NEW_SHOE
from labkit.course.blackjack.six_deck_game import SIX_DECK_GAME
from labkit.exercises.lessons import Lesson

# The answers in each module of the student's package.
MODULES = {
    "rules": ["new_shoe", "hand_value", "is_soft", "dealer_hits", "settle"],
    "game": ["MyBlackJack", "six_deck_game"],
}

LESSON = Lesson(
    "06_blackjack",
    [
        NEW_SHOE,
        HAND_VALUE,
        IS_SOFT,
        DEALER_HITS,
        SETTLE,
        HAND,
        SHOE,
        MY_DESIGN,
        MY_BLACKJACK,
        GAME_DESIGN,
        SIX_DECK_GAME,
        DEALER_BUST_CHANCE,
    ],
)
