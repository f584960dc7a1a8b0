"""What a teacher may mark in a student's game, beyond what its check can see."""

from labkit.exercises.exercise import Criterion, Exercise

GAME_DESIGN = Exercise(
    name="game_design",
    points=0,
    solution=None,
    written=True,
    about="MyBlackJack",
    rubric=[
        Criterion("methods", "Each method does one job, and is short enough to read at once.", 1),
        Criterion("once", "Steps that two buttons share are written once.", 1),
        Criterion("rules", "The game calls the five rules, and does not write them again.", 1),
        Criterion("names", "Names say what each variable holds, and what each method does.", 1),
        Criterion("player", "A player can always tell what has happened, and what to do next.", 1),
    ],
)
