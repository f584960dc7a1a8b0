"""BlackJack: its rules as functions, and then a game of her own design."""

from labkit.course.blackjack.counting import DEALER_HITS, HAND_VALUE, IS_SOFT
from labkit.course.blackjack.my_blackjack import MY_BLACKJACK
from labkit.course.blackjack.settling import SETTLE
from labkit.course.blackjack.shoe import NEW_SHOE
from labkit.exercises.catalog import Lesson

LESSON = Lesson("06_blackjack", [NEW_SHOE, HAND_VALUE, IS_SOFT, DEALER_HITS, SETTLE, MY_BLACKJACK])
