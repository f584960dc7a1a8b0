"""Running the answers in a notebook, and putting them through labkit's checks."""
