"""The notebooks import CardSurface with the panels. It lives lower down, as checks read it."""

from labkit.views.surface import CardSurface

__all__ = ["CardSurface"]
