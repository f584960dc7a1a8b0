"""Plays one round of a student's game on stacked cards, for whoever marks it to look at."""

from collections.abc import Iterator, Sequence
from typing import Any

from labkit.cards.card import CARDS, parse_cards
from labkit.course.blackjack.game_driver import CannotPlay, GameDriver
from labkit.exercises.exercise import Moment


def sample_round(
    game_class: Any, cards: str, after_deal: Sequence[str], bet: int | None = None
) -> Iterator[Moment]:
    """The game after Deal and at the end, or as far as it can be played."""
    game = GameDriver(game_class, parse_cards(cards) + list(CARDS) * 6)
    for moves in (["Deal"], after_deal):
        for move in moves:
            if not _play(game, move, bet):
                yield game.moment(f"Stopped at {move}")
                return
        yield game.moment(f"After {' and '.join(moves)}")


def _play(game: GameDriver, move: str, bet: int | None) -> bool:
    """Make a move, and say whether it could be made."""
    try:
        if move == "Deal" and bet is not None:
            game.type_bet(bet)
        return game.click(move)
    except CannotPlay:
        return False
