"""Runs a student's code under a budget, and records what it does."""
