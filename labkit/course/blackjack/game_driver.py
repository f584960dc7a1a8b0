"""Plays a student's MyBlackJack through its widgets, as a person would."""

import re
from typing import Any

from labkit.blackjack.rules import STARTING_BANKROLL
from labkit.cards.card import Card
from labkit.exercises.comparing import guarded_call, problem_failure
from labkit.exercises.exercise import Call, Failure, Mistake
from labkit.exercises.values import is_number, same, show
from labkit.exercises.widget_driver import click, is_wired, widgets_in
from labkit.text import shortened
from labkit.tracing.redirect_io import PRINTED_KEPT

BUTTONS = ("Deal", "Hit", "Stand")


class CannotPlay(Exception):
    """Her game failed, or lacks something that a player needs."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class GameDriver:
    """One game of hers. Every method raises CannotPlay if her code fails."""

    def __init__(self, game_class: Any, shoe: list[Card]) -> None:
        self.printed = ""
        self._game = self._finish("MyBlackJack(shoe)", guarded_call(game_class, list(shoe)))

    def require_parts(self) -> None:
        """Make sure that the money, the box and the buttons are all there."""
        if not same(self.bankroll, STARTING_BANKROLL):
            text = f"A new game's bankroll is {show(self.bankroll)}, not {STARTING_BANKROLL}."
            raise CannotPlay(Failure(text))
        self._bet_box()
        for label in BUTTONS:
            self._button(label)

    @property
    def bankroll(self) -> Any:
        """Her game's bankroll."""
        return self._attribute("bankroll")

    def type_bet(self, bet: float) -> float:
        """Type a bet, and return what the box then holds: it may have limits of its own."""
        box = self._bet_box()
        if not box.disabled:
            self._finish("Typing a bet", guarded_call(setattr, box, "value", bet))
        return float(box.value)

    def click(self, label: str) -> None:
        """Click a button. A disabled one does nothing."""
        self._finish(f"A click on {label}", click(self._button(label)))

    def is_wired(self, label: str) -> bool:
        """Whether a click on this button runs anything."""
        return is_wired(self._button(label))

    def _finish(self, what_ran: str, call: Call) -> Any:
        self.printed = shortened(self.printed + call.printed, PRINTED_KEPT)
        if call.problem is not None:
            raise CannotPlay(problem_failure(what_ran, call._replace(printed=self.printed)))
        return call.value

    def _attribute(self, name: str) -> Any:
        value = self._finish(f"Reading {name}", guarded_call(getattr, self._game, name, None))
        if value is None:
            advice = f"Give it one in __init__, with self.{name} = …"
            missing = Mistake(f"self.{name} is missing", advice)
            raise CannotPlay(Failure(f"Your game has no {name}.", missing))
        return value

    def _widgets(self) -> list[Any]:
        from ipywidgets import Widget

        view = self._attribute("view")
        if not isinstance(view, Widget):
            raise CannotPlay(Failure(f"Your view is {show(view)}, but it should be a widget."))
        return list(widgets_in(view))

    def _bet_box(self) -> Any:
        boxes = [
            widget
            for widget in self._widgets()
            if is_number(getattr(widget, "value", None)) and hasattr(widget, "disabled")
        ]
        if not boxes:
            raise CannotPlay(_not_in_view("number box for the bet, such as an IntText"))
        # She may show the bankroll in a number box too.
        return min(boxes, key=lambda box: ("bet" not in box.description.lower(), box.disabled))

    def _button(self, label: str) -> Any:
        from ipywidgets import Button

        buttons = [
            widget
            for widget in self._widgets()
            if isinstance(widget, Button) and re.search(rf"(?i)\b{label}\b", widget.description)
        ]
        if not buttons:
            raise CannotPlay(_not_in_view(f"button labelled {label}"))
        return min(buttons, key=lambda button: len(button.description))  # "Deal", not "New Deal".


def _not_in_view(what: str) -> Failure:
    advice = "Make it in __init__, and list it in one of the boxes that make up self.view."
    return Failure(f"Your view holds no {what}.", Mistake("a control is missing", advice))
