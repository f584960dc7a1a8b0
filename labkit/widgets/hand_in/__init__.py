"""Her answers as files beside the notebook: ReviewExercises.txt, and her two packages."""
