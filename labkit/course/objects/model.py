"""A round of BlackJack with no widgets: the solutions that the lesson's checks go by."""

from labkit.blackjack.rules import dealer_hits, hand_value, settle
from labkit.cards.card import Card


class CardPile:
    """Some cards in a row."""

    def __init__(self, cards: list[Card]) -> None:
        self.cards = list(cards)

    def add(self, card: Card) -> None:
        """Put a card at the end."""
        self.cards.append(card)

    def take(self) -> Card:
        """The first card, which leaves the pile."""
        return self.cards.pop(0)

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))


class Round:
    """One round, from the deal to the payout."""

    def __init__(self, shoe: CardPile, bet: float) -> None:
        self.shoe = shoe
        self.bet = bet
        self.player = CardPile([])
        self.dealer = CardPile([])
        for _ in range(2):
            self.player.add(shoe.take())
            self.dealer.add(shoe.take())
        self.is_over = 21 in (hand_value(self.player.cards), hand_value(self.dealer.cards))

    def moves(self) -> list[str]:
        """What the player may do now."""
        return [] if self.is_over else ["hit", "stand"]

    def play(self, move: str) -> None:
        """Make one of those moves."""
        self._require(move)
        if move == "hit":
            self.player.add(self.shoe.take())
            self.is_over = hand_value(self.player.cards) > 21
        else:
            self._dealer_plays()

    def rows(self) -> dict[str, CardPile]:
        """The cards that the player may see."""
        dealer = self.dealer if self.is_over else CardPile(self.dealer.cards[:1])
        return {"Dealer": dealer, "You": self.player}

    def gain(self) -> float:
        """What the player has won, which is nothing until the round is over."""
        return settle(self.player.cards, self.dealer.cards, self.bet) if self.is_over else 0

    def _require(self, move: str) -> None:
        if move not in self.moves():
            raise ValueError(f"You cannot {move} now.")

    def _dealer_plays(self) -> None:
        while dealer_hits(self.dealer.cards):
            self.dealer.add(self.shoe.take())
        self.is_over = True


class RoundWithDouble(Round):
    """On two cards, the player may double the bet and take just one more."""

    def moves(self) -> list[str]:
        if self.is_over or len(self.player) > 2:
            return super().moves()
        return [*super().moves(), "double"]

    def play(self, move: str) -> None:
        if move != "double":
            super().play(move)
            return
        self._require(move)
        self.bet *= 2
        super().play("hit")
        if not self.is_over:
            super().play("stand")


class RoundWithSplit(Round):
    """The player may split a pair into two hands, and play one after the other."""

    def __init__(self, shoe: CardPile, bet: float) -> None:
        super().__init__(shoe, bet)
        self.hands = [self.player]

    def moves(self) -> list[str]:
        first, second, *drawn = self.player.cards
        if self.is_over or drawn or len(self.hands) > 1 or first.value != second.value:
            return super().moves()
        return [*super().moves(), "split"]

    def play(self, move: str) -> None:
        self._require(move)
        if move == "split":
            self.hands.append(CardPile([self.player.cards.pop()]))
            for hand in self.hands:
                hand.add(self.shoe.take())
            return
        if move == "hit":
            self.player.add(self.shoe.take())
            if hand_value(self.player.cards) <= 21:
                return
        if self.player is not self.hands[-1]:
            self.player = self.hands[-1]
        elif any(hand_value(hand.cards) <= 21 for hand in self.hands):
            self._dealer_plays()
        else:
            self.is_over = True

    def rows(self) -> dict[str, CardPile]:
        return super().rows() | dict(zip(["You", "Split"], self.hands, strict=False))

    def gain(self) -> float:
        if not self.is_over:
            return 0
        return sum(settle(hand.cards, self.dealer.cards, self.bet) for hand in self.hands)
