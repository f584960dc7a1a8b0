import gc
import sys
import tracemalloc
from itertools import cycle, islice

import ipywidgets as widgets
import pytest
from ipywidgets.widgets.widget import _instances

from labkit.errors import BadValue, UserError
from labkit.widgets import BlackJackTable, CallTree, DeckPanel, StepPlayer
from labkit.widgets.core.panel import LABKIT_BUG, Panel, parts_of


class Counter(Panel):
    def __init__(self):
        super().__init__("Counter")
        self.count, self.error = 0, None
        self.add = self.button("Add", self._add)
        self.lay_out(controls=[self.add])

    def _add(self):
        if self.error:
            raise self.error
        self.count += 1
        self.say(f"Now {self.count}.")

    def refresh(self):
        self.add.disabled = self.count == 2


@pytest.mark.parametrize(
    ("error", "shown", "traceback_ends"),
    [
        (UserError("Your code broke."), "Your code broke.", []),
        (BadValue("No such bet."), "No such bet.", []),
        (ValueError("oops"), LABKIT_BUG, ["ValueError: oops"]),
        (KeyError("x"), LABKIT_BUG, ["KeyError: 'x'"]),
    ],
)
def test_a_problem_shows_in_place_until_a_click_works(error, shown, traceback_ends):
    panel = Counter()
    panel.error = error
    panel.add.click()
    footer = panel.footer
    assert (footer.problem, footer.traceback.splitlines()[-1:]) == (shown, traceback_ends)
    panel.error = None
    panel.add.click()
    assert (footer.problem, footer.traceback, footer.status) == ("", "", "Now 1.")


def test_a_failed_click_takes_the_last_status_away():
    panel = Counter()
    panel.add.click()
    panel.error = UserError("Your code broke.")
    panel.add.click()
    assert panel.footer.status == ""


@pytest.mark.parametrize(
    ("broken", "use"),
    [
        ("tracing.sorting.narration.comparing", lambda: StepPlayer(lambda cards: [min(cards)])),
        ("tracing.calls.brief", lambda: CallTree(lambda n: n, 1)),
        ("widgets.blackjack.coach.note", lambda: with_coach(BlackJackTable())),
    ],
)
def test_a_bug_in_labkit_is_not_blamed_on_her(monkeypatch, broken, use):
    monkeypatch.setattr(f"labkit.{broken}", None)
    footer = use().footer
    assert footer.problem == LABKIT_BUG
    assert broken.split(".")[-1] in footer.traceback


def with_coach(table):
    table.coach.switch.value = True
    return table


def test_a_late_click_on_a_disabled_button_is_answered_but_does_nothing():
    panel = Counter()
    for _ in range(3):
        panel.add.click()
    assert (panel.count, panel.footer.answers) == (2, 3)


@pytest.mark.parametrize("panel_class", [DeckPanel, BlackJackTable])
def test_closing_leaves_no_widget_behind(panel_class):
    before = set(_instances)
    panel = panel_class()
    assert repr(panel) == f"<{panel_class.__name__}>"
    panel.close()
    assert set(_instances) == before


@pytest.mark.parametrize("make_panel", [lambda: DeckPanel(pictures=True), BlackJackTable])
def test_a_thousand_clicks_leave_widgets_and_memory_flat(make_panel):
    panel = make_panel()
    buttons = [part for part in parts_of(panel) if isinstance(part, widgets.Button)]
    legal = (button for button in cycle(buttons) if not button.disabled)

    def memory_after(clicks):
        for button in islice(legal, clicks):
            button.click()
            assert panel.footer.problem == ""
        gc.collect()
        sys._clear_type_cache()  # It keeps up to 4,096 of the names that traitlets looks up.
        return tracemalloc.get_traced_memory()[0]

    before = set(_instances)
    tracemalloc.start()
    try:
        warmed_up = memory_after(50)
        growth = memory_after(1000) - warmed_up
    finally:
        tracemalloc.stop()
    assert set(_instances) == before
    assert growth < 10_000
