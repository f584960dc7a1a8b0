"""Finding out who handed in which notebooks."""
