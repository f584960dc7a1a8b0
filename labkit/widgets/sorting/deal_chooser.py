"""The inputs that choose which cards a sort starts from."""

import random
from collections.abc import Callable

import ipywidgets as widgets

from labkit.cards.card import CARDS, Card, parse_cards
from labkit.errors import BadValue
from labkit.measuring.deals import ORDERS, make_deal
from labkit.widgets.core.panel import set_visible

TYPED_IN = "Typed in"
USUAL_SIZE = 8


class DealChooser:
    """A number of cards, a starting order and a box to type cards in. `cards` is the deal."""

    def __init__(self, order: str, on_change: Callable[[], object]) -> None:
        self.size = widgets.BoundedIntText(USUAL_SIZE, min=1, max=len(CARDS), description="Cards")
        self.order = widgets.Dropdown(options=[*ORDERS, TYPED_IN], value=order, description="Order")
        self.typed = widgets.Text(description="Your cards", continuous_update=False)
        self.typed.add_class("labkit-typed-cards")
        self.controls = [self.size, self.order, self.typed]
        self.cards: list[Card] = []
        self._chance = random.Random()  # The student's code may seed the shared one.
        self._on_change = on_change
        self._is_setting = False  # Whether this class, not the student, is changing an input.
        for control in self.controls:
            control.observe(self._changed, "value")
        self.deal()

    def deal(self) -> None:
        """Deal what the inputs ask for."""
        is_typed = self.order.value == TYPED_IN
        self.size.disabled = is_typed
        set_visible(self.typed, is_typed)
        if is_typed:
            self._take(parse_cards(self.typed.value))
        else:
            self._take(make_deal(self.size.value, self.order.value, self._chance))

    def type_in(self, cards: list[Card]) -> None:
        """Deal these cards, as if the student had typed them."""
        self._take(cards)
        self._set(self.order, TYPED_IN)
        self.deal()

    def _take(self, cards: list[Card]) -> None:
        if len(cards) > len(CARDS):
            raise BadValue(f"The player has room for {len(CARDS)} cards, not {len(cards)}.")
        self.cards = cards
        self._set(self.typed, " ".join(map(str, cards)))
        if cards:
            self._set(self.size, len(cards))

    def _set(self, control: widgets.ValueWidget, value: object) -> None:
        self._is_setting = True
        control.value = value
        self._is_setting = False

    def _changed(self, _change: object) -> None:
        if not self._is_setting:
            self._on_change()
