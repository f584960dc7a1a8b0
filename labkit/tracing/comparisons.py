"""Counts how often the items of a list are compared, also inside `in`, `index` and `sorted`."""

from collections.abc import Callable
from typing import Any

from labkit.cards.card import Card
from labkit.tracing.sorting.counting_cards import Comparison, counting_cards

_WAYS = ("__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__", "__sub__", "__rsub__")


class ComparisonCounter:
    """Hands out lists whose numbers, strings and cards add to `count`."""

    def __init__(self) -> None:
        self._of_values = 0
        self._of_cards: list[Comparison] = []
        self._kinds = {kind: self._counting_kind(kind) for kind in (int, float, str)}

    @property
    def count(self) -> int:
        """The comparisons so far."""
        return self._of_values + len(self._of_cards)

    def watched(self, value: Any) -> Any:
        """The value, or if it is a list, one of equal items that are counted."""
        if type(value) is not list:
            return value
        if value and all(isinstance(item, Card) for item in value):
            return counting_cards(value, self._of_cards)
        items = []
        for item in value:
            kind = self._kinds.get(type(item))
            items.append(kind(item) if kind else self.watched(item))
        return items

    def _counting_kind(self, kind: type) -> type:
        # Putting every item into a set or a dictionary is a look at each of them too.
        names = [name for name in (*_WAYS, "__hash__") if hasattr(kind, name)]
        methods = {name: self._counting(getattr(kind, name)) for name in names}
        return type(kind.__name__, (kind,), methods)

    def _counting(self, method: Callable[..., Any]) -> Callable[..., Any]:
        def counted(*args: Any) -> Any:
            self._of_values += 1
            return method(*args)

        return counted
