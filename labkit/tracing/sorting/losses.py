"""Finds the step at which a card was lost.

Every swap through a temporary takes a card out of the list for a moment, so no step is wrong in
itself. Only at the end do we know which card never came back, and then we look up when it left.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from labkit.tracing.sorting.edits import MAIN
from labkit.tracing.sorting.scene import RowChange, Scene


class Mishap(NamedTuple):
    """The step at which things went wrong, and how."""

    step: int
    message: str


class Losses:
    """Remembers when each card last left each list, and which calls gave back too few cards."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._dealt = list(scene.contents(MAIN))
        self._left_at: dict[tuple[int, int], int] = {}
        self._dropped: list[tuple[set[int], Mishap]] = []
        self._last_whole = 0

    def moved(self, change: RowChange, step: int) -> None:
        """Take note of a change to a list."""
        for card in set(change.old).difference(change.new):
            self._left_at[change.row, card] = step
        if change.row == MAIN and len(change.old) <= len(self._dealt):
            self._last_whole = step

    def returned_list(self, function: str, given: set[int], result: list[int], step: int) -> None:
        """Take note of a call that was given these cards, and returned a list."""
        if dropped := given.difference(result):
            names = self._scene.names(sorted(dropped))
            verb = "is" if len(dropped) == 1 else "are"
            message = f"{names} {verb} lost: given to {function}, but not in the list it returns."
            self._dropped.append((dropped, Mishap(step, message)))

    def worked_on(self, row: int, given: set[int]) -> None:
        """Take note of a call that was given a part of the cards, to change in place."""
        if dropped := given.difference(self._scene.contents(row)):
            self._dropped.append((dropped, self._departure(row, dropped)))

    def mishap(self, result: list[int], in_hand: set[int], last_step: int) -> Mishap | None:
        """What is wrong with the final cards. Those `in_hand` were held when the code stopped."""
        things = self._scene.things
        surplus = Counter(things[card] for card in result)
        surplus.subtract(things[card] for card in self._dealt)
        lost = {card for card in self._dealt if surplus[things[card]] < 0} - in_hand - set(result)
        if lost:
            suspects = [mishap for dropped, mishap in self._dropped if dropped <= lost]
            if not suspects:
                return self._departure(MAIN, lost, last_step)
            return min(suspects, key=lambda mishap: mishap.step)
        if len(result) > len(self._dealt):
            extra = sorted({card for card in result if surplus[things[card]] > 0})
            message = f"Too many cards: the list ends with {self._scene.names(extra)} extra."
            grew = len(self._scene.contents(MAIN)) > len(self._dealt)
            step = self._last_whole if grew else last_step
            return Mishap(step, message)
        return None

    def _departure(self, row: int, cards: Iterable[int], otherwise: int = 0) -> Mishap:
        present = self._scene.contents(row)
        departures = []
        for card in cards:
            step = otherwise if card in present else self._left_at.get((row, card), otherwise)
            departures.append((step, card))
        step, card = min(departures)
        name = self._scene.names([card])
        return Mishap(step, f"{name} is lost: it leaves the list and never comes back.")
