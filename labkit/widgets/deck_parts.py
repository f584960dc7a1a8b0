"""How a deck panel uses the class and the button that she writes in 01_string_deck."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import ipywidgets as widgets

from labkit.cards.card import CARDS, Card
from labkit.exercises.offstage import act, click, widgets_offstage
from labkit.exercises.values import is_yes_or_no, show
from labkit.widgets.live_code import CodeProblem, LiveCode
from labkit.widgets.panel import Panel


def deal_out(deck_class: LiveCode, panel: Panel) -> list[Card]:
    """The cards of a new deck, in the order that it deals them."""
    if not deck_class.is_hers:
        return list(CARDS)
    deck = deck_class()
    deal: Any = getattr(deck, "deal", None)
    if not callable(deal):
        raise CodeProblem("Your deck has no deal method. Is its def indented inside the class?")
    dealt: list[Card] = []
    for _ in CARDS:
        card = panel.result_of("Your deal", act(deal))
        if not isinstance(card, Card):
            raise CodeProblem(f"Your deal returned {show(card)}, but the panel needs a card.")
        if card in dealt:
            raise CodeProblem(f"Your deal returned {show(card)} twice, and a deck has only one.")
        dealt.append(card)
    return dealt


class Toggle:
    """The Show/Hide button. It passes each click to the button that make_toggle made.

    Hers is not shown itself, since an error in its callback would reach only the log console.
    """

    def __init__(self, make_toggle: LiveCode, panel: Panel, action: Callable[[], None]) -> None:
        self.button = panel.button("Hide Deck", action)
        self._make_toggle = make_toggle
        self._panel = panel
        self._made_by: object = None
        self._face_up: bool | None = None  # As her button has it. None after a click that failed.

    def follow(self, face_up: bool) -> None:
        """Bring in her latest make_toggle, with the cards this way up."""
        if self._made_by is not self._make_toggle.function or self._face_up != face_up:
            self._table = SimpleNamespace(face_up=True)
            with widgets_offstage():
                self._hers: widgets.Button = self._make_toggle(self._table)
            if not face_up:
                self.press()
            self._made_by, self._face_up = self._make_toggle.function, face_up
        for name in ("description", "icon", "tooltip", "button_style"):
            setattr(self.button, name, getattr(self._hers, name))

    def press(self) -> bool:
        """Click her button, and say whether it left the cards face up."""
        self._face_up = None
        self._panel.result_of("The click on your button", click(self._hers))
        face_up = getattr(self._table, "face_up", None)
        if not is_yes_or_no(face_up):
            raise CodeProblem(
                f"Your button set table.face_up to {show(face_up)}, "
                "but the panel needs True or False."
            )
        self._face_up = bool(face_up)
        return self._face_up
