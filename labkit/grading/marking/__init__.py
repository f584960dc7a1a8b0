"""Marking by hand: `labkit mark`, and the panel that it opens."""
