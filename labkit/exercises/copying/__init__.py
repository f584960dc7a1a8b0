"""Copies of a student's code, which can be edited and run with no harm to anything."""
