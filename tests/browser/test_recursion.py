import subprocess
import sys

from playwright.sync_api import expect

FACTORIAL = "def factorial(n):\n    return 1 if n == {} else n * factorial(n - 1)"


def press(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()


def test_the_recursion_notebook(lab):
    # One test, because opening the notebook takes longer than all the rest.
    examples = ["aaee498b", "add_up_tree", "80b38d4e", "endless_tree"]
    factorial = ["factorial", "factorial_tree", "review_panel"]
    yoda = ["yoda_iterative", "yoda_recursive", "your_panel"]
    notebook = lab.open("05_recursion", only=examples + factorial + yoda, width=700).run_all()
    the_call_tree_plays_in_the_page(notebook)
    the_call_tree_and_the_file_follow_her_code(notebook)
    yoda_speaks_with_her_functions(notebook)
    notebook.set_dark()
    for cell in ("add_up_tree", "endless_tree", "your_panel"):
        assert notebook.accessibility_violations(cell) == []


def the_call_tree_plays_in_the_page(notebook):
    tree = notebook.output("add_up_tree")
    notebook.traffic.reset()
    for _ in range(4):
        press(tree, "Step forward")
    expect(tree.locator(".labkit-tree-sentence")).to_contain_text("add_up([]) is a base case")
    expect(tree.locator(".labkit-base-case")).to_be_visible()
    stack = tree.get_by_role("list", name="Stack").get_by_role("listitem")
    expect(stack).to_have_text(["add_up([8])", "add_up([2, 8])", "add_up([5, 2, 8])"])
    press(tree, "Step back")
    expect(tree.locator(".labkit-base-case")).to_be_hidden()
    tree.get_by_label("Speed").select_option(label="Very fast")
    press(tree, "Play")
    expect(tree.locator(".labkit-call-result:visible")).to_have_text(["→ 15", "→ 10", "→ 8", "→ 0"])
    assert notebook.traffic.sent == 0

    expect(notebook.output("endless_tree")).to_contain_text("pairs_in(1) → pairs_in(-1)")


def the_call_tree_and_the_file_follow_her_code(notebook):
    tree = notebook.output("factorial_tree")
    expect(tree).to_contain_text("labkit's factorial")
    notebook.type("factorial", FACTORIAL.format(5))
    press(tree, "Record")
    expect(tree.locator(".labkit-problem")).to_contain_text("does not reach a base case")
    notebook.type("factorial", FACTORIAL.format(0))
    tree.get_by_label("Arguments for factorial").fill("5")
    notebook.page.keyboard.press("Enter")
    expect(tree.locator(".labkit-status")).to_contain_text("factorial(5) returns 120")
    expect(tree).to_contain_text("your factorial")
    notebook.type("factorial", FACTORIAL.format(1))
    press(tree, "Step forward")
    expect(tree.locator(".labkit-status")).to_contain_text("after 5 calls")
    expect(tree.locator(".labkit-tree-sentence")).to_contain_text("factorial(5) calls factorial(4)")

    press(notebook.output("review_panel"), "Write ReviewExercises.txt")
    expect(notebook.output("review_panel")).to_contain_text("Wrote 1 of your 5")
    written = notebook.path.with_name("ReviewExercises.txt").read_text(encoding="utf-8")
    assert FACTORIAL.format(1) in written
    for cell in ("factorial_tree", "review_panel"):
        assert notebook.accessibility_violations(cell) == []


def yoda_speaks_with_her_functions(notebook):
    panel = notebook.output("your_panel")
    press(panel, "Speak Like Yoda")
    expect(panel.locator(".labkit-yoda-answer")).to_have_text(
        ['"you with strong is force The"'] * 2
    )

    notebook.type("yoda_iterative", "def yoda_iterative(sentence):\n    return sentence")
    panel.get_by_label("Sentence").fill("<b>bold</b> move")
    press(panel, "Speak Like Yoda")
    expect(panel.locator(".labkit-yoda-answer")).to_have_text(
        ['"<b>bold</b> move"', '"move <b>bold</b>"']
    )
    expect(panel.locator(".labkit-status")).to_have_text("The two answers differ.")

    notebook.type("yoda_recursive", "def yoda_recursive(sentence):\n    return input()")
    press(panel, "Speak Like Yoda")
    expect(panel.locator(".labkit-problem")).to_contain_text("waits for typed input")


def test_her_yoda_package_runs_as_a_program(lab):
    cells = ["yoda_iterative", "yoda_recursive", "iterative_main", "recursive_main"]
    notebook = lab.open_solution("05_recursion", only=[*cells, "package_panel"]).run_all()
    press(notebook.output("package_panel"), "Write yoda/")
    expect(notebook.output("package_panel")).to_contain_text("Wrote 4 of your 4")
    assert notebook.accessibility_violations("package_panel") == []
    command = [sys.executable, "-SE", "-m", "yoda.recursive"]
    said = subprocess.check_output(command, input="Go now", text=True, cwd=notebook.path.parent)
    assert said == "Type a sentence: now Go\n"
