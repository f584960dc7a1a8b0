"""The stages of MyBlackJack, each with the stacked shoes that test it."""

from typing import Any, NamedTuple

from labkit.blackjack.game import Game, RuleFunctions
from labkit.cards.card import CARDS, Card, parse_cards
from labkit.exercises.exercise import Mistake

Action = str | float  # A button to click, or a bet to type.


class Scenario(NamedTuple):
    """The front of a shoe, and what the player does: a number is a bet, and a word a click."""

    cards: str
    moves: str
    tests: Mistake | None = None  # What it means to fail this, when all earlier stages pass.
    is_short: bool = False
    tests_hole_card: bool = False  # That takes a second game, so only a few do.

    def shoe(self) -> list[Card]:
        """A full-sized shoe, in case the game has a cut card, unless it is meant to run out."""
        cards = parse_cards(self.cards)
        if self.is_short:
            return cards
        return cards + list(CARDS) * 6

    def steps(self) -> list[Action]:
        """The moves, one by one."""
        return [move if move.isalpha() else int(move) for move in self.moves.split()]


class Stage(NamedTuple):
    """One part of the student's game, whose points need every scenario played rightly."""

    title: str
    points: int
    scenarios: tuple[Scenario, ...] = ()
    short_shoes: tuple[Scenario, ...] = ()


_OUT_OF_TURN = Mistake(
    "a click out of turn changes the game",
    "Remember whether a round is on. Deal needs there to be none, and Hit and Stand need one.",
)
_BAD_BET = Mistake("an illegal bet is taken", "Deal only if the bet is from 1 to the bankroll.")
_GOOD_BET = Mistake(
    "a legal bet is refused", "A bet of 1 is allowed, and so is the whole bankroll."
)
_LATE_BET = Mistake(
    "the bet box is read in mid-round",
    "Deal stores the bet as a round starts. Settle with that, whatever the box holds by then.",
)

# They run out during a Deal, at a Hit, and in the dealer's turn.
SHORT_SHOES = (
    Scenario("KS 2H QD 4C 5S 8D  KS 9H", "10 Deal Stand Deal Stand", is_short=True),
    Scenario("KS 9H QD TC  5S TH 4D 9C", "10 Deal Stand Deal Hit Stand", is_short=True),
    Scenario("KS 9H QD TC  KS 2H QD 4C", "10 Deal Stand Deal Stand", is_short=True),
)

STAGES = (
    Stage("the bankroll, the bet box and the buttons", 3),
    Stage(
        "dealing and standing",
        5,
        (
            Scenario("KS 9H QD TC", "10 Deal Stand", tests_hole_card=True),
            Scenario("KS TH 8D 9C", "25 Deal Stand"),
            Scenario("KS 9H 8D 9C", "10 Deal Stand"),
            Scenario("9S TH TD 8C", "10 Deal Stand"),
        ),
    ),
    Stage(
        "hitting and going bust",
        4,
        (
            Scenario("KS 9H 4D TC 6S", "10 Deal Hit Stand", tests_hole_card=True),
            Scenario("KS 9H 6D 7C 6S KD", "10 Deal Hit"),
            Scenario("AS 9H 5D TC 9S 6H", "10 Deal Hit Hit Stand"),
        ),
    ),
    Stage(
        "the dealer's turn",
        4,
        (
            Scenario("KS 9H 8D 7C 4S", "10 Deal Stand"),
            Scenario("KS 2H 3D 4C 9S KD", "10 Deal Stand"),
            Scenario("KS 2H 9D 4C 5S 9C", "10 Deal Stand"),
            Scenario("KS 6H 8D AC 3S", "10 Deal Stand"),
            Scenario("KS TH 8D 7C 3S", "10 Deal Stand"),
            Scenario("5S 6H 6D 5C KS KD", "10 Deal Hit Stand"),
        ),
    ),
    Stage(
        "naturals",
        4,
        (
            Scenario("AS 9H KD 7C 5S", "10 Deal"),
            Scenario("QS 9H AD 9C", "5 Deal"),
            Scenario("KS AH QD KC", "10 Deal"),
            Scenario("AS AH KD QC KS 9H QD TC", "10 Deal 20 Deal Stand"),
        ),
    ),
    Stage(
        "one round after another",
        2,
        (
            Scenario(
                "KS 9H QD TC  KS 9H 6D 7C 8S  9S 6H 9D TC 8H  AS 5H JD 9C  "
                "9S TH 9D 8C  8S TH 9D 9C",
                "10 Deal Stand 20 Deal Hit 40 Deal Stand 15 Deal 7 Deal Stand 100 Deal Stand",
                tests_hole_card=True,
            ),
        ),
        SHORT_SHOES,
    ),
    Stage(
        "illegal bets and clicks",
        3,
        (
            Scenario("KS 9H QD TC", "Hit Stand 10 Deal Stand Stand Hit", _OUT_OF_TURN),
            Scenario(
                "KS 9H 6D 7C 8S  9S TH 9D 7C", "10 Deal Hit Stand Hit 5 Deal Stand", _OUT_OF_TURN
            ),
            Scenario("KS 9H QD TC 5S TH 6D TC", "10 Deal Deal Stand", _OUT_OF_TURN),
            Scenario(
                "KS 9H QD TC  KS TH 8D 9C  KS 9H QD TC  KS TH 8D 9C",
                "0 Deal Stand -5 Deal Stand 1001 Deal Stand 10 Deal Stand",
                _BAD_BET,
            ),
            Scenario("KS TH 8D 9C  KS 9H QD TC", "900 Deal Stand 101 Deal Stand", _BAD_BET),
            Scenario("KS 9H QD TC " * 3, "1000 Deal Stand 1 Deal Stand 2001 Deal Stand", _GOOD_BET),
            Scenario(
                "KS 9H QD TC  KS 9H 6D 7C 8S  KS 9H QD TC",
                "10 Deal 999999 Stand 10 Deal 1 Hit 10 Deal 50 Deal Stand",
                _LATE_BET,
            ),
        ),
    ),
)


def play(shoe: list[Card], moves: list[Action], **functions: Any) -> Game:
    """labkit's game after these moves. An illegal one changes nothing."""
    game = Game(shoe=shoe, functions=RuleFunctions(**functions))
    bet: float = 0
    for move in moves:
        if isinstance(move, str):
            try_click(game, move, bet)
        else:
            bet = move
    return game


def try_click(game: Game, label: str, bet: Any) -> bool:
    """Make the move in labkit's game if it is legal, and say whether it was."""
    try:
        if label == "Deal":
            game.deal(bet)
        else:
            getattr(game, label.lower())()
    except ValueError:
        return False
    return True


def in_words(moves: list[Action]) -> str:
    """The moves as a person would list them: "bet 10, Deal, Stand"."""
    words = []
    for move in moves:
        if isinstance(move, str):
            words.append(move)
        else:
            words.append(f"bet {move:g}")
    return ", ".join(words)
