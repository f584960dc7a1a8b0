"""The stages of MyBlackJack, each with the stacked shoes that test it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from labkit.blackjack.game import Game, RuleFunctions
from labkit.cards.card import Card
from labkit.exercises.exercise import Move, Script


class Stage(NamedTuple):
    """One part of the student's game. Its scripts need only this stage, and those before it."""

    title: str
    points: int
    scripts: tuple[Script, ...] = ()
    short_shoes: tuple[Script, ...] = ()
    tests_hole_card: bool = False  # That takes a second game, so only the first script does.


def script_of(cards: str, moves: str, is_short: bool = False) -> Script:
    """A script from moves such as "10 Deal Stand": a number is a bet, and a word a click."""
    steps = [move if move.isalpha() else int(move) for move in moves.split()]
    return Script(cards, tuple(steps), is_short)


# They run out during a Deal, at a Hit, and in the dealer's turn.
SHORT_SHOES = (
    script_of("KS 2H QD 4C 5S 8D  KS 9H", "10 Deal Stand Deal Stand", is_short=True),
    script_of("KS 9H QD TC  5S TH 4D 9C", "10 Deal Stand Deal Hit Stand", is_short=True),
    script_of("KS 9H QD TC  KS 2H QD 4C", "10 Deal Stand Deal Stand", is_short=True),
)

STAGES = (
    Stage("the bankroll, the bet box and the buttons", 3),
    Stage(
        "dealing and standing",
        5,
        (
            script_of("KS 9H QD TC", "10 Deal Stand"),
            script_of("KS TH 8D 9C", "25 Deal Stand"),
            script_of("KS 9H 8D 9C", "10 Deal Stand"),
            script_of("9S TH TD 8C", "10 Deal Stand"),
        ),
        tests_hole_card=True,
    ),
    Stage(
        "hitting and going bust",
        4,
        (
            script_of("KS 9H 4D TC 6S", "10 Deal Hit Stand"),
            script_of("KS 9H 6D 7C 6S KD", "10 Deal Hit"),
            script_of("AS 9H 5D TC 9S 6H", "10 Deal Hit Hit Stand"),
        ),
        tests_hole_card=True,
    ),
    Stage(
        "the dealer's turn",
        4,
        (
            script_of("KS 9H 8D 7C 4S", "10 Deal Stand"),
            script_of("KS 2H 3D 4C 9S KD", "10 Deal Stand"),
            script_of("KS 2H 9D 4C 5S 9C", "10 Deal Stand"),
            script_of("KS 6H 8D AC 3S", "10 Deal Stand"),
            script_of("KS TH 8D 7C 3S", "10 Deal Stand"),
            script_of("5S 6H 6D 5C KS KD", "10 Deal Hit Stand"),
        ),
    ),
    Stage(
        "naturals",
        4,
        (
            script_of("AS 9H KD 7C 5S", "10 Deal"),
            script_of("QS 9H AD 9C", "5 Deal"),
            script_of("9S AH 8D KC", "10 Deal"),
            script_of("AS AH KD QC", "10 Deal"),
        ),
    ),
    Stage(
        "one round after another",
        2,
        (
            script_of(
                "KS 9H QD TC  KS 9H 6D 7C 8S  9S 6H 9D TC 8H  AS 5H JD 9C  "
                "9S TH 9D 8C  8S TH 9D 9C",
                "10 Deal Stand 20 Deal Hit 40 Deal Stand 15 Deal 7 Deal Stand 100 Deal Stand",
            ),
            script_of("AS AH KD QC  KS 9H QD TC", "10 Deal 20 Deal Stand"),
        ),
        SHORT_SHOES,
        tests_hole_card=True,
    ),
    Stage(
        "illegal bets and clicks",
        3,
        (
            script_of("KS 9H QD TC", "Hit Stand 10 Deal Stand Stand Hit"),
            script_of("KS 9H 6D 7C 8S  9S TH 9D 7C", "10 Deal Hit Stand Hit 5 Deal Stand"),
            script_of("KS 9H QD TC 5S TH 6D TC", "10 Deal Deal Stand"),
            script_of(
                "KS 9H QD TC  KS TH 8D 9C  KS 9H QD TC  KS TH 8D 9C",
                "0 Deal Stand -5 Deal Stand 1001 Deal Stand 10 Deal Stand",
            ),
            script_of("KS TH 8D 9C  KS 9H QD TC", "900 Deal Stand 101 Deal Stand"),
            script_of(
                "KS 9H QD TC  JS 8H TD JC  QS 7H KD QC",
                "1000 Deal Stand 1 Deal Stand 2001 Deal Stand",
            ),
            script_of(
                "KS 9H QD TC  KS 9H 6D 7C 8S  KS 9H QD TC",
                "10 Deal 999999 Stand 10 Deal 1 Hit 10 Deal 50 Deal Stand",
            ),
        ),
    ),
)


def play(shoe: list[Card], moves: Sequence[Move], **functions: Any) -> Game:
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


def in_words(moves: Sequence[Move]) -> str:
    """The moves as a person would list them: "bet 10, Deal, Stand"."""
    words = []
    for move in moves:
        if isinstance(move, str):
            words.append(move)
        else:
            words.append(f"bet {move:g}")
    return ", ".join(words)
