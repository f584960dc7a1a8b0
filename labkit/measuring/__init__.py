"""Measures shuffles and sorts, for the checks and the panels alike."""
