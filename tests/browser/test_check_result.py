from playwright.sync_api import expect

# Jupyter drops the blank lines at the top of a cell, but she counts them.
ANSWER = """

def in_rows(cards, per_row):
    return [cards[start : start + per_row - 1] for start in range(0, len(cards), per_row)]
check(in_rows)"""


def test_a_failed_check_marks_her_line_and_gives_hints_and_steps_at_a_click(lab):
    notebook = lab.open_cells("from labkit import check", ANSWER).run_all()
    result = notebook.output(1)
    expect(result).to_contain_text("Look at line 4")
    expect(result.get_by_text("A slice gives one row")).to_be_hidden()
    result.get_by_text("Hint 1 of 3").click()
    expect(result.get_by_text("A slice gives one row")).to_be_visible()
    expect(result.get_by_text("Hint 3 of 3")).to_be_hidden()
    result.get_by_text("Hint 2 of 3").click()
    puzzle = result.get_by_role("button", name="Try it as a puzzle")
    expect(result.get_by_role("button", name="Step through it")).to_be_visible()
    expect(puzzle).to_be_hidden()
    result.get_by_text("Hint 3 of 3").click()
    expect(puzzle).to_be_visible()

    result.get_by_role("button", name="Step through it").click()
    expect(result.get_by_role("button", name="Step forward")).to_be_focused()
    sentence = result.locator(".labkit-lines-sentence")
    notebook.page.keyboard.press("End")
    expect(sentence).to_have_text("in_rows([2♣], 1) returned [[]], but it should return [[2♣]].")
    notebook.page.keyboard.press("ArrowLeft")
    expect(sentence).to_contain_text("in_rows returns [[]].")
    expect(result.locator("[aria-current]")).to_contain_text("4return [cards")
    expect(result.get_by_role("img", name="two of clubs")).to_be_visible()
    assert notebook.accessibility_violations(1) == []
