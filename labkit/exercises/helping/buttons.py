"""Shows a button for each offer of help, and opens the help at a click."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from labkit.exercises.exercise import Offer
from labkit.views.help_buttons import HelpButtons

_WIDGET = "application/vnd.jupyter.widget-view+json"


class HelpBox(widgets.VBox):  # type: ignore[misc]
    """The buttons, and beneath them the help that is open."""

    def __init__(self, offers: Sequence[Offer], after_hints: str = "") -> None:
        self._offers = {offer.label: offer for offer in offers}
        self._made: dict[str, Any] = {}  # A puzzle that is closed keeps its arrangement.
        self.buttons = HelpButtons(labels=list(self._offers), after_hints=after_hints)
        self.buttons.on_msg(self._answer_page)
        super().__init__([self.buttons], _dom_classes=["labkit-panel", "labkit-help"])

    def show(self) -> None:
        """Display it with no text form, so that a terminal or a saved page shows nothing."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({_WIDGET: view}, raw=True)  # type: ignore[no-untyped-call]

    def toggle(self, label: str) -> None:
        """Open the help with this label, or close it if it is open."""
        if label == self.buttons.opened:
            self.children = [self.buttons]
            self.buttons.opened = ""
            return
        if label not in self._made:
            self._made[label] = self._offers[label].make()
        self.children = [self.buttons, self._made[label]]
        self.buttons.opened = label

    def _answer_page(self, _widget: object, message: dict[str, str], _buffers: object) -> None:
        self.buttons.problem = ""
        try:
            self.toggle(message["opens"])
        except Exception as error:  # From a callback, it would reach only the log console.
            self.buttons.problem = (
                "Something went wrong inside labkit. It is not your fault, and your code is safe. "
                f"Please show your teacher this: {error!r}"
            )
