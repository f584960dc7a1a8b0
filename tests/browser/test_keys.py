"""Which keys a panel keeps, and which it lets the notebook have."""

from playwright.sync_api import expect

from tests.browser.notebook_page import CELLS
from tests.browser.panels import button

PANELS = [
    "StepPlayer(cards=parse_cards('3H 2H'))",
    "SortRace()",
    "CallTree()",
    "SwapsSlider()",
    "DeckPanel(pictures=True)",
    "BlackJackTable()",
    "YodaPanel()",
]
IMPORTS = "from labkit import parse_cards\nfrom labkit.widgets import *"
CONTROLS = ".labkit-panel :is(button, input, select, [tabindex='0']):visible:not(:disabled)"
NOTE_COMMANDS = """() => {
    window.commandsRun = [];
    jupyterapp.commands.commandExecuted.connect((_, {id}) => commandsRun.push(id));
}"""


def test_every_control_lets_her_save_and_edits_no_cell(lab):
    nb = lab.open_cells(IMPORTS, *PANELS).run_all()
    page = nb.page
    page.evaluate(f"{CELLS}[0].model.sharedModel.setSource('# her edit')")
    button(nb.output(1), "Step forward").click()
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "/api/contents/" in response.url
    ):
        page.keyboard.press("ControlOrMeta+s")
    assert "# her edit" in nb.path.read_text(encoding="utf-8")

    # Saves that overlap would raise a dialog, so from here on they are only noted.
    page.evaluate(NOTE_COMMANDS)
    page.evaluate("() => { jupyterapp.shell.currentWidget.context.save = async () => {}; }")
    for control in page.locator(CONTROLS).element_handles():
        control.focus()
        page.evaluate("commandsRun.length = 0")
        page.keyboard.type("ddaxm")
        page.keyboard.press("ControlOrMeta+s")
        page.wait_for_function("commandsRun.includes('docmanager:save')")
        assert page.evaluate("commandsRun") == ["docmanager:save"], control.evaluate(
            "c => c.outerHTML"
        )


def test_arrows_move_a_slider_or_a_menu_and_shift_enter_runs_the_cell(lab):
    nb = lab.open_cells(IMPORTS, "SwapsSlider()", "StepPlayer()").run_all()
    slider, player = nb.output(1).get_by_role("slider"), nb.output(2)
    swaps = int(slider.input_value())
    slider.press("ArrowLeft")
    slider.press("ArrowDown")
    expect(slider).to_have_value(str(swaps - 2))
    player.get_by_label("Speed").press("ArrowDown")
    expect(player.get_by_label("Speed").locator(":checked")).to_have_text("Fast")
    button(player, "Step forward").click()
    nb.page.keyboard.press("Shift+Enter")
    expect(nb.cell(2).locator(".jp-InputPrompt")).to_have_text("[4]:")
