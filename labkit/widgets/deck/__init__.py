"""The deck panel of 01_string_deck and 03_image_deck."""
