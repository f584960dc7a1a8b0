"""The code that draws labkit's cards. Run it again with `python -m labkit.cards.drawing`."""
