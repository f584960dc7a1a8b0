"""Clicks the buttons of a student's MyAceyDeucy, and reads what a player would see."""

import re
from typing import Any

from labkit.cards.card import Card, parse_cards
from labkit.exercises.comparing import guarded_call, problem_failure
from labkit.exercises.exercise import Call, Failure, Mistake
from labkit.exercises.values import show
from labkit.exercises.widget_driver import click, is_wired, shown_widgets

DEAL, HIT = "Deal", "Hit Me"
_LABELS = {DEAL: r"(?i)\bdeal\b", HIT: r"(?i)\bhit"}


class WrongPlay(Exception):
    """The game raised, showed the wrong thing, or lacks something that a player needs."""

    def __init__(self, text: str, mistake: Mistake | None = None, call: Call | None = None) -> None:
        self.failure = problem_failure(text, call) if call else Failure(text, mistake)


class AceyDeucyDriver:
    """A student's game. Every method raises WrongPlay if its code fails."""

    def __init__(self, game_class: Any, shoe: list[Card]) -> None:
        self.printed = ""  # By the latest click.
        self._game = self._finish("MyAceyDeucy(shoe)", guarded_call(game_class, list(shoe)))
        self._last_found: dict[str, Any] = {}

    def attribute(self, name: str) -> Any:
        """The game's `score` or `view`."""
        found = guarded_call(getattr, self._game, name, None).value
        if found is None:
            missing = Mistake(f"self.{name} is missing", f"Set self.{name} in __init__.")
            raise WrongPlay(f"Your game has no {name}.", missing)
        return found

    def button(self, move: str) -> Any:
        """The button in sight for this move, or None. It may have been relabelled."""
        from ipywidgets import Button

        buttons = [widget for widget in self._widgets() if isinstance(widget, Button)]
        found = [button for button in buttons if re.search(_LABELS[move], button.description)]
        if found:  # "Deal", not "Deal a New Game".
            self._last_found[move] = min(found, key=lambda button: len(button.description))
        button: Any = self._last_found.get(move)
        other = _LABELS[HIT if move == DEAL else DEAL]
        return button if button in buttons and not re.search(other, button.description) else None

    def click(self, move: str, is_due: bool) -> None:
        """Click a button. A game may disable, hide or remove one whose move is not due."""
        button = self.button(move)
        if is_due and button is None:
            advice = "Make it in __init__, and list it in one of the boxes that make up self.view."
            never_seen = (
                None if move in self._last_found else Mistake("a button is missing", advice)
            )
            raise WrongPlay(f"Your view shows no button labelled {move}.", never_seen)
        if is_due and button.disabled:
            raise WrongPlay(f"{move} is disabled, so it cannot be clicked.")
        if is_due and not is_wired(button):
            advice = "Hand it one of your methods with on_click, with no brackets after the name."
            unwired = Mistake("a button is not wired", advice)
            raise WrongPlay(f"Clicking {move} runs nothing.", unwired)
        if button is not None:
            self._finish(f"The click on {move}", click(button))

    def face_up(self) -> list[Card]:
        """The cards that a player can read."""
        surfaces = self._surfaces()
        if not surfaces:
            raise WrongPlay("Your view shows no CardSurface.")
        names = " ".join(names for each in surfaces for _, _, names in each.shown_rows).split()
        return parse_cards(" ".join(name for name in names if name not in ("back", "empty")))

    def may_show(self, number: int) -> bool:
        """Whether these digits are in sight, or could be in an Output, which cannot be read."""
        from ipywidgets import Output

        widgets = self._widgets()
        texts = [
            getattr(w, name, "") for w in widgets for name in ("message", "value", "description")
        ]
        texts += [row[:2] for surface in self._surfaces() for row in surface.shown_rows]
        numbers = re.findall(r"\d+", " ".join(map(str, [*texts, self.printed])))
        return abs(number) in map(int, numbers) or any(isinstance(w, Output) for w in widgets)

    def _finish(self, what_ran: str, call: Call) -> Any:
        self.printed = call.printed
        if call.problem is not None:
            raise WrongPlay(what_ran, call=call)
        return call.value

    def _widgets(self) -> list[Any]:
        from ipywidgets import DOMWidget

        view = self.attribute("view")
        if not isinstance(view, DOMWidget):
            raise WrongPlay(
                f"Your view is {show(view)}, but it should be a widget, such as a VBox."
            )
        return list(shown_widgets(view))

    def _surfaces(self) -> list[Any]:
        from labkit.views.surface import CardSurface

        return [widget for widget in self._widgets() if isinstance(widget, CardSurface)]
