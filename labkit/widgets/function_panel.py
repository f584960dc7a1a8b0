"""A button that runs any function of the student's."""

from collections.abc import Callable
from typing import Any

from labkit.cards.card import Card
from labkit.errors import BadType
from labkit.exercises.student_function import Function, StudentFunction
from labkit.exercises.values import are_cards, fresh, show, show_call
from labkit.views.surface import CardSurface
from labkit.widgets.core.panel import Panel, set_visible


class FunctionPanel(Panel):
    """Each click calls `function` on what `new_case()` gives: one argument, or a tuple of them."""

    def __init__(
        self, function: Function, new_case: Callable[[], Any], button: str = "Run"
    ) -> None:
        if not callable(new_case):
            raise BadType("FunctionPanel needs a function that makes a case, such as lambda: 7.")
        self._function = StudentFunction(function)
        self._new_case = new_case
        super().__init__(self._function.name, [self._function])
        self.surface = CardSurface()
        self.run = self.button(button, self._call, primary=True)
        self.lay_out(self.surface, controls=[self.run])
        self.attempt()

    def refresh(self) -> None:
        set_visible(self.surface, bool(self.surface.shown_rows))

    def _call(self) -> None:
        case = self._new_case()
        case = case if isinstance(case, tuple) else (case,)
        self.surface.clear()
        for number, argument in enumerate(case, start=1):
            self._draw("Given" if len(case) == 1 else f"Argument {number}", argument)
        arguments = [fresh(argument) for argument in case]
        result = self._function(*arguments)
        if arguments and are_cards(case[0]) and arguments[0] != case[0]:
            self._draw("Afterwards", arguments[0])
        self._draw("Returned", result)
        self.say(f"{show_call(self._function.name, case)} returned {show(result)}.")

    def _draw(self, label: str, value: object) -> None:
        cards: Any = [value] if isinstance(value, Card) else value
        if are_cards(cards) and cards:
            self.surface.show_row(label, cards)
