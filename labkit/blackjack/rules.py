"""The rules of BlackJack, each written once."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from labkit.cards.card import ACE, CARDS, Card
from labkit.errors import BadType, BadValue

STARTING_BANKROLL = 1000
SMALLEST_BET = 1
NATURAL_PAYS = 1.5
CUT_CARD = 0.75  # The share of the shoe that is dealt before it is reshuffled.


@dataclass(frozen=True)
class Rules:
    """The rules that differ between casinos. The defaults are the house rules."""

    decks: int = 6
    hit_soft_17: bool = True

    def __post_init__(self) -> None:
        if isinstance(self.decks, bool) or not isinstance(self.decks, int) or self.decks < 1:
            raise BadValue(f"decks must be a whole number, 1 or more, not {self.decks!r}.")
        if self.hit_soft_17 not in (True, False):
            raise BadValue(f"hit_soft_17 must be True or False, not {self.hit_soft_17!r}.")


HOUSE_RULES = Rules()


def require_rules(rules: Rules) -> None:
    """Refuse anything else that was passed in the place of the rules."""
    if not isinstance(rules, Rules):
        raise BadType(f"rules must be a Rules, such as Rules(decks=2), not {rules!r}.")


def new_shoe(decks: int, rng: random.Random | None = None) -> list[Card]:
    """That many decks, shuffled together."""
    shoe = list(CARDS) * decks
    (rng or random).shuffle(shoe)
    return shoe


def pips(card: Card) -> int:
    """What a card adds to a hand, with an ace as 1."""
    return 1 if card.value == ACE else min(card.value, 10)


def best_total(low_total: int, has_ace: bool) -> tuple[int, bool]:
    """The best total, and whether it is soft, from the total with every ace as 1."""
    soft = has_ace and low_total + 10 <= 21
    return low_total + 10 * soft, soft


def total_and_soft(cards: Sequence[Card]) -> tuple[int, bool]:
    """A hand's best total, and whether an ace counts 11 in it."""
    points = [pips(card) for card in cards]
    return best_total(sum(points), 1 in points)


def hand_value(cards: Sequence[Card]) -> int:
    """A hand's best total."""
    return total_and_soft(cards)[0]


def is_soft(cards: Sequence[Card]) -> bool:
    """Whether an ace counts 11 in the hand's best total."""
    return total_and_soft(cards)[1]


def is_natural_total(total: int, size: int) -> bool:
    """Whether this total, from a hand of `size` cards, is a blackjack."""
    return size == 2 and total == 21


def is_natural(cards: Sequence[Card]) -> bool:
    """Whether the hand is a blackjack."""
    return is_natural_total(hand_value(cards), len(cards))


def dealer_hits_total(total: int, soft: bool, rules: Rules = HOUSE_RULES) -> bool:
    """Whether the dealer must take another card on this total."""
    return total < 17 or (total == 17 and soft and rules.hit_soft_17)


def dealer_hits(cards: Sequence[Card], rules: Rules = HOUSE_RULES) -> bool:
    """Whether the dealer must take another card on this hand."""
    return dealer_hits_total(*total_and_soft(cards), rules)


def showdown(player_total: int, dealer_total: int) -> int:
    """The player's gain for each dollar bet, when neither hand is a natural."""
    if player_total > 21:
        return -1
    if dealer_total > 21 or player_total > dealer_total:
        return 1
    return 0 if player_total == dealer_total else -1


def settle(player: Sequence[Card], dealer: Sequence[Card], bet: float) -> float:
    """The player's gain, which is negative for a loss."""
    if is_natural(player):
        return 0 if is_natural(dealer) else NATURAL_PAYS * bet
    if is_natural(dealer):
        return -bet
    return bet * showdown(hand_value(player), hand_value(dealer))
