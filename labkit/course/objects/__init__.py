"""Objects that work together: a round of BlackJack as a model, and two thin views of it."""

from labkit.course.objects.model_exercises import CARD_PILE, ROUND, WITH_DOUBLE, WITH_SPLIT
from labkit.course.objects.view_exercises import BUTTON_VIEW, PLAY_IN_CONSOLE
from labkit.exercises.lessons import Lesson

# The answers in each module of the student's package.
MODULES = {
    "model": ["CardPile", "Round", "RoundWithDouble"],
    "console": ["play_in_console", "console_main"],
    "test_model": ["test_Round"],
}

LESSON = Lesson(
    "08_objects", [CARD_PILE, ROUND, BUTTON_VIEW, PLAY_IN_CONSOLE, WITH_DOUBLE, WITH_SPLIT]
)
