"""The functions that a script can use: to type, to click, and to read what is shown."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from typing import Any

from labkit.cards.card import Card, parse_cards
from labkit.cards.deck import Deck
from labkit.exercises.controls import labelled
from labkit.exercises.screen import Screen, read_parts
from labkit.exercises.values import show
from labkit.exercises.widget_driver import is_wired, shown_widgets
from labkit.tracing.redirect_io import PRINT_TO, Console, setting


class CannotDo(Exception):
    """A person could not have done this step. The message says why."""


class ScriptUser(Console):
    """Sits at the keyboard and the mouse during one script."""

    def __init__(self) -> None:
        self.printed = ""
        self._passed_on = 0
        self.last_read = ""  # What a view showed when this step looked at it.
        self._lines: list[str] = []
        self._printed_into: dict[Any, str] = {}

    def tools(self) -> dict[str, Any]:
        """The names that every script has."""
        own = [
            self.typed,
            self.printed_by,
            self.click,
            self.type_into,
            self.shows,
            self.cards_shown,
        ]
        others: list[Any] = [Card, Deck, parse_cards]
        return {tool.__name__: tool for tool in [*own, *others]}

    def input(self, *prompt: object) -> Any:
        """The next typed line. The prompt's words are the student's to choose."""
        if not self._lines:
            raise CannotDo("Your code asked for another line, when all had been typed.")
        return self._lines.pop(0)

    read = readline = input

    def typed(self, *lines: object) -> None:
        """Have these lines ready for `input`."""
        self._lines += map(str, lines)

    def printed_by(self, function: Callable[..., Any], *args: Any) -> str:
        """What a call prints, for the script to look through. It is then not compared."""
        before = self.printed
        self.printed = ""
        function(*args)
        self.last_read = self.printed
        self.printed = before
        return self.last_read

    def click(self, thing: Any, label: str) -> None:
        """Click the button with this label, if it is enabled."""
        buttons = labelled(_in_sight(thing), label)
        if not buttons:
            raise CannotDo(f"Your view shows no button labelled {label}.")
        if not is_wired(buttons[0]):
            raise CannotDo(f"Clicking {label} runs nothing. Hand it a function with on_click.")
        if not buttons[0].disabled:  # `Button.click` ignores that, and swallows errors.
            for handler in list(buttons[0]._click_handlers.callbacks):
                handler(buttons[0])

    def type_into(self, thing: Any, label: str, value: Any) -> None:
        """Put a value in the box with this label."""
        for widget in _in_sight(thing):
            if hasattr(widget, "value") and _has_words(getattr(widget, "description", ""), label):
                widget.value = value
                return
        raise CannotDo(f"Your view shows no box labelled {label}.")

    def shows(self, thing: Any, words: object) -> bool:
        """Whether these words are in sight, in capitals or not."""
        self.last_read = " ".join(self._screen(thing).words().split())
        return _has_words(self.last_read, str(words))

    def cards_shown(self, thing: Any) -> list[Card]:
        """The face-up cards, row by row."""
        return self._screen(thing).face_up()

    @contextmanager
    def noting_prints(self, output: Any) -> Iterator[None]:
        """Keep what is printed into an Output, which is part of the view."""
        with setting(PRINT_TO, text := StringIO()):
            yield
        self._printed_into[output] = self._printed_into.get(output, "") + text.getvalue()

    def _screen(self, thing: Any) -> Screen:
        return Screen(read_parts(_in_sight(thing), self._printed_into))


def _in_sight(thing: Any) -> list[Any]:
    """The widgets on show in a widget, or in an object's `view`."""
    from ipywidgets import DOMWidget

    view = getattr(thing, "view", thing)
    if not isinstance(view, DOMWidget):
        raise CannotDo(f"That needs a widget, or an object whose view is one, not {show(view)}.")
    return list(shown_widgets(view))


def _has_words(text: str, words: str) -> bool:
    """So that 1 is not found in 10, or in -1."""
    return re.search(rf"(?i)(?<![\w-]){re.escape(words)}(?!\w|\.\d*[1-9])", text) is not None
