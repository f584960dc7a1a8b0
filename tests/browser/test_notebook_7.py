"""The kit also works in Jupyter Notebook 7."""

from playwright.sync_api import expect

CARD_NAME = "def card_name(rank):\n    return '23456789TJQKA'[rank % 13] + 'CDHS'[rank // 13]"


def test_buttons_checks_and_her_code(fresh_lab):
    notebook = fresh_lab.open("01_string_deck", only="code", route="notebooks").run_all()
    assert notebook.page.evaluate("window.jupyterapp.name") == "Jupyter Notebook"

    panel = notebook.output("opening_panel")
    first_card = panel.get_by_role("img").first
    expect(first_card).to_have_accessible_name("two of clubs")
    panel.get_by_role("button", name="Hide Deck").click()
    expect(first_card).to_have_accessible_name("face-down card")
    expect(panel.get_by_role("button", name="Show Deck")).to_be_visible()

    expect(notebook.output("check_card_name")).to_contain_text("not started")
    notebook.type("card_name", CARD_NAME)
    expect(notebook.run("check_card_name")).to_contain_text("passed")
    panel = notebook.output("names_panel")
    panel.get_by_role("button", name="Shuffle").click()
    expect(panel).to_contain_text("your card_name")
