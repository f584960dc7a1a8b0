"""The panels of 02_shuffle_and_sort."""
