"""The last help: a solution's lines, shuffled and with blanks, for the student to put right."""
