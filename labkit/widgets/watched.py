"""The function that a panel watches or measures."""

from labkit.exercises.catalog import EXERCISES
from labkit.tracing.authorship import namespace_of
from labkit.widgets.live_code import LiveCode


class Watched(LiveCode):
    """Any sort or shuffle, whether or not it is an exercise."""

    @property
    def name(self) -> str:
        """What she calls it."""
        return self._name

    @property
    def is_hers(self) -> bool:
        """Whether her own code would run now. Only an exercise has a version to fall back on."""
        if self.name not in EXERCISES:
            return True
        return super().is_hers and self._latest() is not EXERCISES[self.name].solution

    def version(self, helpers: set[str]) -> list[object]:
        """Something that changes when she redefines the function, or one of these helpers."""
        namespace = namespace_of(self.function)
        return [self.function, *(namespace.get(name) for name in sorted(helpers))]
