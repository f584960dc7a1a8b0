from playwright.sync_api import expect

PUZZLE = """
from labkit.exercises.current import current_course
from labkit.exercises.helping.buttons import HelpBox
from labkit.exercises.puzzle.offering import puzzle_offer
HelpBox([puzzle_offer(current_course(), current_course().exercises_called("power")[0])]).show()"""


def test_a_puzzle_is_solved_by_dragging_clicking_and_keys(lab):
    notebook = lab.open_cells(PUZZLE).run_all()
    page, puzzle = notebook.page, notebook.output(0)
    offer = puzzle.get_by_role("button", name="Try it as a puzzle")
    run = puzzle.get_by_role("button", name="Run the check")
    lines = puzzle.locator(".labkit-puzzle-line")
    offer.click()
    run.click()
    expect(puzzle).to_contain_text("Line 3 has an empty blank.")
    expect(puzzle.locator(".labkit-puzzle-marked")).to_contain_text("return x")

    corner = {"x": 12, "y": 3}
    top = lines.first.locator("code")
    lines.last.locator("code").drag_to(top, source_position=corner, target_position=corner)
    page.keyboard.press("Tab")
    page.keyboard.type("==")
    page.keyboard.press("ArrowDown")
    for key in "ArrowRight", "Shift+ArrowDown":
        page.keyboard.press(key)
    expect(puzzle.locator(".labkit-spoken")).to_have_text("Line 4, indent 1: return 1")
    puzzle.get_by_role("button", name="Move up").click()

    offer.click()  # Closing it loses nothing.
    expect(run).to_be_hidden()
    offer.click()
    lines.last.get_by_role("textbox").fill("*")
    run.click()
    expect(puzzle).to_contain_text("That passes the check. Now write power in your own cell")
    assert notebook.accessibility_violations(0) == []
