"""A student's answers as files beside the notebook: ReviewExercises.txt, and two packages."""
