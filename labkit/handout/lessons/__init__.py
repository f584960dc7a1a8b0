"""Turns a notebook whose exercises are declared in it into checks, and proves them."""
