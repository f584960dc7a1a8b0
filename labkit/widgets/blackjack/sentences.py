"""What the BlackJack table says about a game."""

from collections.abc import Sequence
from typing import NamedTuple

from labkit.blackjack.game import Game, dollars
from labkit.blackjack.rules import SMALLEST_BET, is_natural_total
from labkit.cards.card import Card, spoken_name


class CountedHand(NamedTuple):
    """A hand as it was counted, by the student's functions or by labkit's."""

    cards: list[Card]
    total: int
    soft: bool

    @property
    def is_blackjack(self) -> bool:
        return is_natural_total(self.total, len(self.cards))

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    def __str__(self) -> str:
        if self.is_blackjack:
            return "blackjack"
        if self.is_bust:
            return f"{self.total}, bust"
        return f"soft {self.total}" if self.soft else str(self.total)


def result(player: CountedHand, dealer: CountedHand, gain: float) -> str:
    """Why the round ended, and what it paid."""
    if gain == 0:
        return f"{_reason(player, dealer)} A push: you keep your bet."
    verb = "win" if gain > 0 else "lose"
    return f"{_reason(player, dealer)} You {verb} {dollars(abs(gain))}."


def _reason(player: CountedHand, dealer: CountedHand) -> str:
    if player.is_bust:
        return f"You bust with {player.total}."
    if player.is_blackjack:
        return "You both have blackjack." if dealer.is_blackjack else "Blackjack pays 3 to 2!"
    if dealer.is_blackjack:
        return "The dealer has blackjack."
    if dealer.is_bust:
        return f"The dealer busts with {dealer.total}."
    if player.total == dealer.total:
        return f"You both have {player.total}."
    if player.total > dealer.total:
        return f"Your {player.total} beats the dealer's {dealer.total}."
    return f"The dealer's {dealer.total} beats your {player.total}."


def commentary(game: Game, player: CountedHand, dealer: CountedHand) -> str:
    """The table in words, for anyone who cannot see it. `dealer` is the face-up cards."""
    sentences = [f"You have {_spoken(player.cards)}: {player}."]
    if game.in_round:
        sentences.append(f"The dealer shows {_spoken(dealer.cards)}.")
    else:
        sentences.append(f"The dealer has {_spoken(dealer.cards)}: {dealer}.")
        sentences.append(f"Your bankroll is {dollars(game.bankroll)}.")
    return " ".join(sentences)


def cannot_afford() -> str:
    """What a player is told when the money has run out."""
    return f"You cannot afford the smallest bet, {dollars(SMALLEST_BET)}. Click New Game."


def _spoken(cards: Sequence[Card]) -> str:
    return ", ".join(map(spoken_name, cards))
