"""Builds a student's game, types and clicks as a person would, and records what it shows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from io import StringIO
from typing import Any, NamedTuple

from labkit.cards.card import Card
from labkit.exercises.comparing import guarded_call, problem_failure
from labkit.exercises.controls import labelled, number_box
from labkit.exercises.exercise import Call, Failure, Mistake, Move
from labkit.exercises.screen import DISPLAYED, Screen, read_parts
from labkit.exercises.values import show
from labkit.exercises.verdict import repeatable_random
from labkit.exercises.widget_driver import (
    click,
    displays_dropped,
    hidden_widgets,
    is_wired,
    output_blocks_as,
    shown_widgets,
    widgets_in,
)
from labkit.text import shortened
from labkit.tracing.redirect_io import PRINT_TO, PRINTED_KEPT, setting

NOT_WIRED = Mistake(
    "a button is not wired",
    "Hand it one of your methods with on_click, with no brackets after the name.",
)
NOT_IN_VIEW = Mistake(
    "a control is missing",
    "Make it in __init__, and list it in one of the boxes that make up self.view.",
)
_MISSING = object()


class GameKind(NamedTuple):
    """What the driver must know of a game: a class that is given a shoe, and has a `view`."""

    name: str
    buttons: Sequence[str] = ()  # A button that takes one of these labels has changed its job.
    watched: str = ""  # An attribute to read after each move.


class Snapshot(NamedTuple):
    """A game after one move, or as it starts."""

    move: Move | None
    caption: str
    screen: Screen
    watched: Any = None
    cards_taken: int = 0  # So far, from the very list that the game was given.
    was_made: bool = True  # False if a player could not have made the move.


class CannotPlay(Exception):
    """The student's game failed, or lacks something that a player needs."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class GameDriver:
    """One game, played inside `with driver.playing():`. If its code fails, that ends the block.

    Afterwards, `record` has a snapshot for each move, and `failure` says what ended it, if any.
    """

    def __init__(self, kind: GameKind, game_class: Any, shoe: list[Card]) -> None:
        self.kind = kind
        self.game_class = game_class
        self.shoe = shoe
        self.record: list[Snapshot] = []
        self.failure: Failure | None = None
        self._game_shoe = list(shoe)
        self._game: Any = None
        self._view: Any = None
        self._shown: list[Any] = []
        self._printed = ""  # By the latest move.
        self._printed_into: dict[Any, str] = {}
        self._known_buttons: dict[str, Any] = {}  # The game may change their labels later.

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Keep the game off the page, and make it go the same way each time."""
        with hidden_widgets(), repeatable_random(), output_blocks_as(self._noting_prints):
            try:
                yield
            except CannotPlay as stopped:
                self.failure = replace(stopped.failure, case=None, printed=self.printed())

    def printed(self) -> str:
        """All that the game has printed outside its view."""
        return shortened("".join(each.screen.printed for each in self.record), PRINTED_KEPT)

    def start(self) -> Snapshot:
        """Build the game."""
        caption = f"{self.kind.name}(shoe)"
        with self._recorded(None, caption):
            self._game = self._run(caption, guarded_call, self.game_class, self._game_shoe)
        return self.record[-1]

    def play(self, move: Move) -> Snapshot:
        """Type a number, or click a button, if a player could."""
        if isinstance(move, str):
            self._click(move)
        else:
            self._type(move)
        return self.record[-1]

    def all_widgets(self) -> list[Any]:
        """Every widget in the view, even if it is hidden."""
        return list(widgets_in(self._view))

    def require_button(self, label: str, opening: Sequence[Move]) -> Any:
        """The button with this label, which may appear only after the opening moves."""
        for move in opening:
            if not labelled(self.all_widgets(), label):
                self.play(move)
        buttons = labelled(self.all_widgets(), label)
        if not buttons:
            raise CannotPlay(Failure(f"Your view holds no button labelled {label}.", NOT_IN_VIEW))
        return buttons[0]

    def usable_button(self, label: str) -> Any:
        """The button for this move, if it is in sight and enabled."""
        button = self._known_buttons.get(label)
        if button not in self._shown or labelled([button], *self.kind.buttons):
            button = next(iter(labelled(self._shown, label)), None)
        if button is None:
            return None
        self._known_buttons[label] = button
        return None if button.disabled else button

    def _click(self, label: str) -> None:
        button = self.usable_button(label)
        if button is None:
            self._skip(label, label)
            return
        with self._recorded(label, button.description or label):
            if not is_wired(button):
                raise CannotPlay(Failure(f"Clicking {label} runs nothing.", NOT_WIRED))
            self._run(f"The click on {button.description}", click, button)

    def _type(self, number: float) -> None:
        box = number_box(self.all_widgets())
        caption = f"typing {number:g}"
        if box not in self._shown or box.disabled:
            self._skip(number, caption)
            return
        with self._recorded(number, caption):
            self._run(f"Typing {number:g}", guarded_call, setattr, box, "value", number)

    def _skip(self, move: Move, caption: str) -> None:
        last = self.record[-1]
        screen = Screen(last.screen.parts)
        self.record.append(last._replace(move=move, caption=caption, screen=screen, was_made=False))

    @contextmanager
    def _recorded(self, move: Move | None, caption: str) -> Iterator[None]:
        """Add a snapshot after this block, even if the student's code fails in it."""
        self._printed = ""
        watched = None
        try:
            yield
            self.look()
            if self.kind.watched:
                watched = self._attribute(self.kind.watched)
        except CannotPlay:
            with suppress(CannotPlay):
                self.look()
            raise
        finally:
            screen = Screen(read_parts(self._shown, self._printed_into), self._printed)
            taken = len(self.shoe) - len(self._game_shoe)
            self.record.append(Snapshot(move, caption, screen, watched, taken))

    def _run(self, what_ran: str, caller: Callable[..., Call], *args: Any) -> Any:
        call = caller(*args)
        self._printed += call.printed
        if call.problem is not None:
            raise CannotPlay(problem_failure(what_ran, call))
        return call.value

    @contextmanager
    def _noting_prints(self, output: Any) -> Iterator[None]:
        with setting(PRINT_TO, text := StringIO()), displays_dropped() as displays:
            yield
        added = text.getvalue() + DISPLAYED * len(displays)
        self._printed_into[output] = self._printed_into.get(output, "") + added

    def _attribute(self, name: str) -> Any:
        value = getattr(self._game, "__dict__", {}).get(name, _MISSING)
        if value is _MISSING:  # It may be a property, which is the student's code.
            value = self._run(f"Reading {name}", guarded_call, getattr, self._game, name, _MISSING)
        if value is _MISSING:
            advice = f"Give it one in __init__, with self.{name} = …"
            missing = Mistake(f"self.{name} is missing", advice)
            raise CannotPlay(Failure(f"Your game has no {name}.", missing))
        return value

    def look(self) -> None:
        """Find the widgets that are in sight now."""
        from ipywidgets import DOMWidget

        view = self._attribute("view")
        if not isinstance(view, DOMWidget):
            text = f"Your view is {show(view)}, but it should be a widget, such as a VBox."
            raise CannotPlay(Failure(text))
        self._view = view
        self._shown = list(shown_widgets(view))
