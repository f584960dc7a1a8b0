"""What an answer uses: the names that it reaches, and the statements that made them."""
