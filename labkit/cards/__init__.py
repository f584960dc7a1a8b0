"""Cards, decks and their pictures."""

from labkit.cards.card import Card, parse_cards
from labkit.cards.card_sets import load_images
from labkit.cards.deck import Deck
from labkit.cards.pictures import pictures_folder

__all__ = ["Card", "Deck", "load_images", "parse_cards", "pictures_folder"]
