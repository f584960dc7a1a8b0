"""Checks a class, a program or a widget by short scripts of calls."""
