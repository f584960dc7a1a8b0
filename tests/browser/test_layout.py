"""The panels on a laptop, with JupyterLab's side bar open."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import NOTEBOOKS
from tests.browser.panels import button, cards, clipped

# What a browser's own bars leave of a 1366 by 768 screen.
LAPTOP = {"width": 1366, "height": 657}
IMPORTS = "from labkit import Deck\nfrom labkit.widgets import *"

OVERFLOW = """panel => {
    const parts = `button, input, select, img, svg, table,
        .labkit-cloth, .labkit-tree, .labkit-coach`;
    const boxes = [...panel.querySelectorAll(parts)]
        .map(part => part.getBoundingClientRect()).filter(box => box.height);
    const height = Math.max(...boxes.map(b => b.bottom)) - Math.min(...boxes.map(b => b.top));
    return height - panel.closest(".jp-WindowedPanel-outer").clientHeight;
}"""
SWAPS_BY_HAND = """def by_hand(cards):
    for end in range(len(cards) - 1, 0, -1):
        for i in range(end):
            if cards[i].rank > cards[i + 1].rank:
                held = cards[i]
                cards[i] = cards[i + 1]
                cards[i + 1] = held"""


def too_tall(notebook):
    """The panels whose controls and cards are not all in the window at once, and by how much."""
    found = []
    for panel in notebook.page.locator(".labkit-panel").all():
        panel.scroll_into_view_if_needed()
        notebook.settle()
        if (pixels := panel.evaluate(OVERFLOW)) > 0:
            found.append((panel.get_attribute("aria-label"), pixels))
    return found


@pytest.mark.parametrize("lesson", sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")))
def test_every_panel_of_a_lesson_fits(lab, lesson):
    assert too_tall(lab.open_solution(lesson, **LAPTOP).show_side_bar().run_all()) == []


def test_panels_still_fit_once_they_are_in_use(lab):
    table = "BlackJackTable(shoe=list(Deck()))"
    players = [
        "StepPlayer(by_hand, list(Deck())[7::-1])",
        "SortRace(by_hand, None, list(Deck())[7::-1])",
    ]
    nb = lab.open_cells(IMPORTS, SWAPS_BY_HAND, *players, "SortRace()", table, **LAPTOP)
    nb.show_side_bar().run_all()
    for player in nb.output(2), nb.output(3):
        for _ in range(3):
            button(player, "Step forward").click()
    nb.output(4).get_by_label("Cards", exact=True).first.fill("13")
    nb.page.keyboard.press("Enter")
    expect(cards(nb.output(4))).to_have_count(26)
    nb.output(5).get_by_label("Coach").check()
    button(nb.output(5), "Deal").click()
    assert too_tall(nb) == []


def test_the_first_buttons_are_in_view_after_the_first_two_cells(lab):
    nb = lab.open("01_string_deck", **LAPTOP).show_side_bar()
    nb.cell(1).locator(".cm-content").click()
    for _ in range(2):
        nb.page.keyboard.press("Shift+Enter")
    panel = nb.output("opening_panel")
    expect(cards(panel)).to_have_count(52)
    nb.settle()
    for label in "Shuffle", "Sort", "Hide Deck":
        expect(button(panel, label)).to_be_in_viewport(ratio=1)
    expect(cards(panel).first).to_be_in_viewport()


def test_rows_of_13_do_not_wrap_in_a_narrow_window(lab):
    panels = ["DeckPanel()", "DeckPanel(pictures=True)", "StepPlayer(cards=list(Deck())[:13])"]
    nb = lab.open_cells(IMPORTS, *panels, width=800).show_side_bar().run_all()
    for cell, lines in (1, 4), (2, 4), (3, 1):
        panel = nb.output(cell)
        panel.scroll_into_view_if_needed()
        nb.settle()
        assert clipped(panel) == []
        tops = cards(panel).evaluate_all("cards => cards.map(c => c.getBoundingClientRect().top)")
        assert [tops.count(top) for top in set(tops)] == [13] * lines
