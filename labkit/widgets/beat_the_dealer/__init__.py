"""The panel of 07_beat_the_dealer."""
