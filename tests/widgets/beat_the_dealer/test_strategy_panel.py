import re
from itertools import count

import pytest
from ipywidgets.widgets import widget

from labkit.blackjack import Rules, basic_strategy, exact_return
from labkit.views.html_view import percent
from labkit.widgets import StrategyPanel
from tests.fake_notebook import FakeNotebook


def define(body, notebook):
    """Run a cell that defines `strategy`."""
    notebook.run(f"def strategy(total, soft, upcard, can_double):\n    {body}")
    return notebook["strategy"]


def panel_for(body, notebook=None, **options):
    return StrategyPanel(define(body, notebook or FakeNotebook()), **options)


HIT_BELOW_17 = "return 'hit' if total < 17 else 'stand'"


def test_basic_strategy_stands_in_until_she_writes_hers():
    notebook = FakeNotebook()
    panel = panel_for("raise NotImplementedError()", notebook, show="return")
    assert panel.footer.whose_code == "Running labkit's basic strategy."
    assert "Your strategy" not in panel.report.html
    define(HIT_BELOW_17, notebook)
    panel.buttons["return"].click()
    assert panel.footer.whose_code == "Running your strategy."
    assert re.findall(r"−[\d.]+%", panel.report.html)[1:] == ["−6.186%", "−5.894%", "−1.184%"]


def test_the_chart_gives_each_move_in_letters_and_words():
    html = StrategyPanel(basic_strategy).report.html
    assert 'aria-label="soft 18 against a 3: double, or else stand">Ds<' in html
    assert "data-differs" not in html
    html = panel_for(HIT_BELOW_17).report.html
    assert 'aria-label="hard 16 against a 6: hit, unlike basic strategy">H<' in html
    assert html.count("<td data-move") == 280


def test_the_costliest_cell_comes_first():
    notebook = FakeNotebook("from labkit.blackjack import basic_strategy as basic")
    body = "return 'hit' if total == 20 and upcard > 9 else basic(total, soft, upcard, can_double)"
    panel = panel_for(body, notebook, show="cells")
    assert panel.report.spoken == "4 cells cost you something. Start with hard 20 against a 10."


def test_changing_a_rule_shows_what_it_is_worth():
    notebook = FakeNotebook()
    panel = panel_for(HIT_BELOW_17, notebook, show="return")
    panel.decks.value, panel.hit_soft_17.value = 2, False
    own = notebook["strategy"]
    assert "2 decks, dealer stands on soft 17" in panel.report.html
    assert percent(exact_return(own, Rules(2, False)) - exact_return(own), 3) in panel.report.html


def test_a_simulation_shows_its_progress_and_is_cleared_by_new_rules():
    panel, shown = panel_for(HIT_BELOW_17), []
    panel.report.observe(lambda change: shown.append(change.new), "html")
    panel.buttons["simulation"].click()
    played = [int(re.search(r'<progress [^>]*value="(\d+)"', html)[1]) for html in shown]
    assert played[0] < played[-1] == 1_000_000
    assert re.fullmatch(r"In 1,000,000 rounds, .* −[56]\.\d\d% ± 0\.19%\.", panel.report.spoken)
    panel.decks.value = 1
    assert "Click Simulate" in panel.report.html


def test_players_who_always_hit_all_go_broke():
    panel = panel_for("return 'hit'", show="bankrolls")
    assert "100.0% went broke, 0.0% ended ahead" in panel.report.spoken


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 'Hit'", "returned 'Hit'"),
        ("return 'double'", "can_double is False"),
        ("print('hit')", "returned None"),
        ("return totl", "NameError"),
        ("while True: total += 0", "never ends"),
    ],
)
def test_a_fault_names_the_hand_and_takes_the_last_result_away(body, message):
    notebook = FakeNotebook()
    panel = panel_for(HIT_BELOW_17, notebook)
    define(body, notebook)
    panel.buttons["return"].click()
    assert panel.footer.problem.startswith("On hard 4 against a 2, strategy(4, False, 2, ")
    assert message in panel.footer.problem
    assert panel.report.html == ""


def test_what_she_prints_is_shown():
    assert "21 11\n" in panel_for("print(total, upcard); return 'stand'").footer.printed


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="A strategy is a function"):
        StrategyPanel("hit")
    with pytest.raises(ValueError, match="show must be one of"):
        StrategyPanel(show="graph")


def test_clicks_make_no_new_widgets():
    panel = panel_for(HIT_BELOW_17)
    before = len(widget._instances)
    for button in panel.buttons.values():
        button.click()
    assert len(widget._instances) == before


def test_copy_the_dealer_copies_the_dealer_that_is_chosen():
    panel = StrategyPanel(show="return")
    panel.hit_soft_17.value = False
    row = re.search(r"Copy the dealer.*?</tr>", panel.report.html)[0]
    assert re.findall(r"[−+][\d.]+%", row) == ["−5.676%", "+0.219%"]


def test_the_page_is_told_whose_code_runs_before_a_simulation_starts(monkeypatch):
    notebook, page, seen = FakeNotebook(), {}, []
    panel = panel_for("raise NotImplementedError()", notebook)
    footer = panel.footer
    footer.problem = "An earlier error."
    monkeypatch.setattr(footer, "_send", lambda message, buffers: page.update(message["state"]))
    panel.report.observe(lambda _: seen.append(dict(page)), "html")
    define(HIT_BELOW_17, notebook)
    panel.buttons["simulation"].click()
    assert seen[0] == {"whose_code": "Running your strategy.", "problem": ""}


@pytest.mark.parametrize("tick", [0, 1000])
def test_the_clock_does_not_decide_how_much_is_simulated(monkeypatch, tick):
    clock = count(0, tick).__next__
    monkeypatch.setattr("labkit.widgets.beat_the_dealer.strategy_panel.monotonic", clock)
    assert StrategyPanel(show="simulation").report.spoken.startswith("In 1,000,000 rounds")
