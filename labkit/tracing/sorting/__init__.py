"""Records what a sort or a shuffle does to a list of cards."""
