"""One playing card, and how people write it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from numbers import Integral

from labkit.cards.pictures import Picture, shared_picture
from labkit.errors import BadType, BadValue

VALUES = "23456789TJQKA"
SUITS = "CDHS"
ACE = 14

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
VALUE_WORDS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)


@dataclass(frozen=True, order=True)
class Card:
    """A card, known by its `rank`: its place, 0 to 51, in a new deck.

    >>> card = Card(21)
    >>> str(card), card.value, card.suit
    ('TD', 10, 'D')
    """

    rank: int
    value: int = field(init=False, compare=False)
    suit: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.rank, bool) or not isinstance(self.rank, Integral):
            raise BadType(
                f"Card needs a rank, a whole number from 0 to 51, not {self.rank!r}. "
                'To make cards from names, use parse_cards("AS TD").'
            )
        if not 0 <= self.rank <= 51:
            raise BadValue(f"There is no card with rank {self.rank}. Ranks go from 0 to 51.")
        # A frozen dataclass refuses plain assignment, even here.
        object.__setattr__(self, "value", self.rank % 13 + 2)
        object.__setattr__(self, "suit", SUITS[self.rank // 13])

    def __repr__(self) -> str:
        return card_name(self.rank)

    def __deepcopy__(self, memo: object) -> Card:
        return self  # A card never changes, so it is its own copy.

    def is_between(self, a: Card, b: Card) -> bool:
        """Whether this card's value is strictly between the other two, in either order."""
        return a.value < self.value < b.value or b.value < self.value < a.value

    def to_image(self) -> Picture:
        """This card's picture, as a copy that is yours to draw on."""
        return shared_picture(str(self)).copy()


def card_name(rank: int) -> str:
    """The two-letter name of the card with this rank: 0 is "2C", 51 is "AS"."""
    return VALUES[rank % 13] + SUITS[rank // 13]


def symbol_name(card: Card) -> str:
    """The card as a person would write it: "10♦"."""
    return VALUES[card.value - 2].replace("T", "10") + SUIT_SYMBOLS[card.suit]


def spoken_name(card: Card) -> str:
    """The card as a person would say it: "ten of diamonds"."""
    return f"{VALUE_WORDS[card.value - 2]} of {SUIT_WORDS[card.suit]}"


CARDS = tuple(Card(rank) for rank in range(52))
PICTURE_NAMES = (*map(str, CARDS), "back")

_BY_NAME = {str(card): card for card in CARDS}
# Phones add U+FE0F after a suit symbol, to draw it as an emoji.
_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def parse_cards(text: str) -> list[Card]:
    """The cards named in `text`.

    >>> parse_cards("AS TD") == parse_cards("as, 10d") == parse_cards("A♠ 10♦")
    True
    """
    if not isinstance(text, str):
        raise BadType(f'parse_cards needs one string, such as "AS TD", not {text!r}.')
    return [_parse_card(word) for word in re.findall(r"[^\s,;\[\]'\"]+", text)]


def _parse_card(word: str) -> Card:
    name = word.upper().translate(_SYMBOLS_TO_LETTERS).replace("10", "T")
    if name not in _BY_NAME:
        raise BadValue(
            f"{word!r} is not a card. Write a value (2 to 10, J, Q, K or A) "
            "and then a suit (C, D, H or S), as in QH."
        )
    return _BY_NAME[name]
