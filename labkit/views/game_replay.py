"""Two games side by side, a move at a time."""

from collections.abc import Callable
from typing import Any

import traitlets

from labkit.views.bundling import bundle
from labkit.views.view import View


class GameReplay(View):
    """Opens at the `marked` step. Its button calls `step_into` with the number of the step shown.

    A step has a `title`, its `tables` as HTML, any `words` about it, and whether it `has_code`.
    """

    _esm = bundle("views/game_replay.js")
    _css = bundle("views/game_replay.css")

    steps = traitlets.List(traitlets.Dict()).tag(sync=True)
    marked = traitlets.Int().tag(sync=True)

    def __init__(
        self, steps: list[dict[str, Any]], marked: int, step_into: Callable[[int], None]
    ) -> None:
        super().__init__(steps=steps, marked=marked)
        self.on_msg(lambda _widget, message, _buffers: step_into(message["step"]))
