"""How a deck panel uses the class and the button that the student writes in 01_string_deck."""

from types import SimpleNamespace

import ipywidgets as widgets

from labkit.cards.card import CARDS, Card
from labkit.errors import UserError
from labkit.exercises.comparing import guarded_call
from labkit.exercises.student_function import StudentFunction
from labkit.exercises.values import is_yes_or_no, show
from labkit.exercises.widget_driver import click, hidden_widgets
from labkit.widgets.core.versions import version_of


def deal_out(deck_class: StudentFunction) -> list[Card]:
    """The cards of a new deck, in the order that it deals them."""
    if not deck_class.is_student_code:
        return list(CARDS)
    deck = deck_class()
    deal = deck_class.value_of("Reading deal", guarded_call(getattr, deck, "deal", None))
    if not callable(deal):
        raise UserError("Your deck has no deal method. Is its def indented inside the class?")
    dealt: list[Card] = []
    for _ in CARDS:
        card = deck_class.value_of("Your deal", guarded_call(deal))
        if not isinstance(card, Card):
            raise UserError(f"Your deal returned {show(card)}, but the panel needs a card.")
        if card in dealt:
            raise UserError(f"Your deal returned {show(card)} twice, and a deck has only one.")
        dealt.append(card)
    return dealt


class Toggle:
    """Passes each click on the `shown` button to the one that make_toggle made.

    The student's button is not shown: an error in its callback would reach only the log console.
    """

    def __init__(self, make_toggle: StudentFunction, shown: widgets.Button) -> None:
        self._shown = shown
        self._make_toggle = make_toggle
        self._made_by: object = None
        # As the student's button has it. None after a click that failed.
        self._face_up: bool | None = None

    def follow(self, face_up: bool) -> None:
        """Bring in the student's latest make_toggle, with the cards this way up."""
        version = version_of(self._make_toggle.function)
        if self._made_by != version or self._face_up != face_up:
            self._table = SimpleNamespace(face_up=True)
            with hidden_widgets():
                self._student_button: widgets.Button = self._make_toggle(self._table)
            if not face_up:
                self.press()
            self._made_by = version
            self._face_up = face_up
        for name in ("description", "icon", "tooltip", "button_style"):
            setattr(self._shown, name, getattr(self._student_button, name))

    def press(self) -> bool:
        """Click the student's button, and say whether it left the cards face up."""
        self._face_up = None
        self._make_toggle.value_of("The click on your button", click(self._student_button))
        face_up = getattr(self._table, "face_up", None)
        if not is_yes_or_no(face_up):
            raise UserError(
                f"Your button set table.face_up to {show(face_up)}, "
                "but the panel needs True or False."
            )
        self._face_up = bool(face_up)
        return self._face_up
