"""What Canvas, Moodle and Gradescope are given."""
