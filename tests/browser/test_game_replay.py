from playwright.sync_api import expect

from tests.browser.panels import button, clipped
from tests.fake_notebook import code_cells

SETUP = """import ipywidgets as widgets
from labkit import check
from labkit.blackjack.rules import dealer_hits, hand_value, new_shoe, settle
from labkit.widgets import CardSurface"""
GAME = code_cells("solutions/06_blackjack")["MyBlackJack"].replace("while dealer", "if dealer")


def test_a_failed_game_is_replayed_and_stepped_into_by_keyboard(lab):
    notebook = lab.open_cells(SETUP, GAME, "check(MyBlackJack)").run_all()
    output = notebook.output(2)
    button(output, "Replay your game").click()
    replay = output.locator(".labkit-replay")
    expect(replay).to_contain_text("your game showed 2♥ 4♣ 9♠ for the dealer")
    expect(replay.get_by_role("img", name="king of diamonds")).to_have_count(1)
    assert notebook.accessibility_violations(2) == [] and clipped(output) == []
    replay.get_by_role("slider").press("ArrowLeft")
    expect(replay.get_by_role("img", name="face-down card")).to_have_count(2)
    button(replay, "Step into this click's code").press("Enter")
    expect(output).to_contain_text("def deal(self, button):")
