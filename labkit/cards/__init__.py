"""Cards, decks and their pictures."""
