"""The panel that charts a BlackJack strategy, works out its return, and simulates it."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from time import monotonic

import ipywidgets as widgets

from labkit.blackjack.basic import basic_chart
from labkit.blackjack.chart import (
    SITUATIONS,
    Chart,
    Strategy,
    legal_move,
    no_move,
    require_strategy,
)
from labkit.blackjack.game import dollars
from labkit.blackjack.returns import chart_return
from labkit.blackjack.rules import HOUSE_RULES, Rules
from labkit.blackjack.simulator import bankrolls, running_results
from labkit.errors import BadValue
from labkit.exercises.student_function import StudentFunction
from labkit.tracing.guard import Guard
from labkit.views.bundling import bundle
from labkit.views.html_view import HtmlView
from labkit.widgets.beat_the_dealer.strategy_plots import bankrolls_view, simulation_view
from labkit.widgets.beat_the_dealer.strategy_tables import (
    Shown,
    cells_view,
    chart_view,
    returns_view,
)
from labkit.widgets.core.panel import Panel, control_row

BUTTON_LABELS = {
    "chart": "Show Chart",
    "return": "Exact Return",
    "cells": "Costliest Cells",
    "simulation": "Simulate",
    "bankrolls": "Plot Bankrolls",
}
PLAYERS = 1000
ROUNDS_EACH = 1000
_SECONDS_BETWEEN_UPDATES = 0.1


class _StrategyView(HtmlView):
    _css = bundle("widgets/beat_the_dealer/strategy_panel.css")


class StrategyPanel(Panel):
    """Hand it your `strategy`, and its buttons show how good that is.

    `show` is what it opens on: "chart", "return", "cells", "simulation" or "bankrolls".
    """

    shows_end_of_printing = True  # If it fails, the last hand is the one that it failed on.

    def __init__(self, strategy: Strategy | None = None, *, show: str = "chart") -> None:
        if show not in BUTTON_LABELS:
            raise BadValue(f"show must be one of {list(BUTTON_LABELS)}, not {show!r}.")
        if strategy is not None:
            require_strategy(strategy)
        self._strategy = StudentFunction(strategy)
        super().__init__("Beat the dealer", [self._strategy])
        self._showing = show
        self.buttons = {
            view: self.button(label, partial(self._show, view), once=True)
            for view, label in BUTTON_LABELS.items()
        }
        self.decks = _choice("Decks", str, range(1, 9), HOUSE_RULES.decks)
        self.hit_soft_17 = widgets.Checkbox(
            HOUSE_RULES.hit_soft_17, description="Dealer hits soft 17", indent=False
        )
        self.rounds = _choice("Rounds", "{:,}".format, [10**n for n in range(4, 9)], 10**6)
        self.bet = _choice("Bet", dollars, [5, 10, 25, 50, 100], 25)
        for rule in self.decks, self.hit_soft_17:
            rule.observe(lambda _: self.attempt(self._rules_changed), "value")
        self.report = _StrategyView()

        chart, returns, cells, simulate, plot = self.buttons.values()
        self.lay_out(
            control_row(self.decks, self.hit_soft_17),
            control_row(chart, returns, cells),
            controls=[simulate, self.rounds, plot, self.bet],
            below=[self.report],
        )
        self.attempt(partial(self._show, show))

    @property
    def rules(self) -> Rules:
        """The rules that are chosen."""
        return Rules(self.decks.value, self.hit_soft_17.value)

    @property
    def _name(self) -> str:
        return "your strategy" if self._strategy.is_written else "basic strategy"

    def withdraw(self) -> None:
        self.report.show("")

    def whose_code(self) -> str:
        """Basic strategy runs until the student has written a strategy."""
        owner = "" if self._strategy.is_written else "labkit's "
        return f"Running {owner}{self._name}."

    def refresh(self) -> None:
        """Mark the button that was last chosen."""
        for view, button in self.buttons.items():
            if view == self._showing:
                button.add_class("labkit-primary")
            else:
                button.remove_class("labkit-primary")

    def _show(self, view: str) -> None:
        self._showing = view
        self.refresh()  # Now, since a simulation takes a while.
        chart = self._current_chart()
        rules = self.rules
        bet = self.bet.value
        if view == "chart":
            html, summary = chart_view(chart, self._name, rules)
        elif view == "return":
            student_chart = chart if self._strategy.is_written else None
            html, summary = returns_view(student_chart, rules)
        elif view == "cells":
            html, summary = cells_view(chart, self._name, rules)
        elif view == "simulation":
            html, summary = self._simulation(chart)
        else:
            money = bankrolls(chart, rules, PLAYERS, ROUNDS_EACH, bet)
            html, summary = bankrolls_view(money, bet, self._name)
        self.report.show(f"<p>{summary}</p>{html}", summary)

    def _current_chart(self) -> Chart:
        if not self._strategy.is_written:
            return basic_chart(self.rules)
        chart = {}
        with Guard(self._strategy.function) as guard:
            for situation in SITUATIONS:
                outcome = guard.call(*situation)
                self._strategy.printed += outcome.printed
                if outcome.problem:
                    raise no_move(situation, f"gave no move.\n{outcome.problem.message}")
                chart[situation] = legal_move(situation, outcome.value)
        return chart

    def _rules_changed(self) -> None:
        # What is showing is now out of date, and a simulation is too long to start unasked.
        if self._showing == "simulation":
            prompt = "The rules have changed. Click Simulate to try them."
            self.report.show(f"<p>{prompt}</p>", prompt)
        else:
            self._show(self._showing)

    def _simulation(self, chart: Chart) -> Shown:
        rounds = self.rounds.value
        exact = chart_return(chart, self.rules)
        html = ""
        summary = "The simulation was stopped."
        drawn_at = -math.inf
        with suppress(KeyboardInterrupt):  # Jupyter's stop button leaves the result so far.
            for result in running_results(chart, rounds, self.rules):
                html, summary = simulation_view(result, rounds, exact, self._name)
                if monotonic() - drawn_at > _SECONDS_BETWEEN_UPDATES:
                    self.report.show(f"<p>{summary}</p>{html}")
                    drawn_at = monotonic()
        return html, summary


def _choice(
    name: str, label: Callable[[int], str], values: Iterable[int], first: int
) -> widgets.Dropdown:
    options = [(label(value), value) for value in values]
    return widgets.Dropdown(description=name, options=options, value=first)
