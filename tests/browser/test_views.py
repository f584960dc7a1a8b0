"""Views are drawn, and stay up to date, on pages that are unlike a quick JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.panels import button, cards

IMPORTS = "from labkit.widgets import BlackJackTable, CallTree, DeckPanel, StepPlayer"

# What Pyodide does to each message on its way to the page.
NONE_AS_UNDEFINED = """() => {
    const convert = (data) => Object.entries(data ?? {}).forEach(([key, value]) => {
        if (value === null) data[key] = undefined;
        else if (typeof value === "object") convert(value);
    });
    const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
    kernel.anyMessage.connect((_, {direction, msg}) => {
        if (direction === "recv") convert(msg.content.data);
    });
}"""


def test_none_may_reach_the_page_as_undefined(lab):
    endless = "def down(n):\n    return down(n - 1)\nCallTree(down, 3)"
    notebook = lab.open_cells(IMPORTS, "CallTree()", endless, "BlackJackTable()", "StepPlayer()")
    notebook.page.evaluate(NONE_AS_UNDEFINED)
    notebook.run_all()
    expect(notebook.output(1).locator(".labkit-call-text").first).to_have_text("factorial(4)")
    expect(notebook.output(2).locator(".labkit-call-text").first).to_have_text("down(3)")
    expect(notebook.output(2).locator(".labkit-call-result")).to_have_count(0)

    notebook.output(3).get_by_label("Coach").check()
    expect(notebook.output(3).locator(".labkit-coach")).to_be_visible()
    notebook.output(4).get_by_label("Order").select_option(label="Typed in")
    expect(notebook.output(4).get_by_role("textbox")).to_be_visible()


START_SCRIPTS_WITH = """code => {
    window.Blob = class extends Blob {
        constructor(parts, options) {
            super(options?.type === "text/javascript" ? [code, ...parts] : parts, options);
        }
    };
}"""


@pytest.fixture
def start_scripts_with(lab):
    """Puts some code at the top of every widget's script, which anywidget loads from a Blob."""
    pages = []

    def start(notebook, code):
        notebook.page.evaluate(START_SCRIPTS_WITH, code)
        pages.append(notebook.page)

    yield start
    for page in pages:
        page.evaluate("() => { window.Blob = Object.getPrototypeOf(Blob); }")


def test_a_script_that_loads_late_misses_nothing(lab, start_scripts_with):
    notebook = lab.open_cells(
        IMPORTS, "DeckPanel(pictures=True)", "StepPlayer(pictures=True)", "CallTree()"
    )
    notebook.page.evaluate("window.gate = new Promise(open => window.openGate = open), null")
    start_scripts_with(notebook, "await window.gate;")
    notebook.run_all()
    deck = notebook.output(1)
    button(deck, "Shuffle").click()
    notebook.settle()
    assert cards(deck).count() == 0
    wait_for_advice(notebook, deck.locator(".labkit-view").first)

    notebook.page.evaluate("openGate()")
    expect(deck.locator(".labkit-card img")).to_have_count(52)
    expect(deck.locator(".labkit-status")).to_have_text("Shuffled.")
    button(deck, "Sort").click()
    expect(deck.locator(".labkit-status")).to_have_text("Sorted.")
    expect(notebook.output(2).locator(".labkit-card img")).to_have_count(8)
    expect(notebook.output(3).locator(".labkit-call-text").first).to_have_text("factorial(4)")
    expect(notebook.page.locator(".labkit-view:empty")).to_have_count(0)


def test_a_view_whose_script_fails_says_what_to_do(lab, start_scripts_with):
    notebook = lab.open_cells("from labkit.widgets import CardSurface\nCardSurface()")
    start_scripts_with(notebook, "const ResizeObserver = undefined;")
    notebook.run_all()
    wait_for_advice(notebook, notebook.output(0).locator(".labkit-view"))
    assert notebook.faults and all("ResizeObserver" in fault for fault in notebook.faults)
    notebook.faults.clear()


def wait_for_advice(notebook, view):
    notebook.page.wait_for_function(
        """view => {
            // An animation holds the advice back for some seconds.
            for (const delay of view.getAnimations({subtree: true})) delay.finish();
            const {content, visibility} = getComputedStyle(view, "::before");
            return content.includes("reload the page") && visibility === "visible";
        }""",
        arg=view.element_handle(),
    )
