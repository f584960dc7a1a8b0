"""Keeps a loop that prints or draws for ever from freezing the student's tab."""

from collections.abc import Callable
from importlib import import_module
from time import sleep
from typing import Any

from IPython.core.getipython import get_ipython

# For one cell or one click, in pieces. Each line that is printed is two of them.
ALLOWANCE = 1000
LETTERS_IN_A_PIECE = 50
PIECES_IN_A_DISPLAY = 10
WIDGET_CHANGES_AT_FULL_SPEED = 2000
PAUSE_SECONDS = 0.05
TOO_MUCH = """
That is too much output for a browser, so the rest is not shown.
If this cell does not end, click ■ in the toolbar.
"""


class OutputLimit:
    """Stands between the kernel and the page."""

    def __init__(self) -> None:
        self._request: object = None
        self._pieces = 0
        self._widget_changes = 0
        self._stream = import_module("pyodide_kernel.display").LiteStream
        self._write = self._stream.write

    def install(self) -> None:
        """Count all that the kernel sends from now on."""
        shell: Any = get_ipython()
        publisher = type(shell.display_pub)
        comm = import_module("pyodide_kernel.comm").Comm
        self._stream.write = lambda stream, text: self._print(stream, text)
        publisher.publish = _only_if(self._may_display, publisher.publish)
        publisher.clear_output = _only_if(self._may_display, publisher.clear_output)
        comm.publish_msg = _only_if(self._pace_widgets, comm.publish_msg)

    def _print(self, stream: object, text: str) -> None:
        self._notice_a_new_request()
        if self._pieces <= ALLOWANCE:
            self._write(stream, text[: ALLOWANCE * LETTERS_IN_A_PIECE])
            self._spend(1 + len(text) // LETTERS_IN_A_PIECE)

    def _may_display(self) -> bool:
        self._notice_a_new_request()
        if self._pieces <= ALLOWANCE:
            self._spend(PIECES_IN_A_DISPLAY)
        return self._pieces <= ALLOWANCE

    def _pace_widgets(self) -> bool:
        """A widget would be wrong if it missed a change, so its changes are only slowed."""
        self._notice_a_new_request()
        self._widget_changes += 1
        if self._widget_changes > WIDGET_CHANGES_AT_FULL_SPEED:
            sleep(PAUSE_SECONDS)
        return True

    def _spend(self, pieces: int) -> None:
        self._pieces += pieces
        if self._pieces > ALLOWANCE:
            self._write(import_module("pyodide_kernel").stderr_stream, TOO_MUCH)

    def _notice_a_new_request(self) -> None:
        shell: Any = get_ipython()
        request = getattr(shell.kernel, "_parent_header", None)
        if request is not self._request:
            self._request = request
            self._pieces = 0
            self._widget_changes = 0


def _only_if(is_allowed: Callable[[], bool], send: Callable[..., None]) -> Callable[..., None]:
    def guarded(*args: object, **kwargs: object) -> None:
        if is_allowed():
            send(*args, **kwargs)

    return guarded
