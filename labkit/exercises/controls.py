"""Finds a game's buttons and its number box, however the student has laid them out."""

import re
from typing import Any

from labkit.exercises.values import is_number


def labelled(widgets: list[Any], *labels: str) -> list[Any]:
    """The buttons with any of these words. The shortest is first: "Deal" before "New Deal"."""
    from ipywidgets import Button

    words = "|".join(map(re.escape, labels))
    pattern = re.compile(rf"\b(?i:{words})(?![a-z])")
    buttons = [w for w in widgets if isinstance(w, Button) and pattern.search(w.description)]
    return sorted(buttons, key=lambda button: len(button.description))


def number_box(widgets: list[Any]) -> Any:
    """The box that a player types into, or None. A game may show its score in another."""
    boxes = [w for w in widgets if is_number(getattr(w, "value", None)) and hasattr(w, "disabled")]
    return min(boxes, key=lambda b: ("bet" not in b.description.lower(), b.disabled), default=None)
