"""Widgets that only draw: cards, tables, plots and playback. They run no student's code."""
