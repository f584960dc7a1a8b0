from playwright.sync_api import expect

STACK = """
from ipywidgets.widgets.widget import _instances
for widget in list(_instances.values()):
    if isinstance(widget, AceyDeucyTable):
        widget.game.deck = parse_cards("9C 3H 7D AS 2D AH 5C 6C 8S 8D 4H")
"""


def press(notebook, panel, name):
    panel.get_by_role("button", name=name, exact=True).click()
    notebook.settle()


def test_a_game_and_then_her_own_rule(lab):
    cells = ["opening_table", "is_between", "between_table"]
    notebook = lab.open("04_acey_deucy", only=cells, width=700).run_all()
    notebook.evaluate(STACK)
    table = notebook.output("opening_table")
    message, status = table.locator(".labkit-message"), table.locator(".labkit-status")
    expect(table.get_by_role("button", name="Hit Me")).to_be_disabled()

    table.get_by_role("button", name="Deal").dblclick()
    notebook.settle()
    expect(table.get_by_role("img", name="nine of clubs")).to_be_visible()
    table.get_by_label("Show my chance").check()
    expect(status).to_contain_text("66.7%, or 6 in 9")
    press(notebook, table, "Hit Me")
    expect(message).to_contain_text("You win!")
    press(notebook, table, "Deal")
    press(notebook, table, "Hit Me")
    expect(message).to_have_text("A♥ is not between A♠ and 2♦. You lose.")
    press(notebook, table, "Deal")
    press(notebook, table, "Pass")
    expect(status).to_have_text("Score 0: won 1, lost 1, passed 1.")
    press(notebook, table, "Deal")
    press(notebook, table, "Deal")
    expect(message).to_contain_text("reshuffled")
    assert notebook.accessibility_violations("opening_table") == []
    press(notebook, table, "New Game")
    expect(table).to_contain_text("52 cards left")

    table = notebook.output("between_table")
    press(notebook, table, "Deal")
    notebook.type("is_between", "def is_between(card, first, second):\n    return card.valeu")
    press(notebook, table, "Hit Me")
    expect(table.locator(".labkit-problem")).to_contain_text("return card.valeu")
    expect(table).to_contain_text("9 cards left")

    right = "(card.value - first.value) * (card.value - second.value) < 0"
    notebook.type("is_between", f"def is_between(card, first, second):\n    return {right}")
    press(notebook, table, "Hit Me")
    expect(table.locator(".labkit-message")).to_contain_text("Your is_between says that 7♦ is betw")
    expect(table.locator(".labkit-problem")).to_be_empty()


def test_a_bug_in_labkit_shows_its_traceback_on_request(lab):
    broken = "from labkit.widgets import acey_deucy\nacey_deucy.symbol_name = None"
    table = lab.open_cells(broken, "acey_deucy.AceyDeucyTable()").run_all().output(1)
    expect(table.get_by_text("Details", exact=True)).to_be_hidden()
    table.get_by_role("button", name="Deal", exact=True).click()
    expect(table.locator(".labkit-problem")).to_contain_text("not your fault")
    table.get_by_text("Details", exact=True).click()
    expect(table.get_by_text("Traceback (most recent call last)")).to_be_visible()
