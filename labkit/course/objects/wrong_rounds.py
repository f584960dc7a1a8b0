"""Rounds with one mistake each. They name a student's mistake, and try a student's tests."""

from labkit.blackjack.rules import dealer_hits, hand_value, settle
from labkit.course.objects.model import CardPile, Round
from labkit.exercises.exercise import Mistake


class _ShowsTheHoleCard(Round):
    def rows(self) -> dict[str, CardPile]:
        return {"Dealer": self.dealer, "You": self.player}


class _PaysEarly(Round):
    def gain(self) -> float:
        return settle(self.player.cards, self.dealer.cards, self.bet)


class _PlaysOnWhenBust(Round):
    def play(self, move: str) -> None:
        super().play(move)
        self.is_over = move == "stand"


class _DealerDrawsOnce(Round):
    def _dealer_plays(self) -> None:
        if dealer_hits(self.dealer.cards):
            self.dealer.add(self.shoe.take())
        self.is_over = True


class _MissesTheDealersNatural(Round):
    def __init__(self, shoe: CardPile, bet: float) -> None:
        super().__init__(shoe, bet)
        self.is_over = hand_value(self.player.cards) == 21


WRONG_ROUNDS = [
    Mistake(
        "the hole card is given away",
        "Until the round is over, the Dealer row is a new pile with only the upcard.",
        _ShowsTheHoleCard,
    ),
    Mistake("gain is paid before the round is over", "Until then it is 0.", _PaysEarly),
    Mistake("a bust does not end the round", "After a hit, look at the total.", _PlaysOnWhenBust),
    Mistake(
        "the dealer draws only once",
        "The dealer may need several cards, so keep asking dealer_hits.",
        _DealerDrawsOnce,
    ),
    Mistake(
        "the dealer's natural does not end the round",
        "After the deal, look at both hands.",
        _MissesTheDealersNatural,
    ),
]
