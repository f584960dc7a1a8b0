"""Cards that behave like any others, but add to a list whenever they are compared.

That is done by a card's rank, value and suit, so it still works when the student has put a
rank in a variable, or has done arithmetic on it.
"""

import operator
import sys
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from labkit.cards.card import CARDS, Card

_ORDERINGS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_ARITHMETIC = ("add", "sub", "mul", "floordiv", "mod")


class Comparison(NamedTuple):
    """Such as `33 < 28`, which is `False`. `cards` are the places in the deal of those compared."""

    cards: tuple[int, ...]
    left: object
    sign: str
    right: object
    answer: object


class CountingValue:
    """A number or a letter that remembers which card it came from."""

    card: int
    plain: Any
    comparisons: list[Comparison]

    def __deepcopy__(self, memo: object = None) -> Self:
        return self

    __copy__ = __deepcopy__


class _Number(CountingValue, int):
    def __neg__(self) -> int:
        return _counting(-self.plain, self.card, self.comparisons)  # type: ignore[no-any-return]


class _Letter(CountingValue, str):
    pass


class _CountingCard(Card):
    def __eq__(self, other: object) -> bool:
        return self.rank == other.rank if isinstance(other, Card) else NotImplemented

    __hash__ = Card.__hash__


def counting_cards(deal: list[Card], comparisons: list[Comparison]) -> list[Card]:
    """Look-alikes of the cards, which add their comparisons to `comparisons`."""
    cards: list[Card] = [_CountingCard(card.rank) for card in deal]
    for place, card in enumerate(cards):
        attributes = vars(card)
        for name, part in list(attributes.items()):
            attributes[name] = _counting(part, place, comparisons)
    return cards


def plain(thing: Any) -> Any:
    """The ordinary card, number or letter that this stands for."""
    if isinstance(thing, Card):
        return CARDS[thing.rank]
    return thing.plain if isinstance(thing, CountingValue) else thing


def _counting(value: int | str, card: int, comparisons: list[Comparison]) -> Any:
    counting = _Letter(value) if isinstance(value, str) else _Number(value)
    counting.card = card
    counting.plain = value
    counting.comparisons = comparisons
    return counting


def _ordering(compare: Callable[[Any, Any], Any], sign: str) -> Callable[[CountingValue, Any], Any]:
    def method(self: CountingValue, other: Any) -> Any:
        cards: tuple[int, ...] = (self.card,)
        if isinstance(other, CountingValue):
            cards = (self.card, other.card)
            other = other.plain
        elif sys._getframe(1).f_code is Card.__post_init__.__code__:
            return compare(self.plain, other)  # Card(rank) is only checking its argument.
        answer = compare(self.plain, other)
        # Not Comparison(...), since each call of a Python function is slow under the guard.
        self.comparisons.append(tuple.__new__(Comparison, (cards, self.plain, sign, other, answer)))
        return answer

    return method


def _card_ordering(compare: Callable[[Any, Any], Any]) -> Callable[[Card, Any], Any]:
    def method(self: Card, other: Any) -> Any:
        return compare(self.rank, other.rank) if isinstance(other, Card) else NotImplemented

    return method


def _arithmetic(calculate: Callable[[int, Any], Any]) -> Callable[[_Number, Any], Any]:
    def method(self: _Number, other: Any) -> Any:
        answer = calculate(self.plain, other)
        if calculate is int.__sub__ and isinstance(other, _Number) and other.card != self.card:
            cards = (self.card, other.card)
            self.comparisons.append(Comparison(cards, self.plain, "-", other.plain, answer))
            return answer
        if answer is NotImplemented:
            return answer
        return _counting(answer, self.card, self.comparisons)

    return method


for _name, _sign in _ORDERINGS.items():
    setattr(CountingValue, f"__{_name}__", _ordering(getattr(operator, _name), _sign))
    setattr(_CountingCard, f"__{_name}__", _card_ordering(getattr(operator, _name)))
for _name in _ARITHMETIC:
    for _method in (f"__{_name}__", f"__r{_name}__"):
        setattr(_Number, _method, _arithmetic(getattr(int, _method)))

# Python's error messages name the type, and must read as they would for plain cards.
for _counting_type, _real in ((_Number, int), (_Letter, str), (_CountingCard, Card)):
    _counting_type.__name__ = _real.__name__
