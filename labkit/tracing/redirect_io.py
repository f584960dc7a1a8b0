"""Redirects print, input and sleep while a student's code runs.

Only the threads that run that code are redirected. Other threads reach the real ones.
"""

import builtins
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, NoReturn, TextIO

from labkit.text import shortened
from labkit.tracing.recorder import RECORDER

PRINTED_KEPT = 2000  # Characters.
_MOST_PASSED_ON = 20_000  # Characters. An endless loop must not flood the page.
_STACK_ROOM = 4000  # Enough that the guard, not Python, is what ends a recursion.
_REAL_SLEEP = time.sleep

# For a game that somebody is watching: where print goes, and how many seconds sleep may take.
PRINT_TO: ContextVar[TextIO | None] = ContextVar("print_to", default=None)
PAUSE_LEFT: ContextVar[float] = ContextVar("pause_left", default=0)


@contextmanager
def setting(variable: ContextVar[Any], value: object) -> Iterator[None]:
    """Give a context variable this value during the block."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


class Console:
    """What one guard's code prints to and reads from."""

    def __init__(self, on_input: Callable[[], NoReturn]) -> None:
        self.printed = ""
        self._passed_on = 0
        self._on_input = on_input

    def write(self, text: str) -> int:
        """Keep the start of what is printed, since the student debugs with it."""
        if recorder := RECORDER.get():
            recorder.text_printed(text)
        if stream := PRINT_TO.get():
            stream.write(text[: max(_MOST_PASSED_ON - self._passed_on, 0)])
            self._passed_on += len(text)
        elif len(self.printed) <= PRINTED_KEPT:
            self.printed = shortened(self.printed + text, PRINTED_KEPT)
        return len(text)

    def flush(self) -> None:
        """Send on whatever is waiting."""
        if stream := PRINT_TO.get():
            stream.flush()

    def sleep(self, seconds: float) -> None:
        """Wait only if somebody is watching, and not for ever."""
        if left := PAUSE_LEFT.get():
            _REAL_SLEEP(min(seconds, left))
            PAUSE_LEFT.set(max(left - seconds, 0))

    def input(self, *args: object) -> NoReturn:
        """Stop the student's code: nobody is there to type."""
        self._on_input()

    read = readline = readlines = input


_consoles: dict[int, Console] = {}  # By thread.
_lock = threading.Lock()
_undo: list[Callable[[], None]] = []


class _RedirectedStream:
    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        console = _consoles.get(threading.get_ident())
        return getattr(console, name, None) or getattr(self._real, name)


def _redirected_function(real: Callable[..., Any], name: str) -> Callable[..., Any]:
    def replacement(*args: Any) -> Any:
        console = _consoles.get(threading.get_ident())
        function = getattr(console, name, real)
        return function(*args)

    return replacement


def _replace(owner: object, name: str, replacement: object) -> None:
    real = getattr(owner, name)
    setattr(owner, name, replacement)
    _undo.append(lambda: setattr(owner, name, real))


def _install() -> None:
    for name in ("stdin", "stdout", "stderr"):
        _replace(sys, name, _RedirectedStream(getattr(sys, name)))
    _replace(builtins, "input", _redirected_function(builtins.input, "input"))
    _replace(time, "sleep", _redirected_function(time.sleep, "sleep"))
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _STACK_ROOM))
    _undo.append(lambda: sys.setrecursionlimit(limit))


def redirect_imported_sleep(variables: dict[str, Any]) -> None:
    """After `from time import sleep`, the student's variables hold the real one. Redirect it."""
    with _lock:
        for name, value in list(variables.items()):
            if value is _REAL_SLEEP:
                variables[name] = time.sleep
                _undo.append(partial(variables.__setitem__, name, _REAL_SLEEP))


@contextmanager
def redirected_to(console: Console) -> Iterator[None]:
    """Send this thread's printing, input and sleeping to `console`."""
    thread = threading.get_ident()
    with _lock:
        if not _consoles:
            _install()
        outer = _consoles.get(thread)
        _consoles[thread] = console
    try:
        yield
    finally:
        with _lock:
            if outer is None:
                del _consoles[thread]
            else:
                _consoles[thread] = outer
            while _undo and not _consoles:
                restore = _undo.pop()
                restore()
