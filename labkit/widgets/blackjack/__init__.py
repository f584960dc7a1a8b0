"""The panels of 06_blackjack."""
