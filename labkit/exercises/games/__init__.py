"""Plays a game of widgets as a person would, and keeps what it shows. It knows no lesson."""
