"""Plays one round of her game on stacked cards, and keeps a sketch of what a player would see."""

from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from typing import Any

from labkit.cards.card import CARDS, parse_cards
from labkit.course.blackjack.game_driver import CannotPlay, GameDriver
from labkit.exercises.widget_driver import hidden_widgets

# The first cards of the shoe, and the clicks that end the round after Deal. She wins both rounds.
ROUNDS = {
    "MyBlackJack": ("7H 9C 5S 6D 8D 3S", ["Hit", "Stand"]),
    "MyAceyDeucy": ("5C QH 9D", ["Hit"]),
}


def game_pictures(name: str, game_class: Any) -> tuple[str, ...]:
    """Data URLs of her game in mid-round and at the end, or as far as it could be played."""
    if name not in ROUNDS:
        return ()
    cards, last_moves = ROUNDS[name]
    pictures = []
    # Her view may hold anything, and a picture that is missing must not cost her a mark.
    with suppress(Exception), hidden_widgets():
        game = GameDriver(game_class, [*parse_cards(cards), *list(CARDS) * 6])
        for moves in ["Deal"], last_moves:
            stuck_at = next((move for move in moves if not _play(game, name, move)), None)
            caption = f"Stopped at {stuck_at}" if stuck_at else f"After {' and '.join(moves)}"
            pictures.append(_picture_of(game, caption))
            if stuck_at:
                break
    return tuple(pictures)


def _play(game: GameDriver, name: str, move: str) -> bool:
    """Make a move, and say whether it could be made."""
    try:
        if (name, move) == ("MyBlackJack", "Deal"):
            game.type_bet(10)
        return game.click(move)
    except CannotPlay:
        return False


def _picture_of(game: GameDriver, caption: str) -> str:
    # Most notebooks have no game, and need no Pillow.
    from PIL.Image import Quantize

    from labkit.grading.running.sketch import sketch

    file = BytesIO()
    picture = sketch(game._view, game._printed_into, caption)
    # With few colours, the file is much smaller.
    picture.quantize(128, method=Quantize.FASTOCTREE).save(file, "PNG")
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()
