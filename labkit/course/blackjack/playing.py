"""Plays a script in the student's game and in labkit's, side by side."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from labkit.blackjack.game import Game
from labkit.blackjack.rules import hand_value
from labkit.cards.card import Card
from labkit.course.blackjack.stages import play, try_click
from labkit.exercises.controls import number_box
from labkit.exercises.exercise import Mistake, Move, Script
from labkit.exercises.games.driver import GameDriver, GameKind, Snapshot
from labkit.exercises.screen import Screen, ScreenPart, row_of
from labkit.exercises.values import same

BUTTONS = ("Deal", "Hit", "Stand")
KIND = GameKind("MyBlackJack", (*BUTTONS, "Double", "Split", "Surrender"), "bankroll")
_NEXT_ROUND = ("Again", "Next", "Another", "Continue", "New Round", "New Hand")


class RightTable(NamedTuple):
    """labkit's game after one move."""

    why_illegal: str  # Empty for a legal move.
    in_round: bool
    player: list[Card]
    dealer: list[Card]
    bankroll: float
    bet: float
    gain: float  # From the round that has just ended.
    typed: float  # What the bet box holds.
    cards_taken: int

    @property
    def is_players_turn(self) -> bool:
        """Whether every game is waiting for a click. One may stand on 21 by itself."""
        return self.in_round and hand_value(self.player) < 21

    def screen(self) -> Screen:
        """How it could look."""
        return Screen(
            (
                row_of("Dealer", self.dealer, face_down=int(self.in_round)),
                row_of("You", self.player),
                ScreenPart("message", text=f"You have ${self.bankroll:g}."),
                ScreenPart("box", "Bet", f"{self.typed:g}"),
                ScreenPart("button", "Deal", is_enabled=not self.in_round),
                ScreenPart("button", "Hit", is_enabled=self.in_round),
                ScreenPart("button", "Stand", is_enabled=self.in_round),
            )
        )


class Turn(NamedTuple):
    """Both games after one move of a script. Turn 0 is the start."""

    number: int
    move: Move
    right: RightTable
    seen: Snapshot
    place: int  # In the driver's record, which also has any click on Next Round.


class Fault(NamedTuple):
    """A way in which the student's game parts from labkit's."""

    turn: Turn
    text: str
    kind: str  # Each kind costs only one stage, but a fault of the kind "play" always counts.
    mistake: Mistake | None = None
    stage: int | None = None  # The one whose rule it breaks, if that is known.


@dataclass
class Played:
    """A script as the student's game played it, up to the first move that it played wrongly."""

    script: Script
    driver: GameDriver
    turns: list[Turn] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # A bet is what the bet box held.
    went_wrong: bool = False


def play_script(game_class: Any, script: Script) -> Played:
    """Both games, move by move. If the student's code fails, the driver has that failure."""
    driver = GameDriver(KIND, game_class, script.shoe())
    played = Played(script, driver)
    with driver.playing():
        played.turns.append(Turn(0, "", right_table(script.cards, ()), driver.start(), 0))
        for number, move in enumerate(script.moves, start=1):
            played.moves.append(move)
            if isinstance(move, str):
                right = right_table(script.cards, tuple(played.moves))
                if move == "Deal" and not right.why_illegal:
                    start_round(driver, right.typed)
                else:
                    driver.play(move)
            else:
                played.moves[-1] = _type_bet(driver, move)
                right = right_table(script.cards, tuple(played.moves))
            turn = Turn(number, move, right, driver.record[-1], len(driver.record) - 1)
            played.went_wrong = has_wrong_bankroll(turn) or deals_illegally(played.turns[-1], turn)
            played.turns.append(turn)
            if played.went_wrong:
                break
    return played


def start_round(driver: GameDriver, bet: float) -> None:
    """Click Deal, or else a button such as Next Round, which may only clear the table."""
    if not driver.usable_button("Deal"):
        for label in _NEXT_ROUND:
            if driver.usable_button(label):
                driver.play(label)
                if not driver.usable_button("Deal"):
                    return
                driver.play(bet)
                break
    driver.play("Deal")


def _type_bet(driver: GameDriver, bet: float) -> float:
    """The student's box may refuse an illegal bet, but it has to take an ordinary one."""
    driver.play(bet)
    box = number_box(driver.all_widgets())
    if box is None or 1 <= bet <= 100:
        return bet
    return float(box.value)


def has_wrong_bankroll(turn: Turn) -> bool:
    """Whether the bankrolls differ between rounds. During one, a game may be holding the stake."""
    is_due = isinstance(turn.move, str) and not turn.right.in_round
    return is_due and not same(turn.seen.watched, turn.right.bankroll)


def deals_illegally(before: Turn, turn: Turn) -> bool:
    """Whether a click that should change nothing took a card, or showed a new one."""
    if not turn.right.why_illegal:
        return False
    known = {*before.seen.screen.face_up(), *turn.right.player, *turn.right.dealer}
    shows_new_card = not known.issuperset(turn.seen.screen.face_up())
    return shows_new_card or turn.seen.cards_taken > before.seen.cards_taken


@lru_cache(maxsize=1024)
def right_table(cards: str, moves: tuple[Move, ...]) -> RightTable:
    """labkit's game after these moves. Every answer is compared with the same few."""
    shoe = Script(cards, ()).shoe()
    game = play(shoe, moves[:-1])
    bets = [move for move in moves if not isinstance(move, str)]
    typed = bets[-1] if bets else 10
    why_illegal = ""
    if moves and isinstance(moves[-1], str) and not try_click(game, moves[-1], typed):
        why_illegal = _why_illegal(moves[-1], game)
    return RightTable(
        why_illegal=why_illegal,
        in_round=game.in_round,
        player=game.player,
        dealer=game.dealer,
        bankroll=game.bankroll,
        bet=game.bet,
        gain=game.gain,
        typed=typed,
        cards_taken=len(shoe) - game.cards_left,
    )


def _why_illegal(move: str, game: Game) -> str:
    if move == "Deal":
        return ", in mid-round" if game.in_round else f", with a bankroll of {game.bankroll:g}"
    return ", after the round has ended" if game.player else ", before any Deal"
