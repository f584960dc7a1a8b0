"""Finds the line that is wrong, by trying small edits on a copy of the student's code."""
