"""Records what a sort or a shuffle does to a list of cards."""

from labkit.tracing.sorting.recording import Recording, record

__all__ = ["Recording", "record"]
