"""Judges the examples that a student writes as `assert` lines, before the code that they test."""
