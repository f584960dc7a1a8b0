"""How an exercise is declared and checked."""

from labkit.exercises.checking import check, hint
from labkit.exercises.current import register
from labkit.exercises.declaring import declare
from labkit.exercises.exercise import Exercise, Mistake, Part
from labkit.exercises.progress import summary

__all__ = ["Exercise", "Mistake", "Part", "check", "declare", "hint", "register", "summary"]
