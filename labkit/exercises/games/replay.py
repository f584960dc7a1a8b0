"""Replays a failed game beside the right one, and steps into the code of any click."""

from functools import partial
from typing import Any

from labkit.exercises.exercise import Offer
from labkit.exercises.games.drawing import screens_html
from labkit.exercises.games.driver import GameDriver, Snapshot
from labkit.exercises.screen import Screen
from labkit.exercises.values import show
from labkit.exercises.widget_driver import displays_dropped

# What the right game shows and what its watched attribute holds, from each place in a record on.
RightGame = dict[int, tuple[Screen, Any]]

_WENT_ANOTHER_WAY = (
    "This time your game went another way. If you have changed your code, run the check again. "
    "If not, it depends on something that an earlier game has left behind."
)


def replay_offer(driver: GameDriver, right: RightGame, parted_at: int, words: str) -> Offer:
    """The offer to replay a game, which goes wrong at this place in its record."""
    return Offer("Replay your game", partial(_replay, driver, right, parted_at, words))


def _replay(driver: GameDriver, right: RightGame, parted_at: int, words: str) -> Any:
    from ipywidgets import VBox

    from labkit.views.game_replay import GameReplay

    steps = []
    expected = right[0]
    for place, snapshot in enumerate(driver.record):
        expected = right.get(place, expected)
        yours = _table(driver, "Your game", snapshot.screen, snapshot.watched)
        right_one = _table(driver, "A right game", *expected)
        steps.append(
            {
                "title": _title(snapshot),
                "tables": screens_html((yours, right_one)),
                "words": words if place == parted_at else "",
                "has_code": snapshot.was_made and not isinstance(snapshot.move, int | float),
            }
        )

    def step_into(place: int) -> None:
        ending = words if place == parted_at else ""
        earlier = box.children[1:]
        box.children = [replay, _steps_of(driver, place, ending)]
        for view in earlier:
            view.close()

    replay = GameReplay(steps, parted_at, step_into)
    box = VBox([replay])
    return box


def _title(snapshot: Snapshot) -> str:
    if snapshot.was_made:
        return f"After {snapshot.caption}"
    return f"Skipped {snapshot.caption}, which your game had greyed out or hidden"


def _table(driver: GameDriver, caption: str, screen: Screen, watched: Any) -> tuple[str, Screen]:
    if watched is not None:
        caption += f": self.{driver.kind.watched} is {show(watched)}"
    return caption, screen


def _steps_of(played: GameDriver, place: int, ending: str) -> Any:
    """Play a new game up to this place, and record the lines of that one move."""
    from labkit.exercises.helping.step_through import steps_view
    from labkit.tracing.lines import LineRecorder, recording_lines

    driver = GameDriver(played.kind, played.game_class, played.shoe)
    actions = [driver.start]
    for snapshot in played.record[1 : place + 1]:
        assert snapshot.move is not None
        actions.append(partial(driver.play, snapshot.move))
    recorder = LineRecorder()
    with displays_dropped(), driver.playing():
        for action in actions[:-1]:
            action()
        with recording_lines() as recorder:
            actions[-1]()
    if driver.record != played.record[: place + 1]:
        ending = _WENT_ANOTHER_WAY
    return steps_view(recorder, ending or f"That is the end of {played.record[place].caption}.")
