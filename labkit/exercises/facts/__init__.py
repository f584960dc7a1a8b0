"""Plain facts about the student's code, each seen in the run that failed."""
