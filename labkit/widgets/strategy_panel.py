"""The panel that charts a BlackJack strategy, works out its return, and simulates it."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from time import monotonic

import ipywidgets as widgets

from labkit.blackjack.chart import Chart, Strategy
from labkit.blackjack.game import dollars
from labkit.blackjack.returns import chart_return
from labkit.blackjack.rules import HOUSE_RULES, Rules
from labkit.blackjack.simulator import bankrolls, running_results
from labkit.errors import BadValue
from labkit.widgets.live_strategy import LiveStrategy
from labkit.widgets.panel import Panel, control_row
from labkit.widgets.report import Report
from labkit.widgets.strategy_plots import bankrolls_view, simulation_view
from labkit.widgets.strategy_tables import Shown, chart_view, mistakes_view, returns_view

PLAYERS = 1000
ROUNDS_EACH = 1000
_SECONDS_BETWEEN_UPDATES = 0.1


class StrategyPanel(Panel):
    """Hand it your `strategy`, and its buttons show how good that is.

    `show` is what it opens on: "chart", "return", "cells", "simulation" or "bankrolls".
    """

    def __init__(self, strategy: Strategy | None = None, *, show: str = "chart") -> None:
        self._views = {
            "chart": ("Show Chart", self._chart),
            "return": ("Exact Return", self._returns),
            "cells": ("Costliest Cells", self._mistakes),
            "simulation": ("Simulate", self._simulation),
            "bankrolls": ("Plot Bankrolls", self._bankrolls),
        }
        if show not in self._views:
            raise BadValue(f"show must be one of {list(self._views)}, not {show!r}.")
        self._strategy = LiveStrategy(strategy)
        super().__init__("Beat the dealer")
        self._showing = show
        self.buttons = {
            view: self.button(label, partial(self._show, view), once=True)
            for view, (label, _) in self._views.items()
        }
        self.decks = _choice("Decks", str, range(1, 9), HOUSE_RULES.decks)
        self.hit_soft_17 = widgets.Checkbox(
            HOUSE_RULES.hit_soft_17, description="Dealer hits soft 17", indent=False
        )
        self.rounds = _choice("Rounds", "{:,}".format, [10**n for n in range(4, 9)], 10**6)
        self.bet = _choice("Bet", dollars, [5, 10, 25, 50, 100], 25)
        for rule in self.decks, self.hit_soft_17:
            rule.observe(lambda _: self.attempt(self._rules_changed), "value")
        self.report = Report()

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

    def attempt(self, action: Callable[[], object] | None = None) -> bool:
        """Do `action`, then say whose strategy ran and what it printed."""
        with self.footer.hold_sync():
            self._strategy.printed = ""
            went_well = super().attempt(action)
            if not went_well and self.report.html:
                self.footer.problem += "\nWhat you see below is from before this click."
            self.footer.printed = self._strategy.printed
            self.footer.whose_code = (
                "Running your strategy."
                if self._strategy.is_hers
                else "Running labkit's basic strategy."
            )
        return went_well

    def refresh(self) -> None:
        """Mark the button whose result is showing."""
        for view, button in self.buttons.items():
            mark = button.add_class if view == self._showing else button.remove_class
            mark("labkit-primary")

    def _show(self, view: str) -> None:
        _, draw = self._views[view]
        html, summary = draw(self._strategy.chart(self.rules))
        self.report.show(f"<p>{summary}</p>{html}", summary)
        self._showing = view

    def _rules_changed(self) -> None:
        # What is showing is now out of date, and a simulation is too long to start unasked.
        label, _ = self._views[self._showing]
        prompt = f"The rules have changed. Click {label} to try them."
        if self._showing == "simulation":
            self.report.show(f"<p>{prompt}</p>", prompt)
        else:
            self._show(self._showing)

    def _chart(self, chart: Chart) -> Shown:
        return chart_view(chart, self._strategy.label, self.rules)

    def _returns(self, chart: Chart) -> Shown:
        return returns_view(chart if self._strategy.is_hers else None, self.rules)

    def _mistakes(self, chart: Chart) -> Shown:
        return mistakes_view(chart, self._strategy.label, self.rules)

    def _simulation(self, chart: Chart) -> Shown:
        rounds, exact = self.rounds.value, chart_return(chart, self.rules)
        html, summary, drawn_at = "", "The simulation was stopped.", -math.inf
        with suppress(KeyboardInterrupt):  # Jupyter's stop button leaves the result so far.
            for result in running_results(chart, rounds, self.rules):
                html, summary = simulation_view(result, rounds, exact, self._strategy.label)
                if monotonic() - drawn_at > _SECONDS_BETWEEN_UPDATES:
                    self.report.show(f"<p>{summary}</p>{html}")
                    drawn_at = monotonic()
        return html, summary

    def _bankrolls(self, chart: Chart) -> Shown:
        money = bankrolls(chart, self.rules, PLAYERS, ROUNDS_EACH, self.bet.value)
        return bankrolls_view(money, self.bet.value, self._strategy.label)


def _choice(
    name: str, label: Callable[[int], str], values: Iterable[int], first: int
) -> widgets.Dropdown:
    options = [(label(value), value) for value in values]
    return widgets.Dropdown(description=name, options=options, value=first)
