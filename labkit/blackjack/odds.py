"""What standing, hitting and doubling are worth, exactly, for the cards that are left."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from labkit.blackjack.dealer import DEALER_BUST, FINAL_TOTALS, final_chances, hole_cards
from labkit.blackjack.hands import BUST, Floats, all_hands, counts_of, full_shoe
from labkit.blackjack.rules import (
    HOUSE_RULES,
    NATURAL_PAYS,
    Rules,
    hand_value,
    pips,
    require_rules,
    showdown,
)
from labkit.cards.card import Card
from labkit.errors import BadType, BadValue

EVERY_HAND = slice(None)


def _showdown_gains(player_total: int) -> list[int]:
    """The player's gain against each of FINAL_TOTALS."""
    return [showdown(player_total, dealer_total) for dealer_total in FINAL_TOTALS]


_GAINS = np.array([_showdown_gains(total) for total in range(22)])


class ExpectedValues(NamedTuple):
    """The average gain of each move, for each dollar of the first bet."""

    stand: float
    hit: float
    double: float


class Advice(NamedTuple):
    """All that the coach knows about a hand."""

    values: ExpectedValues
    player_busts: float  # The chance of it on the next card.
    dealer_busts: float  # The chance of it if the player stands now.


class Odds:
    """The odds of every hand that can grow from `held`, against one upcard that is no blackjack.

    `unseen` has the counts of the shoe and the hole card. Each array has a row for each hand of
    `all_hands()`. NaN marks a figure that is unknown, because the cards could run out.
    """

    def __init__(self, held: Floats, upcard: int, unseen: Floats, rules: Rules) -> None:
        self.hands = hands = all_hands()
        drawn = hands.counts - held
        left = unseen - drawn
        self.possible = ((drawn >= 0) & (left >= 0)).all(axis=1)
        self.possible &= hole_cards(left, upcard).any(axis=1)
        left = left[self.possible]

        self.dealer = np.zeros((len(drawn), len(FINAL_TOTALS)))
        self.dealer[self.possible] = final_chances(left, upcard, rules)
        self.next_card = np.zeros_like(drawn)
        self.next_card[self.possible] = _next_card_chances(left, upcard)

        self.stand: Floats = (self.dealer * _GAINS[hands.total]).sum(axis=1)
        self.stand[hands.natural] = NATURAL_PAYS
        self.double = 2 * self.hit(self.stand)

    def hit(self, worth: Floats, rows: slice = EVERY_HAND) -> Floats:
        """What one more card is worth to these hands, given the worth of each hand it makes."""
        after = self.hands.after[rows]
        chances = self.next_card[rows]
        outcomes = np.where(after == BUST, -1, worth[after])
        # A card that cannot come adds nothing, even if the hand it would make is unknown.
        return np.asarray(np.where(chances == 0, 0, chances * outcomes).sum(axis=1))

    def with_best_play(self) -> Floats:
        """The worth of each hand to a player who hits or stands, whichever is better."""
        worth = self.stand.copy()
        for rows in reversed(self.hands.layers):  # Big hands first: small ones depend on them.
            better = np.maximum(worth[rows], self.hit(worth, rows))
            worth[rows] = np.where(self.hands.total[rows] == 21, worth[rows], better)
        return worth


def _next_card_chances(shoes: Floats, upcard: int) -> Floats:
    """The chance of drawing each kind of card. One unseen card is the hole card, out of reach."""
    holes = hole_cards(shoes, upcard)
    in_reach = shoes - holes / holes.sum(axis=1, keepdims=True)
    size = shoes.sum(axis=1, keepdims=True) - 1
    return np.asarray(in_reach / np.where(size > 0, size, np.nan))


def advise(hand: list[Card], upcard: Card, unseen: Floats, rules: Rules) -> Advice:
    """The odds of a hand, where `unseen` has the counts of the shoe and the hole card."""
    if len(hand) < 2:
        raise BadValue(f"A hand has two cards or more, and {hand} has {len(hand)}.")
    if hand_value(hand) > 21:
        raise BadValue(f"{hand} is bust, at {hand_value(hand)}, so it has no move to make.")
    _require_hole_card(upcard, unseen)
    odds = Odds(counts_of(hand), pips(upcard), unseen, rules)
    row = odds.hands.row_of(hand)
    hit = odds.hit(odds.with_best_play())
    values = ExpectedValues(float(odds.stand[row]), float(hit[row]), float(odds.double[row]))
    if np.isnan(values).any():
        raise _too_few_cards(unseen)
    player_busts = odds.next_card[row, odds.hands.after[row] == BUST].sum()
    return Advice(values, float(player_busts), float(odds.dealer[row, -1]))


def expected_values(
    hand: Iterable[Card], upcard: Card, rules: Rules = HOUSE_RULES, seen: Iterable[Card] = ()
) -> ExpectedValues:
    """The exact worth of each move, given that the dealer has no blackjack.

    `seen` is the other cards known to be out of the shoe. `hit` assumes the best play afterwards.
    `double` is worked out for any hand, though the game allows it only on two cards.
    """
    hand = _cards(hand, "hand")
    unseen = _unseen(upcard, hand + _cards(seen, "seen"), rules)
    return advise(hand, upcard, unseen, rules).values


def dealer_odds(
    upcard: Card, rules: Rules = HOUSE_RULES, seen: Iterable[Card] = ()
) -> dict[int | str, float]:
    """The chance that the dealer ends on 17, 18, 19, 20, 21 or "bust", given no blackjack."""
    unseen = _unseen(upcard, _cards(seen, "seen"), rules)
    _require_hole_card(upcard, unseen)
    [chances] = final_chances(np.array([unseen]), pips(upcard), rules)
    if np.isnan(chances).any():
        raise _too_few_cards(unseen)
    odds: dict[int | str, float] = {}
    for total, chance in zip(FINAL_TOTALS, chances, strict=True):
        ending = "bust" if total == DEALER_BUST else total
        odds[ending] = float(chance)
    return odds


def _cards(cards: Iterable[Card], name: str) -> list[Card]:
    if isinstance(cards, Iterable):
        listed = list(cards)
        if all(isinstance(card, Card) for card in listed):
            return listed
    raise BadType(f'{name} must be a list of cards, like parse_cards("TS 6H"), not {cards!r}.')


def _unseen(upcard: Card, others: list[Card], rules: Rules) -> Floats:
    require_rules(rules)
    if not isinstance(upcard, Card):
        raise BadType(f'upcard must be one card, like parse_cards("9D")[0], not {upcard!r}.')
    out = [upcard, *others]
    [(card, copies)] = Counter(out).most_common(1)
    if copies > rules.decks:
        raise BadValue(
            f"{card} is there {copies} times among the hand, the upcard and the cards seen, "
            f"but the shoe holds only {rules.decks}."
        )
    return full_shoe(rules.decks) - counts_of(out)


def _require_hole_card(upcard: Card, unseen: Floats) -> None:
    if not unseen.any():
        raise BadValue("Every card has been seen, so none is left to be the hole card.")
    if not hole_cards(unseen, pips(upcard)).any():
        raise BadValue("Every unseen card gives the dealer a blackjack, so there is no move.")


def _too_few_cards(unseen: Floats) -> BadValue:
    return BadValue(
        f"Too few cards are left for exact odds: the {unseen.sum():.0f} unseen "
        "could run out before the round ends."
    )
