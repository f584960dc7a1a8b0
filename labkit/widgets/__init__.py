"""The panels: everything a student sees and clicks."""

from labkit.widgets.surface import CardSurface

__all__ = [
    "CardSurface",
]
