"""Plays one round of a student's game, for whoever marks it to look at."""

from contextlib import suppress
from typing import Any

from labkit.exercises.exercise import Exercise
from labkit.exercises.games.driver import GameDriver, GameKind
from labkit.exercises.screen import Screens, screens_from
from labkit.text import shortened
from labkit.tracing.redirect_io import PRINTED_KEPT


def sample_screens(exercise: Exercise, game_class: Any) -> Screens:
    """A caption and a screen for the first click and the last, as far as the game can be played."""
    script = exercise.sample_round
    if script is None:
        return ()
    clicks = [move for move in script.moves if isinstance(move, str)]
    driver = GameDriver(GameKind(exercise.name, clicks), game_class, script.shoe())
    screens = []
    # The view may hold anything, and a picture that is missing must not cost a mark.
    with suppress(Exception), driver.playing():
        driver.start()
        for move in script.moves:
            snapshot = driver.play(move)
            if move not in clicks:
                continue
            if not snapshot.was_made:
                break
            if move == clicks[0]:
                screens.append((f"After {move}", snapshot.screen))
        else:
            screens.append((f"After {' and '.join(clicks[1:])}", snapshot.screen))
            return _cut_short(screens)
    if len(driver.record) > 1:
        last = driver.record[-1]
        screens.append((f"Stopped at {last.caption}", last.screen))
    return _cut_short(screens)


def _cut_short(screens: list[Any]) -> Screens:
    """A game may show a huge text, which must not make its marks too long to send."""
    return screens_from(screens, lambda text: shortened(text, PRINTED_KEPT))
