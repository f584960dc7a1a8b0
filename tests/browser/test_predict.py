from playwright.sync_api import expect

CELLS = ["predict_rank", "comparisons"]


def test_a_prediction_is_typed_or_chosen_and_a_miss_can_be_stepped_through(lab):
    notebook = lab.open("01_string_deck", only=CELLS).run_all()
    typed, chosen = map(notebook.output, CELLS)
    for label, text in {"suit": "2", "place": "11", "Card(38)": "AH"}.items():
        typed.get_by_label(label).fill(text)
    expect(typed).not_to_contain_text("12")
    assert notebook.accessibility_violations() == []
    typed.get_by_label("Card(38)").press("Enter")
    expect(typed).to_contain_text("You said 11, but place is 12.")
    typed.get_by_role("button", name="Step through it").click()
    expect(typed).to_contain_text("The cell starts.")

    for button in chosen.get_by_role("button", name="True").all():
        button.click()
    chosen.get_by_role("button", name="Check").click()
    expect(chosen).to_contain_text("You said True, but 3 >= 5 is False.")
