"""A picture of some objects, and of which holds which."""
