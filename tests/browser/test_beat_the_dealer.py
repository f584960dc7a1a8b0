from playwright.sync_api import expect

HEADER = "def strategy(total, soft, upcard, can_double):\n"


def click(panel, name):
    panel.get_by_role("button", name=name).click()


def test_her_strategy_takes_over_every_button(lab):
    notebook = lab.open("07_beat_the_dealer", only="code").run_all()
    panel = notebook.output("chart_panel")
    report = panel.locator(".labkit-report")
    expect(panel).to_contain_text("Running labkit's basic strategy.")
    expect(panel.get_by_label("hard 11 against a 6: double, or else hit")).to_have_text("Dh")

    notebook.type("strategy", HEADER + "    return 'double'")
    click(panel, "Show Chart")
    expect(panel.get_by_role("alert")).to_contain_text("On hard 4 against a 2")

    notebook.type("strategy", HEADER + "    return 'hit' if total < 17 else 'stand'")
    click(panel, "Show Chart")
    expect(panel).to_contain_text("Running your strategy.")
    expect(panel.get_by_label("hard 11 against a 6: hit, unlike basic")).to_have_text("H")
    assert notebook.accessibility_violations() == []

    for button, words in [
        ("Costliest Cells", "The cells that cost you most"),
        ("Simulate", "1,000,000 of 1,000,000 rounds"),
        ("Plot Bankrolls", "went broke"),
        ("Exact Return", "−6.186%"),
    ]:
        click(panel, button)
        expect(report).to_contain_text(words)
        notebook.settle()
    panel.get_by_label("Decks").select_option("1")
    panel.get_by_label("Dealer hits soft 17").press("Space")
    expect(report).to_contain_text("1 deck, dealer stands on soft 17")
    notebook.set_dark(True)
    assert notebook.accessibility_violations() == []


def test_the_coach_advises_and_then_says_what_a_choice_cost(lab):
    notebook = lab.open_cells(
        "from labkit import Deck, parse_cards\nfrom labkit.widgets import BlackJackTable",
        'BlackJackTable(shoe=parse_cards("TS 7D 6H KC") + list(Deck()))',
        width=700,
    ).run_all()
    table = notebook.output(1)
    coach = table.locator(".labkit-coach")
    click(table, "Deal")
    expect(table.get_by_role("button", name="Stand")).to_be_enabled()
    expect(coach).to_have_count(0)

    table.get_by_label("Coach").press("Space")
    expect(coach.locator('[data-kind="best"]')).to_contain_text("Hit ✓ best")
    expect(table.get_by_role("status").last).to_contain_text("The coach says hit.")
    assert notebook.accessibility_violations() == []

    click(table, "Stand")
    expect(coach).to_contain_text("You stood on hard 16 against a 7. Hitting was better")
    expect(coach.get_by_role("img", name="is now $990")).to_be_visible()
    click(table, "New Game")
    expect(coach.get_by_role("img", name="is now $1,000")).to_be_visible()
