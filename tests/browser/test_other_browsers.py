"""A lesson in Firefox, one in WebKit, and panels in a Chromium as slow as an old Chromebook."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.select import Select

from tests.browser.other_browsers import SeleniumNotebook, start_firefox, start_webkit
from tests.browser.panels import button, card_names, cards
from tests.browser.server import PATIENCE, Server

SLOW = {"timeout": PATIENCE * 1000}
IN_ORDER = [value + suit for suit in "CDHS" for value in "23456789TJQKA"]
SLOW_CELLS = [
    "from labkit import Deck\nfrom labkit.widgets import DeckPanel, StepPlayer",
    "StepPlayer(cards=list(Deck())[:5])",
    "DeckPanel()",
]

PICTURES = "[...arguments[0].querySelectorAll('.labkit-card img')].filter(i => i.naturalWidth)"
CARD_TEXTS = """[...arguments[0].querySelectorAll("[data-kind=main] .labkit-card-text")]
    .map(text => text.textContent).join("")"""

# WebKit is apt to shrink a side label when what holds the maps is laid out again, and they are not.
GAPS_UNDER_SIDE_LABELS = """[1, 2].flatMap(pixels => {
    const maps = [...arguments[0].querySelectorAll(".labkit-heat-map")];
    maps[0].parentNode.style.paddingTop = `${pixels}px`;
    const bottom = (map, part) => map.querySelector(part).getBoundingClientRect().bottom;
    return maps.map(map => bottom(map, "img") - bottom(map, ".labkit-heat-down > :last-child"));
})"""


@pytest.fixture
def run_lesson(tmp_path):
    with ExitStack() as stack:

        def run(start_browser, name):
            driver = stack.enter_context(start_browser(tmp_path))
            server = Server(tmp_path)
            stack.callback(server.stop)
            return SeleniumNotebook(driver, server, name)

        yield run


def test_blackjack_in_firefox(run_lesson):
    notebook = run_lesson(start_firefox, "06_blackjack")
    notebook.wait("document.body.textContent.includes('You have 75 of 75 points.')")
    notebook.click("counting_panel", "Deal")
    notebook.wait_for_text("counting_panel", "soft 16")
    assert notebook.card_names("counting_panel") == ["9C", "back", "AS", "5D"]

    game = notebook.cell("my_game")
    shoes = Select(notebook.bring_into_view("my_game", ".//select"))
    shoes.select_by_value("Stage 3, test 1")
    notebook.wait_for_text("my_game", "The bankroll should end at $1,010.")
    for label, shown in ("Deal", 4), ("Hit", 5), ("Stand", 5):
        notebook.click("my_game", label)
        notebook.wait(f"{PICTURES}.length === {shown}", game)
    notebook.wait_for_text("my_game", "Your game's bankroll is $1,010.")
    assert notebook.card_names("my_game") == ["9H", "TC", "KS", "4D", "6S"]


def test_shuffling_and_sorting_in_webkit(run_lesson):
    notebook = run_lesson(start_webkit, "02_shuffle_and_sort")
    notebook.wait(f"{PICTURES}.length === 8", notebook.cell("bubble_player"))
    notebook.click("opening_panel", "Last step")
    notebook.wait(f"{CARD_TEXTS} === '2H3H4H5H6H7H8H9H'", notebook.cell("opening_panel"))

    notebook.click("deck_panel", "Shuffle")
    notebook.wait_for_text("deck_panel", "Shuffled.")
    assert notebook.card_names("deck_panel") != IN_ORDER
    notebook.click("deck_panel", "Sort")
    notebook.wait_for_text("deck_panel", "Sorted.")
    assert notebook.card_names("deck_panel") == IN_ORDER

    tester = notebook.cell("lab_shuffle_tester")
    notebook.value("window.oldMap = arguments[0].querySelector('.labkit-heat-map')", tester)
    notebook.click("lab_shuffle_tester", "Test Again")
    notebook.wait("!oldMap.isConnected")
    assert notebook.value(GAPS_UNDER_SIDE_LABELS, tester) == pytest.approx([0] * 4, abs=1)


def test_panels_are_drawn_in_a_slow_chromium(fresh_lab):
    """Few cells, since the browser is slowed by a thread that keeps a core busy."""
    notebook = fresh_lab.open_cells(*SLOW_CELLS)
    notebook.run(0)
    page = notebook.page
    page.set_default_timeout(PATIENCE * 1000)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 12})
    notebook.run_all()
    expect(cards(page)).to_have_count(52 + 5, **SLOW)
    expect(page.locator(".labkit-view:empty")).to_have_count(0, **SLOW)

    panel = notebook.output(-1)
    button(panel, "Shuffle").click()
    expect(panel.locator(".labkit-status")).to_have_text("Shuffled.", **SLOW)
    assert sorted(IN_ORDER) == sorted(card_names(panel))
    assert card_names(panel) != IN_ORDER
