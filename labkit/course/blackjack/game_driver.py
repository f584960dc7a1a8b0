"""Plays a student's MyBlackJack through its widgets, as a person would."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from typing import Any

from labkit.blackjack.rules import STARTING_BANKROLL
from labkit.cards.card import Card
from labkit.exercises.comparing import guarded_call, problem_failure
from labkit.exercises.exercise import Call, Failure, Mistake, Moment
from labkit.exercises.screen import DISPLAYED, Screen, read_screen
from labkit.exercises.values import is_number, same, show
from labkit.exercises.widget_driver import (
    click,
    displays_dropped,
    is_wired,
    output_blocks_as,
    shown_widgets,
    widgets_in,
)
from labkit.text import shortened
from labkit.tracing.redirect_io import PRINT_TO, PRINTED_KEPT, setting

BUTTONS = ("Deal", "Hit", "Stand")
_ANY_MOVE = "deal|hit|stand|double|split|surrender"
_NEXT_ROUND = "again|next|another|continue|new round|new hand"


class CannotPlay(Exception):
    """The student's game failed, or lacks something that a player needs."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class GameDriver:
    """A student's game. Every method raises CannotPlay if its code fails."""

    def __init__(self, game_class: Any, shoe: list[Card]) -> None:
        self.shoe, self.printed = list(shoe), ""
        self._printed_into: dict[Any, str] = {}
        self._known_buttons: dict[str, Any] = {}  # The game may change their labels later.
        self._game = self._run("MyBlackJack(shoe)", guarded_call, game_class, self.shoe)
        self._look()

    def require_parts(self) -> None:
        """Make sure that the money, the box and the buttons are all there."""
        if not same(self.bankroll, STARTING_BANKROLL):
            text = f"A new game's bankroll is {show(self.bankroll)}, not {STARTING_BANKROLL}."
            raise CannotPlay(Failure(text))
        if _bet_box(list(widgets_in(self._view))) is None:
            raise CannotPlay(_not_in_view("number box for the bet, such as an IntText"))
        for label in BUTTONS:
            if not self._holds(label) and (deal := self._usable("Deal")) and is_wired(deal):
                self.type_bet(10)  # Hit and Stand may appear only in a round.
                self.click("Deal")
            if not self._holds(label):
                raise CannotPlay(_not_in_view(f"button labelled {label}"))

    @property
    def bankroll(self) -> Any:
        """The game's bankroll."""
        return self._attribute("bankroll")

    @property
    def screen(self) -> Screen:
        """What a player sees now."""
        return read_screen(self._shown, self._printed_into)

    def moment(self, caption: str) -> Moment:
        """The game as it is now, to be drawn."""
        return Moment(caption, self._view, self._printed_into)

    def type_bet(self, bet: float) -> float:
        """Type a bet if a player could, and return what the box then holds: it may have limits."""
        box = _bet_box(list(widgets_in(self._view)))
        if box in self._shown and not box.disabled:
            self._run("Typing a bet", guarded_call, setattr, box, "value", bet)
            self._look()
        return float(box.value) if box else 0

    def click(self, label: str) -> bool:
        """Click a button if a player could, and say whether it could be done."""
        button = self._usable(label)
        if button is None:
            return False
        if not is_wired(button):
            advice = "Hand it one of your methods with on_click, with no brackets after the name."
            text = f"Clicking {label} runs nothing."
            raise CannotPlay(Failure(text, Mistake("a button is not wired", advice)))
        self._run(f"A click on {button.description}", click, button)
        self._look()
        return True

    def start_round(self, bet: float) -> bool:
        """Click Deal, or else a button such as Next Round, which may only clear the table."""
        if self.click("Deal"):
            return True
        if not self.click(_NEXT_ROUND):
            return False
        if self._usable("Deal"):
            self.type_bet(bet)
            self.click("Deal")
        return True

    def _run(self, what_ran: str, caller: Callable[..., Call], *args: Any) -> Any:
        with output_blocks_as(self._noting_prints):
            call = caller(*args)
        self.printed = shortened(self.printed + call.printed, PRINTED_KEPT)
        if call.problem is not None:
            raise CannotPlay(problem_failure(what_ran, call._replace(printed=self.printed)))
        return call.value

    @contextmanager
    def _noting_prints(self, output: Any) -> Iterator[None]:
        with setting(PRINT_TO, text := StringIO()), displays_dropped() as displays:
            yield
        added = text.getvalue() + DISPLAYED * len(displays)
        self._printed_into[output] = self._printed_into.get(output, "") + added

    def _attribute(self, name: str) -> Any:
        value = self._run(f"Reading {name}", guarded_call, getattr, self._game, name, None)
        if value is None:
            advice = f"Give it one in __init__, with self.{name} = …"
            missing = Mistake(f"self.{name} is missing", advice)
            raise CannotPlay(Failure(f"Your game has no {name}.", missing))
        return value

    def _look(self) -> None:
        from ipywidgets import Widget

        self._view = self._attribute("view")
        if not isinstance(self._view, Widget):
            raise CannotPlay(
                Failure(f"Your view is {show(self._view)}, but it should be a widget.")
            )
        self._shown = list(shown_widgets(self._view))

    def _holds(self, label: str) -> bool:
        return bool(_buttons(list(widgets_in(self._view)), label))

    def _usable(self, label: str) -> Any:
        button = next(iter(_buttons(self._shown, label)), None)
        known = self._known_buttons.get(label)
        if known in self._shown and not _buttons([known], _ANY_MOVE):
            button = known
        self._known_buttons[label] = button or known
        return None if button is None or button.disabled else button


def _buttons(widgets: list[Any], label: str) -> list[Any]:
    """Those with this word on them. The shortest is first: "Deal" comes before "New Deal"."""
    from ipywidgets import Button

    buttons = [widget for widget in widgets if isinstance(widget, Button)]
    labelled = [each for each in buttons if re.search(rf"(?i)\b({label})\b", each.description)]
    return sorted(labelled, key=lambda button: len(button.description))


def _bet_box(widgets: list[Any]) -> Any:
    boxes = [w for w in widgets if is_number(getattr(w, "value", None)) and hasattr(w, "disabled")]
    # A game may show the bankroll in a number box too.
    return min(boxes, key=lambda b: ("bet" not in b.description.lower(), b.disabled), default=None)


def _not_in_view(what: str) -> Failure:
    advice = "Make it in __init__, and list it in one of the boxes that make up self.view."
    return Failure(f"Your view holds no {what}.", Mistake("a control is missing", advice))
