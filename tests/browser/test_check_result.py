from playwright.sync_api import expect

# Jupyter drops the blank lines at the top of a cell, but she counts them.
ANSWER = """

def in_rows(cards, per_row):
    return [cards[start : start + per_row - 1] for start in range(0, len(cards), per_row)]
check(in_rows)"""


def test_a_failed_check_marks_her_line_and_gives_hints_at_a_click(lab):
    notebook = lab.open_cells("from labkit import check", ANSWER).run_all()
    result = notebook.output(1)
    expect(result).to_contain_text("Look at line 4")
    expect(result.get_by_text("A slice gives one row")).to_be_hidden()
    result.get_by_text("Hint 1 of 3").click()
    expect(result.get_by_text("A slice gives one row")).to_be_visible()
    expect(result.get_by_text("Hint 3 of 3")).to_be_hidden()
    assert notebook.accessibility_violations(1) == []
