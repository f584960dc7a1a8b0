"""Cards, decks and their pictures."""

from labkit.cards.card import Card, parse_cards
from labkit.cards.deck import Deck

__all__ = ["Card", "Deck", "parse_cards"]
