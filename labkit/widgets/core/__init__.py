"""What all the panels share."""
