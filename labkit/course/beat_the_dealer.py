"""The odds behind BlackJack. A panel measures the student's strategy, and no check judges it."""

from labkit.exercises.lessons import Lesson

LESSON = Lesson("07_beat_the_dealer", graded=False, unchecked=["strategy"])
