"""The panels of 05_recursion."""
