import re
import time

import ipywidgets as widgets
import pytest
from ipywidgets.widgets.widget import _instances

from labkit.widgets.blackjack import my_game_panel
from labkit.widgets.blackjack.my_game_panel import SHOES
from labkit.widgets.core.panel import parts_of
from tests.fake_notebook import FakeNotebook

SOLUTIONS = ("new_shoe", "hand_value", "is_soft", "dealer_hits", "settle", "MyBlackJack")


def control(panel, label):
    controls = (p for p in parts_of(panel) if isinstance(p, widgets.Button | widgets.IntText))
    return next(control for control in controls if control.description == label)


def game_whose_deal(does):
    return f"""
        class MyBlackJack:
            def __init__(self, shoe):
                self.bankroll = 1000
                self.view = widgets.Button(description="Deal")
                self.view.on_click(self.deal)
            def deal(self, button):
                print("dealing")
                {does}
    """


@pytest.fixture
def notebook():
    notebook = FakeNotebook.of_lesson("06_blackjack")
    notebook.run_starters("MyBlackJack")
    return notebook


@pytest.fixture
def panel(notebook):
    return notebook.value("MyGamePanel(MyBlackJack)")


def test_it_waits_for_her_game(panel):
    assert panel.footer.status.startswith("Your game will appear here.")
    assert (panel.footer.problem, panel.game) == ("", None)


def test_the_solution_ends_each_stacked_shoe_as_the_instructions_say(notebook, panel):
    notebook.run_solutions(*SOLUTIONS)
    for name in list(SHOES)[1:]:
        panel.shoe.value = name
        steps = re.search(r"Try this: (.*?)\.", panel.footer.status)[1]
        end = re.search(r"should end at (.*)\.", panel.footer.status)
        for step in steps.split(", "):
            if step.startswith("bet "):
                control(panel, "Bet").value = int(step.removeprefix("bet "))
            else:
                control(panel, step).click()
        assert panel.footer.problem == ""
        if end:
            assert panel.footer.status.startswith(f"Your game's bankroll is {end[1]}.\n"), name
        else:
            assert name.startswith("Short shoe") and len(panel.game.shoe) > 250


@pytest.mark.parametrize(
    ("does", "problem"),
    [("time.sleep(0.2)", False), ("sleep(0.2)", False), ("while True: sleep(0.1)", True)],
)
def test_her_game_pauses_but_not_for_ever(notebook, panel, monkeypatch, does, problem):
    monkeypatch.setattr(my_game_panel, "LONGEST_PAUSE", 0.3)
    notebook.run("import time; from time import sleep", game_whose_deal(does))
    panel.start_over.click()
    started = time.perf_counter()
    control(panel, "Deal").click()
    assert time.perf_counter() - started >= 0.2
    assert bool(panel.footer.problem) == problem


@pytest.mark.parametrize("then", ["pass", "1 / 0", "[print(n) for n in range(10**9)]"])
def test_a_print_inside_her_output_is_left_for_the_output(notebook, panel, capsys, then):
    notebook.run(game_whose_deal(f"with widgets.Output(): print('inside'); {then}"))
    panel.start_over.click()
    control(panel, "Deal").click()
    passed_on = capsys.readouterr().out
    assert passed_on.startswith("inside\n") and len(passed_on) <= 20_000
    assert (panel.footer.printed, bool(panel.footer.problem)) == ("dealing\n", then != "pass")


@pytest.mark.parametrize(
    ("does", "problem"),
    [("self.shoe.pop(0)", "in deal:  self.shoe.pop(0)"), ("while True: pass", "never ends")],
)
def test_what_goes_wrong_in_her_callback_shows_in_place(notebook, panel, does, problem):
    notebook.run(game_whose_deal(does))
    panel.start_over.click()
    control(panel, "Deal").click()
    assert problem in panel.footer.problem
    assert panel.footer.printed == "dealing\n"


def test_a_click_after_her_class_changed_starts_the_new_game(notebook, panel):
    notebook.run(game_whose_deal("self.bankroll += 1"))
    panel.start_over.click()
    notebook.run(game_whose_deal("self.bankroll += 5"))
    control(panel, "Deal").click()
    assert panel.footer.status.startswith("Your code changed")
    control(panel, "Deal").click()
    assert panel.game.bankroll == 1005


@pytest.mark.parametrize(
    ("line", "problem"),
    [("view = 1", "no view"), ("self.view = [1]", "Your view is [1]"), ("1 / 0", "1 / 0")],
)
def test_a_game_that_cannot_start_is_explained_and_leaves_no_widget(notebook, panel, line, problem):
    notebook.run(f"class MyBlackJack:\n def __init__(self, shoe):\n  widgets.Button()\n  {line}")
    before = set(_instances)
    panel.start_over.click()
    assert problem in panel.footer.problem
    assert set(_instances) == before


def test_starting_over_closes_the_last_game_but_not_her_other_widgets(notebook, panel):
    notebook.run("""
        surface = CardSurface()
        class MyBlackJack:
            def __init__(self, shoe):
                self.view = widgets.VBox([surface, widgets.Button()])
    """)
    panel.start_over.click()
    before = len(_instances)
    panel.start_over.click()
    assert len(_instances) == before
    assert notebook["surface"].comm is not None


@pytest.mark.parametrize("body", ["1 / 0", "raise NotImplementedError()"])
def test_her_last_game_goes_when_the_new_one_cannot_start(notebook, panel, body):
    notebook.run(game_whose_deal("pass"))
    panel.start_over.click()
    notebook.run(f"class MyBlackJack:\n def __init__(self, shoe):\n  {body}")
    control(panel, "Deal").click()
    assert (panel.game, panel._frame.children) == (None, ())
    assert "bankroll" not in panel.footer.status and "started over" not in panel.footer.status
