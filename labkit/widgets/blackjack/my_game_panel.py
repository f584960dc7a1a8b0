"""Where a student tries out a game while designing it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import ipywidgets as widgets

from labkit.blackjack.game import dollars
from labkit.blackjack.rules import HOUSE_RULES, new_shoe
from labkit.course.blackjack.stages import SHORT_SHOES, STAGES, in_words, play
from labkit.errors import UserError
from labkit.exercises.comparing import guarded_call
from labkit.exercises.exercise import Script
from labkit.exercises.student_function import Function, StudentFunction
from labkit.exercises.values import is_number, show
from labkit.exercises.widget_driver import click, collecting_widgets, output_blocks_as
from labkit.text import listed
from labkit.tracing.redirect_io import PAUSE_LEFT, PRINT_TO, setting
from labkit.widgets.core.panel import Panel, parts_of, set_visible, styled

LONGEST_PAUSE = 20  # Seconds in one click, so that an endless loop with a sleep is still stopped.


def _shoes_by_name() -> dict[str, Script | None]:
    shoes: dict[str, Script | None] = {"Shuffled": None}
    for number, stage in enumerate(STAGES, start=1):
        for test, script in enumerate(stage.scripts, start=1):
            shoes[f"Stage {number}, test {test}"] = script
    for number, script in enumerate(SHORT_SHOES, start=1):
        shoes[f"Short shoe {number}"] = script
    return shoes


SHOES = _shoes_by_name()


class MyGamePanel(Panel):
    """Shows `game_class(shoe).view`, and says so in place if the game's code goes wrong.

    For MyBlackJack, a menu offers the stacked shoes that its check plays.
    """

    def __init__(self, game_class: Function) -> None:
        self._class = StudentFunction(game_class, "MyBlackJack")
        self._name = self._class.name
        super().__init__(self._name, [self._class])
        self.game: Any = None
        self._started_with: object = None
        self._student_widgets: list[widgets.Widget] = []
        self._frame = styled(widgets.VBox(), "labkit-student-view")
        self.start_over = self.button("Start Over", self._start)
        self.shoe = widgets.Dropdown(options=list(SHOES), description="Shoe")
        self.shoe.observe(lambda _: self.attempt(self._start), "value")
        set_visible(self.shoe, self._name == "MyBlackJack")
        self.lay_out(self._frame, controls=[self.start_over, self.shoe])
        self.attempt(self._start)

    def refresh(self) -> None:
        """Take over the clicks of the student's buttons, including any just added."""
        for part in parts_of(self._frame):
            if isinstance(part, widgets.Button):
                part.click = partial(self.attempt, partial(self._click, part))
                part.add_class("labkit-once")

    def whose_code(self) -> str:
        """Nothing: only the student's own game is ever run here."""
        return ""

    def withdraw(self) -> None:
        """Take away the student's last game."""
        self._frame.children = []
        _close(self._student_widgets)
        self.game = None
        self._started_with = None
        self._student_widgets = []

    def _start(self) -> None:
        if unwritten := self._unwritten():
            self.withdraw()
            self.say(f"Your game will appear here. Write {unwritten}, then click Start Over.")
            return
        self._started_with = self._class.function
        made: list[widgets.Widget] = []
        try:
            self.game, view = self._new_game(made)
        except UserError:
            _close(made)
            raise
        self._frame.children = [view]
        _close(self._student_widgets)
        self._student_widgets = made
        self._report()

    def _unwritten(self) -> str:
        """A function that makes a game needs all its parts. A class may do without a helper."""
        if not self._class.is_written:
            return self._name
        if self._class.unwritten_helpers and not isinstance(self._class.latest, type):
            return listed(self._class.unwritten_helpers)
        return ""

    def _new_game(self, made: list[widgets.Widget]) -> tuple[Any, widgets.DOMWidget]:
        """The student's game and its view. The widgets that it makes are added to `made`."""
        script = SHOES[self.shoe.value]
        shoe = script.shoe() if script else new_shoe(HOUSE_RULES.decks)
        with collecting_widgets(made), _played_live():
            game = self._class.value_of(
                f"{self._name}(shoe)", guarded_call(self._class.function, shoe)
            )
            view = self._class.value_of("Reading view", guarded_call(getattr, game, "view", None))
        if not isinstance(view, widgets.DOMWidget):
            found = "Your game has no view" if view is None else f"Your view is {show(view)}"
            raise UserError(f"{found}. In __init__, set self.view to a widget, such as a VBox.")
        return game, view

    def _click(self, button: widgets.Button) -> None:
        if self._class.function is not self._started_with:
            self._start()
            if self.game is not None:
                self.say(f"Your code changed, so the game started over.\n{self.footer.status}")
            return
        try:
            with _played_live():
                self._class.value_of(f"The click on {button.description}", click(button))
        finally:
            self._report()

    def _report(self) -> None:
        bankroll = guarded_call(getattr, self.game, "bankroll", None).value
        lines = []
        if is_number(bankroll):
            lines.append(f"Your game's bankroll is {dollars(bankroll)}.")
        if script := SHOES[self.shoe.value]:
            lines.append(_instructions(script))
        self.say("\n".join(lines))


@contextmanager
def _played_live() -> Iterator[None]:
    """Let the student's code pause, and print into an Output, as it would outside the guard."""
    page = sys.stdout
    enter = widgets.Output.__enter__
    leave = widgets.Output.__exit__

    @contextmanager
    def printing_into(output: widgets.Output) -> Iterator[None]:
        page.flush()  # Or what the student's cell printed earlier would land in the Output.
        enter(output)
        with setting(PRINT_TO, page):
            yield
            leave(output, None, None, None)

    with setting(PAUSE_LEFT, LONGEST_PAUSE), output_blocks_as(printing_into):
        yield


def _instructions(script: Script) -> str:
    """What to do with a stacked shoe, and what should come of it."""
    moves = script.moves
    if script.is_short:
        cards = len(script.shoe())
        return f"Try this: {in_words(moves)}. The shoe has {cards} cards, and play should go on."
    bankroll = play(script.shoe(), moves).bankroll
    return f"Try this: {in_words(moves)}. The bankroll should end at {dollars(bankroll)}."


def _close(made: list[widgets.Widget]) -> None:
    for widget in made:
        widget.close()
