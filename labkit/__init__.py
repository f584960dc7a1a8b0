"""A Jupyter course kit that teaches lists, sorting, recursion and GUIs with playing cards."""

from labkit.cards import Card, Deck, parse_cards

__all__ = ["Card", "Deck", "parse_cards"]
