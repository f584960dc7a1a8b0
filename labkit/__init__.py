"""A Jupyter course kit that teaches lists, sorting, recursion and GUIs with playing cards."""

from labkit.cards import Card, Deck, load_images, parse_cards, pictures_folder
from labkit.exercises import check, hint, summary
from labkit.tracing.sorting import record

__all__ = [
    "Card",
    "Deck",
    "check",
    "hint",
    "load_images",
    "parse_cards",
    "pictures_folder",
    "record",
    "summary",
]
