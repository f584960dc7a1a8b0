"""The BlackJack table. The rules are all in labkit.blackjack."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

import ipywidgets as widgets

from labkit.blackjack.game import Game, RuleFunctions, dollars
from labkit.cards.card import Card
from labkit.widgets import blackjack_words as words
from labkit.widgets.card_widget import Images
from labkit.widgets.coach import Coach
from labkit.widgets.live_code import LiveCode
from labkit.widgets.panel import Panel, control_row, styled
from labkit.widgets.surface import CardSurface, Row

Function = Callable[..., Any]

FIRST_BET = 10
HOLE_CARD = 1


class BlackJackTable(Panel):
    """BlackJack against the computer. Hand it your functions, and it plays by them.

    A given `shoe` is dealt first, from its front, so you can set up a hand to try.
    """

    def __init__(
        self,
        *,
        new_shoe: Function | None = None,
        hand_value: Function | None = None,
        is_soft: Function | None = None,
        dealer_hits: Function | None = None,
        settle: Function | None = None,
        shoe: Iterable[Card] | None = None,
        images: Images | None = None,
    ) -> None:
        self._is_soft = LiveCode("is_soft", is_soft)
        self._hand_value = LiveCode("hand_value", hand_value)
        shoes = LiveCode("new_shoe", new_shoe)
        dealer = LiveCode("dealer_hits", dealer_hits)
        payer = LiveCode("settle", settle)
        super().__init__("BlackJack", [shoes, self._hand_value, self._is_soft, dealer, payer])
        self._functions = RuleFunctions(shoes, self._hand_value, dealer, payer)
        self._stacked_shoe = None if shoe is None else list(shoe)
        # If her new_shoe fails in _new_game, this game stays, and Deal will ask for a shoe again.
        self.game = Game(shoe=self._stacked_shoe or [], functions=self._functions)

        self.surface = CardSurface(images=images)
        self.scoreboard = styled(widgets.HTML(), "labkit-scoreboard")
        self.bet = widgets.FloatText(FIRST_BET, step=1, description="Bet $")
        self.deal = self.button("Deal", self._deal, primary=True, once=True)
        self.hit = self.button("Hit", lambda: self._play("hit"), primary=True, once=True)
        self.stand = self.button("Stand", lambda: self._play("stand"), primary=True, once=True)
        self.double = self.button("Double", lambda: self._play("double"), once=True)
        self.new_game = styled(self.button("New Game", self._new_game, once=True), "labkit-right")
        self.coach = Coach(self.game)
        self.lay_out(
            control_row(self.scoreboard, styled(self.coach.switch, "labkit-right")),
            self.surface,
            controls=[self.bet, self.deal, self.hit, self.stand, self.double, self.new_game],
            below=[self.coach.report],
        )
        self._clear_table()
        self.attempt(self._new_game)

    def refresh(self) -> None:
        """Enable only the legal moves, and bring the scoreboard up to date."""
        game = self.game
        self.bet.disabled = self.deal.disabled = not game.can_deal
        self.hit.disabled = self.stand.disabled = not game.in_round
        self.double.disabled = not game.can_double
        figures = {
            "Bankroll": dollars(game.bankroll),
            "At stake": dollars(game.bet if game.in_round else 0),
            "Cards left": game.cards_left,
        }
        self.scoreboard.value = " ".join(
            f"<span>{name} <b>{figure}</b></span>" for name, figure in figures.items()
        )

    def _new_game(self) -> None:
        self.game = Game(shoe=self._stacked_shoe, functions=self._functions)
        self.coach.follow(self.game)
        self._clear_table()
        self.say(f"A new game. You have {dollars(self.game.bankroll)}.")

    def _clear_table(self) -> None:
        self.surface.show_rows([Row([None, None], "Dealer"), Row([None, None], "You")])
        self.surface.message = "Choose a bet, then click Deal."

    def _deal(self) -> None:
        bet = self.bet.value
        self._play("deal", int(bet) if bet.is_integer() else bet)

    def _play(self, move: str, *arguments: float) -> None:
        # Her code can still fail while the hands are counted, so the move is tried on a copy.
        game = copy(self.game)
        getattr(game, move)(*arguments)
        player = self._counted(game.player)
        dealer = self._counted(game.dealer[:HOLE_CARD] if game.in_round else game.dealer)

        is_new_shoe = game.reshuffled and (move == "deal" or not self.game.reshuffled)
        self.game = game
        self.coach.after(move, game)
        self._show(player, dealer)
        notice = "The dealer shuffled a new shoe. " if is_new_shoe else ""
        self.say(notice + words.commentary(game, player, dealer))
        if game.can_deal:
            self.bet.value = min(self.bet.value, int(game.bankroll))

    def _counted(self, cards: list[Card]) -> words.Hand:
        return words.Hand(cards, self._hand_value(list(cards)), self._is_soft(list(cards)))

    def _show(self, player: words.Hand, dealer: words.Hand) -> None:
        game = self.game
        if game.in_round:
            dealer_row = Row(game.dealer, "Dealer", [HOLE_CARD], f"showing {dealer.total}")
            message = "Hit, stand or double?" if game.can_double else "Hit or stand?"
        else:
            dealer_row = Row(game.dealer, "Dealer", note=str(dealer))
            message = words.result(player, dealer, game.gain)
            if not game.can_deal:
                message += "\n" + words.cannot_afford()
        with self.surface.hold_sync():
            self.surface.show_rows([dealer_row, Row(game.player, "You", note=str(player))])
            self.surface.message = message
