"""What a results folder remembers, and the marks that a teacher has entered."""
