"""Sketches of a student's game during one round, for whoever marks it."""

from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from typing import Any

from labkit.exercises.exercise import Exercise, Moment
from labkit.exercises.widget_driver import hidden_widgets


def game_pictures(exercise: Exercise, game_class: Any) -> tuple[str, ...]:
    """Data URLs of the game, if the exercise has a round to play."""
    if exercise.custom.sample_round is None:
        return ()
    pictures = []
    # The view may hold anything, and a picture that is missing must not cost a mark.
    with suppress(Exception), hidden_widgets():
        for moment in exercise.custom.sample_round(game_class):
            pictures.append(_picture_of(moment))
    return tuple(pictures)


def _picture_of(moment: Moment) -> str:
    # Most notebooks have no game, and need no Pillow.
    from PIL.Image import Quantize

    from labkit.grading.running.sketch import sketch

    file = BytesIO()
    picture = sketch(moment.view, moment.printed_into, moment.caption)
    # With few colours, the file is much smaller.
    picture.quantize(128, method=Quantize.FASTOCTREE).save(file, "PNG")
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()
