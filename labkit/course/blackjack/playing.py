"""Plays a scenario in her game and in labkit's, side by side, and keeps a record."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from labkit.blackjack.game import Game
from labkit.cards.card import Card, parse_cards
from labkit.course.blackjack.game_driver import CannotPlay, GameDriver
from labkit.course.blackjack.stages import Action, Scenario, in_words, try_click
from labkit.exercises.exercise import Failure, Mistake
from labkit.exercises.screen import Screen
from labkit.exercises.values import same, show


class Turn(NamedTuple):
    """One move: how it left labkit's game, and what hers then showed."""

    number: int
    move: Action
    why_illegal: str  # Empty for a legal move.
    in_round: bool
    player: list[Card]
    dealer: list[Card]
    cards_left: int
    was_clicked: bool
    has_paid_early: bool  # Her game has paid out, though the round is still on.
    screen: Screen


@dataclass
class Played:
    """A scenario as her game played it, up to the first move that went wrong."""

    scenario: Scenario
    first_screen: Screen
    turns: list[Turn] = field(default_factory=list)
    moves: list[Action] = field(default_factory=list)  # A bet is what her box held.
    bankroll: Any = None
    went_wrong: bool = False
    printed: str = ""

    def story(self, number: int, why_illegal: str) -> str:
        """The shoe, and the moves up to this one."""
        cards, moves = show(parse_cards(self.scenario.cards)), in_words(self.moves[: number + 1])
        return f"The shoe began {cards}, and the moves were: {moves}{why_illegal}."

    def failure(self, turn: Turn, text: str, mistake: Mistake | None) -> Failure:
        """A failure at this turn."""
        story = self.story(turn.number, turn.why_illegal)
        return Failure(f"{story}\n{text}", mistake, printed=self.printed)


def play_scenario(game_class: Any, scenario: Scenario) -> Played:
    """The record of her game. If her code fails, CannotPlay lists the moves that led there."""
    hers, ours = GameDriver(game_class, scenario.shoe()), Game(shoe=scenario.shoe())
    played, bet = Played(scenario, hers.screen), 0.0
    for number, move in enumerate(scenario.steps()):
        played.moves.append(move)
        is_legal = not isinstance(move, str) or try_click(ours, move, bet)
        why_illegal = "" if is_legal else _why_illegal(move, ours)
        cards_before, clicked = len(hers.shoe), True
        try:
            if isinstance(move, str):
                clicked = hers.start_round(bet) if is_legal and move == "Deal" else hers.click(move)
                played.went_wrong = not is_legal and len(hers.shoe) < cards_before
                # During a round, her game may be holding the stake.
                played.bankroll = ours.bankroll if ours.in_round else hers.bankroll
                played.went_wrong |= not same(played.bankroll, ours.bankroll)
            else:
                held = hers.type_bet(move)
                # Her box may refuse an illegal bet, but it has to take an ordinary one.
                played.moves[-1] = bet = move if 1 <= move <= 100 else held
        except CannotPlay as stopped:
            text = f"{played.story(number, why_illegal)}\n{stopped.failure.what_happened}"
            raise CannotPlay(replace(stopped.failure, what_happened=text)) from None
        table = ours.in_round, ours.player, ours.dealer, ours.cards_left
        paid = ours.in_round and hers.bankroll not in (ours.bankroll, ours.bankroll - ours.bet)
        played.turns.append(Turn(number, move, why_illegal, *table, clicked, paid, hers.screen))
        if played.went_wrong:
            break
    played.printed = hers.printed
    return played


def _why_illegal(move: Action, game: Game) -> str:
    if move == "Deal":
        return ", in mid-round" if game.in_round else f", with a bankroll of {game.bankroll:g}"
    return ", after the round has ended" if game.player else ", before any Deal"
