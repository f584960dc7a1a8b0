"""The three ways to give a prediction: to type it, to choose it, or to lay out cards."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from labkit.cards.card import Card, symbol_name
from labkit.exercises.values import are_cards, show
from labkit.views.surface import CardRow, CardSurface
from labkit.widgets.core.panel import Panel, control_row, styled
from labkit.widgets.predict.matching import is_chosen, is_typed


class Guess:
    """The controls for one result. `text` is what the student has said so far, if anything."""

    def __init__(self, label: str, result: Any, *controls: widgets.Widget) -> None:
        self.label = label
        self.result = result
        self.controls = controls
        self.rows = [styled(control_row(*controls), "labkit-guess")]

    @property
    def text(self) -> str:
        raise NotImplementedError

    def is_right(self) -> bool:
        """It raises UserError if what was typed cannot be read."""
        raise NotImplementedError

    def reveal(self) -> None:
        """Take no more answers."""
        for control in self.controls:
            control.disabled = True


class TypedGuess(Guess):
    """A box to type in."""

    def __init__(self, label: str, result: Any) -> None:
        self.box = widgets.Text(description=label, placeholder="What is it?")
        super().__init__(label, result, self.box)

    @property
    def text(self) -> str:
        return str(self.box.value).strip()

    def is_right(self) -> bool:
        return is_typed(self.text, self.result)


class ChosenGuess(Guess):
    """A button for each choice."""

    def __init__(self, label: str, result: Any, choices: Sequence[Any]) -> None:
        self._choices = choices
        texts = [each if isinstance(each, str) else show(each) for each in choices]
        self.buttons = widgets.ToggleButtons(description=label, options=texts, value=None)
        super().__init__(label, result, self.buttons)

    @property
    def text(self) -> str:
        return str(self.buttons.value or "")

    def is_right(self) -> bool:
        return is_chosen(self._choices[self.buttons.index], self._choices, self.result)


class ArrangedGuess(Guess):
    """A row of places, which the student fills from left to right by clicking cards."""

    def __init__(self, label: str, result: list[Card], cards: Sequence[Card], panel: Panel) -> None:
        self._laid: list[Card] = []
        self.surface = CardSurface(pictures=False)
        buttons = [panel.button(symbol_name(card), partial(self._lay, card)) for card in cards]
        super().__init__(label, result, *buttons, panel.button("Undo", self._undo))
        self.rows.insert(0, self.surface)
        self.surface.message = "Click the cards below, in order. A card can be used twice."
        self._draw()

    @property
    def text(self) -> str:
        return show(self._laid) if len(self._laid) == len(self.result) else ""

    def is_right(self) -> bool:
        return bool(self._laid == self.result)

    def reveal(self) -> None:
        super().reveal()
        self.surface.show_row("The result", self.result)
        self.surface.message = ""

    def _lay(self, card: Card) -> None:
        if len(self._laid) < len(self.result):
            self._laid.append(card)
        self._draw()

    def _undo(self) -> None:
        del self._laid[-1:]
        self._draw()

    def _draw(self) -> None:
        places = [None] * (len(self.result) - len(self._laid))
        self.surface.show_rows(
            [CardRow([*self._laid, *places], f"Your prediction of {self.label}")]
        )


def guess_for(label: str, result: Any, choices: Sequence[Any], panel: Panel) -> Guess:
    """The way that suits this result."""
    if isinstance(result, bool):
        return ChosenGuess(label, result, [True, False])
    if choices and are_cards(result) and are_cards(choices):
        return ArrangedGuess(label, result, sorted({*choices, *result}), panel)
    if choices:
        return ChosenGuess(label, result, choices)
    return TypedGuess(label, result)
