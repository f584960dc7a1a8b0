"""A Jupyter course kit that teaches lists, sorting, recursion and GUIs with playing cards."""

import lazy_loader

from labkit.course import load_course
from labkit.exercises.current import load_when_wanted
from labkit.tracing.uses.cells import log_cells

# Each name in __init__.pyi is imported when it is first used.
__getattr__, __dir__, _ = lazy_loader.attach_stub(__name__, __file__)
__all__ = [
    "Card",
    "Deck",
    "check",
    "hint",
    "load_images",
    "parse_cards",
    "pictures_folder",
    "record",
    "summary",
]

load_when_wanted(load_course)
log_cells()
