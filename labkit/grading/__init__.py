"""From what a class has handed in to marks, feedback and a gradebook."""
