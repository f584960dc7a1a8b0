"""Counts comparisons and swaps.

A comparison asks which of two cards is the lower, by <, <=, >, >= or subtraction. Asking whether
they are equal is not one.

Swaps are counted by what happens to the list, not by how the student's code is written. Each time
the list again holds every card once, the count goes up by the fewest swaps that would make the same
change. So a swap through a temporary is 1, a card swapped with itself is 0, and a card moved k
places, by shifting or by pop and insert, is k.
"""

import operator
from collections import Counter
from collections.abc import Iterator
from itertools import compress

from labkit.cards.card import Card
from labkit.tracing.sorting.counting_cards import Comparison, counting_cards
from labkit.tracing.sorting.edits import fewest_swaps
from labkit.tracing.sorting.scene import Scene


class SortCounter:
    """The list for the student's function to work on, `cards`, and the counts so far."""

    def __init__(self, deal: list[Card]) -> None:
        self.comparisons = self.swaps = 0
        self._uncounted: list[Comparison] = []
        self.cards = counting_cards(deal, self._uncounted)
        self.scene = Scene(deal, self.cards)
        self._last_whole = list(self.cards)
        self._places = tuple(range(len(deal)))

    def take_comparisons(self, at_most: int) -> Iterator[Comparison]:
        """The comparisons not yet taken, each counted as it is handed out."""
        taken = self._uncounted[:at_most]
        del self._uncounted[:at_most]
        for comparison in taken:
            self.comparisons += 1
            yield comparison

    def take_swaps(self) -> int:
        """The swaps not yet counted. There are none while a card is out of the list."""
        cards = self.cards
        earlier = self._last_whole
        if len(cards) != len(earlier):
            return 0
        has_changed = map(operator.is_not, cards, earlier)
        places = list(compress(self._places, has_changed))
        if not places:
            return 0
        i, j = places[0], places[-1]
        if len(places) == 2 and cards[i] is earlier[j] and cards[j] is earlier[i]:
            swaps = 1  # By far the commonest change, so it is worth a short cut.
        else:
            before = self.scene.numbers([earlier[place] for place in places])
            after = self.scene.numbers([cards[place] for place in places])
            if set(before) != set(after):
                return 0
            swaps = fewest_swaps(before, after)
        self.swaps += swaps
        self._last_whole = list(cards)
        return swaps

    def count(self) -> None:
        """Bring both counts up to date."""
        if self._uncounted:
            self.comparisons += len(self._uncounted)
            self._uncounted.clear()
        if self._last_whole != self.cards:  # Quick, as an endless loop asks half a million times.
            self.take_swaps()

    def finish(self) -> None:
        """Count what is left, even if one of two equal cards has come to stand for both."""
        self.count()
        self.take_swaps()
        things = self.scene.things
        before = [things[number] for number in self.scene.numbers(self._last_whole)]
        after = [things[number] for number in self.scene.numbers(self.cards[: len(before) + 1])]
        if Counter(before) == Counter(after):
            self.swaps += fewest_swaps(before, after)
