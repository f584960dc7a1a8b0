"""The student's lists of cards and variables, as the player will draw them."""

import operator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeGuard

from labkit.cards.card import Card, symbol_name
from labkit.tracing.problems import brief
from labkit.tracing.sorting.counting_cards import CountingValue, plain
from labkit.tracing.sorting.edits import MAIN, Edit, edits_between


class Variable(NamedTuple):
    """A row's number, a card's number, a place in `row`, or the text of some other value."""

    kind: Literal["row", "card", "place", "value"]
    value: int | str
    row: int = MAIN


THE_LIST = Variable("row", MAIN)


class RowChange(NamedTuple):
    """A row that has changed."""

    row: int
    old: list[int]
    new: list[int]
    edits: list[Edit]


@dataclass
class _TrackedList:
    current: list[Any]
    seen: list[Any] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)


class Scene:
    """Numbers the student's cards and lists, and notices when a list changes.

    `things[number]` is the card with that number, or the text of something that is no card.
    """

    def __init__(self, deal: list[Card], cards: list[Card]) -> None:
        self.things: list[Card | str] = list(deal)
        self.longest_row = 2 * len(deal) + 8
        self._rows = [_TrackedList(cards, list(cards), list(range(len(deal))))]
        self._row_numbers = {id(cards): MAIN}
        self._dealt = {id(card): number for number, card in enumerate(cards)}
        self._described: dict[str, tuple[object, Variable]] = {}
        self._kept = list(cards)  # Or Python could give a lost card's id to something else.

    def number(self, thing: object) -> int:
        """The number of a card. A copy has the number of its original."""
        if id(thing) in self._dealt:
            return self._dealt[id(thing)]
        if isinstance(thing, Card) and isinstance(thing.rank, CountingValue):
            original = self.things[thing.rank.card]
            if original == thing:
                return thing.rank.card
        stranger = plain(thing) if isinstance(thing, Card) else brief(plain(thing))[:12]
        if stranger not in self.things:
            self.things.append(stranger)
        return self.things.index(stranger)

    def names(self, numbers: list[int]) -> str:
        """The cards as a person would write them, or the first few."""
        names = []
        for number in numbers[:8]:
            thing = self.things[number]
            name = symbol_name(thing) if isinstance(thing, Card) else thing
            names.append(name)
        if len(numbers) > 8:
            names.append("…")
        return " ".join(names)

    def contents(self, row: int) -> list[int]:
        """The cards that were in a row at the last look."""
        return self._rows[row].numbers

    def look_at(self, number: int) -> RowChange | None:
        """How the row has changed since the last look, if it has."""
        row = self._rows[number]
        if len(row.current) == len(row.seen) and all(map(operator.is_, row.current, row.seen)):
            return None
        if len(row.current) > self.longest_row or _is_being_sorted(row.current):
            return None
        row.seen = list(row.current)
        old = row.numbers
        row.numbers = self.numbers(row.seen)
        edits = edits_between(number, old, row.numbers)
        return RowChange(number, old, row.numbers, edits) if edits else None

    def numbers(self, things: list[Any]) -> list[int]:
        """The number of each card."""
        try:
            return [self._dealt[id(thing)] for thing in things]
        except KeyError:
            return [self.number(thing) for thing in things]

    def variables(
        self, values: dict[str, Any], pointers: dict[str, str] | None
    ) -> dict[str, Variable]:
        """Those of a call's variables that are worth showing."""
        shown = {}
        for name, value in values.items():
            # Most lines change one variable or none, so most of this is known from the last look.
            known = self._described.get(name)
            if known is not None and known[0] is value:
                shown[name] = known[1]
            elif name[0] not in "_.":
                variable = self._variable(name, values, pointers)
                if variable is None:
                    continue
                shown[name] = variable
                if variable.kind == "card" or variable is THE_LIST or type(value) is bool:
                    self._described[name] = value, variable
        return shown

    def _variable(
        self, name: str, values: dict[str, Any], pointers: dict[str, str] | None
    ) -> Variable | None:
        value = values[name]
        if type(value) is int and abs(value) < 1000 and (pointers is None or name in pointers):
            target = values.get(pointers[name]) if pointers else None
            row = self._row_numbers.get(id(target))
            if row is None:
                row = self._row_number(target) if self._is_row(target) else MAIN
            return Variable("place", value, row)
        if value is self._rows[MAIN].current:
            return THE_LIST
        if isinstance(value, Card):
            return Variable("card", self.number(value))
        if self._is_row(value):
            return Variable("row", self._row_number(value))
        if value is None or isinstance(value, int | float):
            return Variable("value", brief(plain(value)))
        return None

    def _is_row(self, value: object) -> TypeGuard[list[Any]]:
        if type(value) is not list or len(value) > self.longest_row:
            return False
        return not value or any(isinstance(thing, Card) for thing in value)

    def _row_number(self, cards: list[Any]) -> int:
        if id(cards) not in self._row_numbers:
            self._row_numbers[id(cards)] = len(self._rows)
            self._rows.append(_TrackedList(cards))
        return self._row_numbers[id(cards)]


def _is_being_sorted(cards: list[Any]) -> bool:
    """While list.sort is at work, Python makes the list look emptier than an empty one."""
    return cards.__sizeof__() < [].__sizeof__()
