"""The BlackJack table. The rules are all in labkit.blackjack."""

from collections.abc import Callable, Iterable
from copy import copy

import ipywidgets as widgets

from labkit.blackjack.game import Game, RuleFunctions, dollars
from labkit.blackjack.rules import SMALLEST_BET
from labkit.cards.card import CARDS, Card
from labkit.exercises.student_function import Function, ResultType, StudentFunction
from labkit.exercises.values import are_same_cards, is_number
from labkit.views.card_widget import Images
from labkit.views.surface import CardRow, CardSurface
from labkit.widgets.blackjack import sentences
from labkit.widgets.blackjack.coach import Coach
from labkit.widgets.blackjack.referee import RefereedFunction, broken_rule
from labkit.widgets.core.panel import Panel, control_row, styled
from labkit.widgets.core.result_types import NUMBER, YES_OR_NO
from labkit.widgets.core.versions import version_of

FIRST_BET = 10
HOLE_CARD = 1

TOTAL = ResultType(
    "a whole number",
    lambda call: is_number(call.value) and 0 <= call.value < 10**6 and call.value % 1 == 0,
)
SHOE = ResultType(
    "a list of 52 cards for each deck, with none missing",
    lambda call: are_same_cards(call.value, CARDS * call.args[0]),
)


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
        self._is_soft = RefereedFunction(is_soft, "is_soft", YES_OR_NO)
        self._hand_value = RefereedFunction(hand_value, "hand_value", TOTAL)
        shoes = StudentFunction(new_shoe, "new_shoe", SHOE)
        dealer = RefereedFunction(dealer_hits, "dealer_hits", YES_OR_NO)
        payer = RefereedFunction(settle, "settle", NUMBER)
        super().__init__("BlackJack", [shoes, self._hand_value, self._is_soft, dealer, payer])
        self._functions = RuleFunctions(shoes, self._hand_value, dealer, payer)
        self._refereed = [self._hand_value, self._is_soft, dealer, payer]
        self._new_shoe = shoes
        self._shoe_made_by: object = None
        self._stacked_shoe = None if shoe is None else list(shoe)
        # If the student's new_shoe fails in _new_game, this game stays, and Deal asks for a shoe.
        first_shoe = [] if self._stacked_shoe is None else self._stacked_shoe
        self.game = Game(shoe=first_shoe, functions=self._functions)

        self.surface = CardSurface(images=images)
        self.scoreboard = styled(widgets.HTML(), "labkit-scoreboard")
        self.bet = widgets.FloatText(FIRST_BET, step=1, description="Bet $")
        self.deal = self.button("Deal", self._deal, primary=True, once=True)
        self.hit = self.button("Hit", lambda: self._play("hit"), primary=True, once=True)
        self.stand = self.button("Stand", lambda: self._play("stand"), primary=True, once=True)
        self.double = self.button("Double", lambda: self._play("double"), once=True)
        self.new_game = styled(self.button("New Game", self._new_game, once=True), "labkit-right")
        self.coach = Coach(self.game, lambda draw: self.attempt(lambda: self._switch_coach(draw)))
        self.lay_out(
            control_row(self.scoreboard, styled(self.coach.switch, "labkit-right")),
            self.surface,
            controls=[self.bet, self.deal, self.hit, self.stand, self.double, self.new_game],
            below=[self.coach.report],
        )
        self._clear_table()
        self.attempt(self._new_game)

    def attempt(self, action: Callable[[], object] | None = None) -> bool:
        """Do `action`, with no wrong results left over from an earlier click."""
        for function in self._refereed:
            function.wrong_calls.clear()
        return super().attempt(action)

    def refresh(self) -> None:
        """Enable only the legal moves, and bring the scoreboard up to date."""
        game = self.game
        self.bet.disabled = self.deal.disabled = not game.can_deal
        self.hit.disabled = self.stand.disabled = not game.in_round
        self.double.disabled = not game.can_double
        at_stake = game.bet if game.in_round else 0
        figures = {
            "Bankroll": dollars(game.bankroll),
            "At stake": dollars(at_stake),
            "Cards left": game.cards_left,
        }
        self.scoreboard.value = " ".join(
            f"<span>{name} <b>{figure}</b></span>" for name, figure in figures.items()
        )

    def _new_game(self) -> None:
        self.game = Game(shoe=self._stacked_shoe, functions=self._functions)
        self._shoe_made_by = version_of(self._new_shoe.latest)
        self.coach.follow(self.game)
        if not SMALLEST_BET <= self.bet.value <= self.game.bankroll:
            self.bet.value = FIRST_BET
        self._clear_table()
        self.say(f"A new game. You have {dollars(self.game.bankroll)}.")

    def _clear_table(self) -> None:
        self.surface.show_rows([CardRow([None, None], "Dealer"), CardRow([None, None], "You")])
        self.surface.message = "Choose a bet, then click Deal."

    def _deal(self) -> None:
        bet = self.bet.value
        if bet.is_integer():
            bet = int(bet)
        self._play("deal", bet)

    def _play(self, move: str, *arguments: float) -> None:
        # The student's code can still fail while counting hands, so the move is tried on a copy.
        game = copy(self.game)
        made_by = version_of(self._new_shoe.latest) if move == "deal" else self._shoe_made_by
        if made_by != self._shoe_made_by:
            game.discard_shoe()
        getattr(game, move)(*arguments)
        player, dealer = self._hands(game)

        is_new_shoe = game.reshuffled and (move == "deal" or not self.game.reshuffled)
        self.game = game
        self._shoe_made_by = made_by
        self.coach.after(move, game)
        self._show(player, dealer)
        notice = "The dealer shuffled a new shoe. " if is_new_shoe else ""
        self.say(notice + sentences.commentary(game, player, dealer))
        if game.can_deal:
            self.bet.value = min(self.bet.value, int(game.bankroll))

    def _switch_coach(self, draw: Callable[[], None]) -> None:
        draw()
        if self.game.in_round:  # The student may have changed how the hands are counted.
            hands = self._hands(self.game)
            self._show(*hands)
            self.say(sentences.commentary(self.game, *hands))

    def _hands(self, game: Game) -> tuple[sentences.CountedHand, sentences.CountedHand]:
        face_up = game.dealer[:HOLE_CARD] if game.in_round else game.dealer
        return self._counted(game.player), self._counted(face_up)

    def _counted(self, cards: list[Card]) -> sentences.CountedHand:
        return sentences.CountedHand(
            cards, self._hand_value(list(cards)), self._is_soft(list(cards))
        )

    def _show(self, player: sentences.CountedHand, dealer: sentences.CountedHand) -> None:
        game = self.game
        if game.in_round:
            dealer_row = CardRow(game.dealer, "Dealer", [HOLE_CARD], f"showing {dealer.total}")
            message = "Hit, stand or double?" if game.can_double else "Hit or stand?"
        else:
            dealer_row = CardRow(game.dealer, "Dealer", note=str(dealer))
            message = sentences.result(player, dealer, game.gain)
            if not game.can_deal:
                message += "\n" + sentences.cannot_afford()
        if broken := broken_rule(self._refereed, game.dealer if game.in_round else []):
            message = f"{broken}\nBy your rules: {message}"
        with self.surface.hold_sync():
            self.surface.show_rows([dealer_row, CardRow(game.player, "You", note=str(player))])
            self.surface.message = message
