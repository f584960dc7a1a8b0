"""Plays a scenario in the student's game and in labkit's, side by side, and keeps a record."""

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
    """One move: how it left labkit's game, and what the student's then showed."""

    number: int
    move: Action
    why_illegal: str  # Empty for a legal move.
    in_round: bool
    player: list[Card]
    dealer: list[Card]
    cards_left: int
    was_clicked: bool
    has_paid_early: bool  # The student's game has paid out, though the round is still on.
    screen: Screen


@dataclass
class Played:
    """A scenario as the student's game played it, up to the first move that went wrong."""

    scenario: Scenario
    first_screen: Screen
    turns: list[Turn] = field(default_factory=list)
    moves: list[Action] = field(default_factory=list)  # A bet is what the bet box held.
    bankroll: Any = None
    went_wrong: bool = False
    printed: str = ""

    def story(self, number: int, why_illegal: str) -> str:
        """The shoe, and the moves up to this one."""
        cards = show(parse_cards(self.scenario.cards))
        moves = in_words(self.moves[: number + 1])
        return f"The shoe began {cards}, and the moves were: {moves}{why_illegal}."

    def failure(self, turn: Turn, text: str, mistake: Mistake | None) -> Failure:
        """A failure at this turn."""
        story = self.story(turn.number, turn.why_illegal)
        return Failure(f"{story}\n{text}", mistake, printed=self.printed)


def play_scenario(game_class: Any, scenario: Scenario) -> Played:
    """The record of the student's game. If it fails, CannotPlay lists the moves that led there."""
    driver = GameDriver(game_class, scenario.shoe())
    reference = Game(shoe=scenario.shoe())
    played = Played(scenario, driver.screen)
    bet = 0.0
    for number, move in enumerate(scenario.steps()):
        played.moves.append(move)
        is_legal = not isinstance(move, str) or try_click(reference, move, bet)
        why_illegal = "" if is_legal else _why_illegal(move, reference)
        cards_before = len(driver.shoe)
        was_clicked = True
        try:
            if isinstance(move, str):
                if is_legal and move == "Deal":
                    was_clicked = driver.start_round(bet)
                else:
                    was_clicked = driver.click(move)
                dealt_illegally = not is_legal and len(driver.shoe) < cards_before
                # During a round, the student's game may be holding the stake.
                played.bankroll = reference.bankroll if reference.in_round else driver.bankroll
                played.went_wrong = dealt_illegally or not same(played.bankroll, reference.bankroll)
            else:
                held = driver.type_bet(move)
                # The student's box may refuse an illegal bet, but it has to take an ordinary one.
                bet = move if 1 <= move <= 100 else held
                played.moves[-1] = bet
        except CannotPlay as stopped:
            text = f"{played.story(number, why_illegal)}\n{stopped.failure.what_happened}"
            raise CannotPlay(replace(stopped.failure, what_happened=text)) from None
        turn = Turn(
            number=number,
            move=move,
            why_illegal=why_illegal,
            in_round=reference.in_round,
            player=reference.player,
            dealer=reference.dealer,
            cards_left=reference.cards_left,
            was_clicked=was_clicked,
            has_paid_early=_has_paid_early(driver, reference),
            screen=driver.screen,
        )
        played.turns.append(turn)
        if played.went_wrong:
            break
    played.printed = driver.printed
    return played


def _has_paid_early(driver: GameDriver, reference: Game) -> bool:
    if not reference.in_round:
        return False
    return driver.bankroll not in (reference.bankroll, reference.bankroll - reference.bet)


def _why_illegal(move: Action, game: Game) -> str:
    if move == "Deal":
        return ", in mid-round" if game.in_round else f", with a bankroll of {game.bankroll:g}"
    return ", after the round has ended" if game.player else ", before any Deal"
