"""Shuffled lines of code, for the student to order, indent and fill in."""

from collections.abc import Callable
from typing import Any

import traitlets

from labkit.views.bundling import bundle
from labkit.views.view import View

Judge = Callable[[int, list[dict[str, Any]]], dict[str, Any]]


class PuzzleView(View):
    """Shows one of `puzzles` at a time. `judge` is given its number and the student's lines.

    The page keeps the arrangement, and knows nothing of the right one.
    """

    _esm = bundle("views/puzzle.js")
    _css = bundle("views/puzzle.css")

    puzzles: "traitlets.List[dict[str, Any]]" = traitlets.List().tag(sync=True)

    def __init__(self, puzzles: list[dict[str, Any]], judge: Judge) -> None:
        super().__init__(puzzles=puzzles)
        self.judge = judge
        self.on_msg(self._answer)

    def _answer(self, _view: View, request: dict[str, Any], _buffers: object) -> None:
        # If the check is interrupted or breaks, the page must not be left waiting.
        ruling = {"text": "labkit could not finish the check.", "line": 0, "passed": False}
        try:
            ruling = self.judge(request["puzzle"], request["lines"])
        finally:
            self.send({"id": request["id"], **ruling})
