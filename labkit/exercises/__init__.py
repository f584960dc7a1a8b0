"""How an exercise is declared and checked."""

from labkit.exercises.checking import check, hint
from labkit.exercises.current import register
from labkit.exercises.exercise import Exercise, Mistake
from labkit.exercises.progress import summary

__all__ = ["Exercise", "Mistake", "check", "hint", "register", "summary"]
