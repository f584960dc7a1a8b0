"""One player against the dealer, a round at a time."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real

from labkit.blackjack import rules as house
from labkit.blackjack.rules import CUT_CARD, HOUSE_RULES, SMALLEST_BET, STARTING_BANKROLL, Rules
from labkit.cards.card import Card
from labkit.errors import BadValue

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class RuleFunctions:
    """The functions that a game asks, any of which a student's own can replace."""

    new_shoe: Callable[[int], list[Card]] = house.new_shoe
    hand_value: Callable[[list[Card]], int] = house.hand_value
    dealer_hits: Callable[[list[Card]], bool] = house.dealer_hits
    settle: Callable[[list[Card], list[Card], int], float] = house.settle


@dataclass(frozen=True)
class _Table:
    """All that a move can change. A move builds a new one, so a failed move changes nothing."""

    shoe: Cards
    reshuffle_at: float  # With this few cards left, the cut card has come out.
    reshuffled: bool = False
    bankroll: float = STARTING_BANKROLL
    bet: int = 0
    player: Cards = ()
    dealer: Cards = ()
    in_round: bool = False
    gain: float = 0


class Game:
    """A game of BlackJack. An illegal bet or move raises ValueError and changes nothing.

    A given `shoe` is dealt from its front (player, upcard, player, hole card) until it runs
    out. Shuffled shoes follow it.
    """

    def __init__(
        self,
        rules: Rules = HOUSE_RULES,
        shoe: Iterable[Card] | None = None,
        seed: int | None = None,
        *,
        functions: RuleFunctions | None = None,
    ) -> None:
        house.require_rules(rules)
        self.rules, functions = rules, functions or RuleFunctions()
        # A student's own new_shoe and dealer_hits take no seed and no rules, but labkit's do.
        if functions.new_shoe is house.new_shoe:
            seeded = partial(house.new_shoe, rng=random.Random(seed))
            functions = replace(functions, new_shoe=seeded)
        if functions.dealer_hits is house.dealer_hits:
            functions = replace(functions, dealer_hits=partial(house.dealer_hits, rules=rules))
        self._functions = functions
        cards = () if shoe is None else tuple(shoe)
        if not all(isinstance(card, Card) for card in cards):
            raise BadValue('A shoe is a list of cards, such as parse_cards("AS 9H KD 7C").')
        self._table = _Table(cards, reshuffle_at=0)
        if shoe is None:
            self._table = replace(self._with_new_shoe(self._table), reshuffled=False)

    @property
    def bankroll(self) -> float:
        """The player's money. It changes when a round ends, not when the bet is placed."""
        return self._table.bankroll

    @property
    def bet(self) -> int:
        """What is at stake in this round, or was in the last. Doubling doubles it."""
        return self._table.bet

    @property
    def gain(self) -> float:
        """What the round that just ended won, which is negative for a loss."""
        return self._table.gain

    @property
    def in_round(self) -> bool:
        """Whether it is the player's turn."""
        return self._table.in_round

    @property
    def player(self) -> list[Card]:
        """The player's hand."""
        return list(self._table.player)

    @property
    def dealer(self) -> list[Card]:
        """The dealer's hand: the upcard, the hole card, then any that were drawn."""
        return list(self._table.dealer)

    @property
    def cards_left(self) -> int:
        """How many cards are in the shoe."""
        return len(self._table.shoe)

    @property
    def unseen(self) -> list[Card]:
        """The cards that the player has not seen, sorted so that the hole card is not told."""
        hole_card = self._table.dealer[1:] if self.in_round else ()
        return sorted(self._table.shoe + hole_card)

    @property
    def reshuffled(self) -> bool:
        """Whether a new shoe came in for this round."""
        return self._table.reshuffled

    @property
    def can_deal(self) -> bool:
        """Whether a round can start."""
        return not self.in_round and self.bankroll >= SMALLEST_BET

    @property
    def can_double(self) -> bool:
        """Whether the player may double now."""
        return self.in_round and len(self.player) == 2 and 2 * self.bet <= self.bankroll

    def deal(self, bet: int) -> None:
        """Start a round. A blackjack on either side ends it at once."""
        self._require_legal_bet(bet)
        table = _Table(self._table.shoe, self._table.reshuffle_at, bankroll=self.bankroll)
        if len(table.shoe) <= table.reshuffle_at:
            table = self._with_new_shoe(table)
        for _ in range(2):
            table = self._draw_for_dealer(self._draw_for_player(table))
        table = replace(table, bet=int(bet), in_round=True)
        if any(house.is_natural_total(self._total(h), 2) for h in (table.player, table.dealer)):
            table = self._settled(table)
        self._table = table

    def hit(self) -> None:
        """Take a card. Going over 21 ends the round."""
        self._require_round("hit")
        table = self._draw_for_player(self._table)
        self._table = self._settled(table) if self._total(table.player) > 21 else table

    def stand(self) -> None:
        """Take no more cards. The dealer plays, and the round ends."""
        self._require_round("stand")
        self._table = self._settled(self._after_dealer_plays(self._table))

    def double(self) -> None:
        """Double the bet, take exactly one card, and stand."""
        self._require_round("double")
        if len(self.player) != 2:
            raise BadValue("You can double only on your first two cards.")
        if not self.can_double:
            raise BadValue(
                f"Doubling takes {dollars(2 * self.bet)}, and you have {dollars(self.bankroll)}."
            )
        table = self._draw_for_player(replace(self._table, bet=2 * self.bet))
        if self._total(table.player) <= 21:
            table = self._after_dealer_plays(table)
        self._table = self._settled(table)

    def discard_shoe(self) -> None:
        """Have the next card come from a new shoe, unless the shoe is a given one."""
        if self._table.reshuffle_at > 0:
            self._table = replace(self._table, shoe=())

    def _require_legal_bet(self, bet: float) -> None:
        if self.in_round:
            raise BadValue("Finish this round before you deal another.")
        if not self.can_deal:
            raise BadValue(
                f"You have {dollars(self.bankroll)}, and cannot afford the smallest bet, "
                f"{dollars(SMALLEST_BET)}. Start a new game."
            )
        is_number = isinstance(bet, Real) and not isinstance(bet, bool)
        if not (is_number and SMALLEST_BET <= bet <= self.bankroll and bet == int(bet)):
            raise BadValue(
                f"A bet is a whole number of dollars, from {dollars(SMALLEST_BET)} "
                f"to {dollars(int(self.bankroll))}. You cannot bet {bet!r}."
            )

    def _require_round(self, move: str) -> None:
        if not self.in_round:
            raise BadValue(f"You cannot {move} between rounds. Deal first.")

    def _total(self, hand: Cards) -> int:
        return self._functions.hand_value(list(hand))

    def _with_new_shoe(self, table: _Table) -> _Table:
        # A shoe that runs out in the middle of a round is replaced without the cards in play.
        in_play = Counter(table.player + table.dealer)
        shoe = []
        for card in self._functions.new_shoe(self.rules.decks):
            in_play[card] -= 1
            if in_play[card] < 0:
                shoe.append(card)
        reshuffle_at = len(shoe) * (1 - CUT_CARD)
        return replace(table, shoe=tuple(shoe), reshuffle_at=reshuffle_at, reshuffled=True)

    def _draw_for_player(self, table: _Table) -> _Table:
        table = table if table.shoe else self._with_new_shoe(table)
        return replace(table, player=(*table.player, table.shoe[0]), shoe=table.shoe[1:])

    def _draw_for_dealer(self, table: _Table) -> _Table:
        table = table if table.shoe else self._with_new_shoe(table)
        return replace(table, dealer=(*table.dealer, table.shoe[0]), shoe=table.shoe[1:])

    def _after_dealer_plays(self, table: _Table) -> _Table:
        # The house's own count ends the turn, should a student's dealer_hits never say no.
        while house.hand_value(table.dealer) <= 21:
            if not self._functions.dealer_hits(list(table.dealer)):
                break
            table = self._draw_for_dealer(table)
        return table

    def _settled(self, table: _Table) -> _Table:
        gain = self._functions.settle(list(table.player), list(table.dealer), table.bet)
        return replace(table, gain=gain, bankroll=table.bankroll + gain, in_round=False)


def dollars(amount: float) -> str:
    """An amount of money, with cents only if it has any: "$1,007.50", "−$5"."""
    text = f"${float(abs(amount)):,.2f}".removesuffix(".00")
    return "−" + text if amount < 0 else text
