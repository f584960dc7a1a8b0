"""A Jupyter course kit that teaches lists, sorting, recursion and GUIs with playing cards."""

from labkit.cards import Card, Deck, load_images, parse_cards

__all__ = ["Card", "Deck", "load_images", "parse_cards"]
