import pytest

from labkit import Card, parse_cards
from labkit.widgets.predict.matching import is_chosen, is_typed
from tests.fake_notebook import FakeNotebook, code_cells

IMPORTS = """
from labkit import *
from labkit import widgets
made = []
class Predict(widgets.Predict):
    def lay_out(self, *rows, **rest):
        made.append(self)
        super().lay_out(*rows, **rest)
"""


def asked(*cells):
    return FakeNotebook(IMPORTS, *cells)["made"][-1]


def answered(panel, *texts):
    for guess, text in zip(panel.guesses, texts, strict=True):
        guess.controls[0].value = text
    panel.check.click()
    return panel.footer.problem or panel.footer.status


@pytest.mark.parametrize(
    ("result", "right", "wrong"),
    [
        (0.4, [".4", "2 / 5", "0.40"], ["0.04", "4"]),
        (-3, ["−3", "-3.0"], ["3"]),
        (Card(38), ["AH", "a♥", "'AH'"], ["AS", "AH AH"]),
        ("a", ["a", '"a"'], ["b", "[a]"]),
        (["b", "c"], ["b c", "“b” and “c”", "[b, c]", '["b","c"]'], ["c, b", "bc", "b"]),
        ([[1], [2]], ["[[1], [2]]", "[1] [2]"], ["1, 2", "[[1, 2]]"]),
        (parse_cards("TD 2C"), ["10♦ 2♣", "[TD, 2c]"], ["2C TD"]),
        (None, ["None"], ["0"]),
    ],
)
def test_a_result_can_be_typed_as_people_type_it(result, right, wrong):
    assert [text for text in right + wrong if is_typed(text, result)] == right


def test_among_numbers_the_nearest_counts():
    assert [each for each in (1, 5, 20) if is_chosen(each, (1, 5, 20), 14)] == [20]


def test_nothing_is_shown_until_all_is_answered_and_a_miss_offers_the_steps():
    panel = asked("start = [40]", "total = start.pop()\ntotal += 2\nPredict(total, total > 50)")
    assert panel.footer.status == "" and not panel.steps.children
    assert "First say what total > 50" in answered(panel, "41", None)
    assert "not a number" in answered(panel, "lots", "False")
    assert (
        answered(panel, "41", "False") == "✗ You said 41, but total is 42.\n✓ total > 50 is False."
    )
    assert panel.check.disabled and panel.step.layout.display == ""


def test_the_steps_are_the_cells_own_and_change_nothing():
    notebook = FakeNotebook(IMPORTS, "coins = [5]", "n = coins[0]\nn += 1\nPredict(n)", "coins = 0")
    [panel] = notebook["made"]
    panel.step.click()
    steps = [step["sentence"] for step in panel.steps.children[0].recording["steps"]]
    assert steps[0] == "The cell starts." and "n" in steps[1] and steps[-1] == "n is 6."
    assert (notebook["coins"], notebook["n"], notebook["made"]) == (0, 6, [panel])


def test_a_hit_offers_no_steps():
    panel = asked("Predict(None, choices=['a list', None])")
    assert answered(panel, "None") == "✓ None is None."
    assert panel.step.layout.display == "none"


def test_cards_are_laid_out_and_one_can_come_twice():
    panel = asked("hand = parse_cards('4H 4H')\nPredict(hand, choices=parse_cards('4H 2H'))")
    two, four, undo = panel.guesses[0].controls
    for button in (two, undo, four, panel.check):
        button.click()
    assert "First say" in panel.footer.problem
    for button in (four, two, panel.check):
        button.click()
    assert panel.footer.status == "✓ hand is [4♥ 4♥]."


def test_it_waits_for_an_exercise_that_it_runs():
    cell = "Predict(record(bubble_sort, Deck()[:3]).swaps)"
    panel = asked("def bubble_sort(cards): pass", "check(bubble_sort)", cell)
    assert not panel.guesses and "This runs your bubble_sort" in panel.footer.status


@pytest.mark.parametrize("lesson", ["01_string_deck", "02_shuffle_and_sort", "06_blackjack"])
def test_the_lessons_predictions_can_be_stepped_through_to_their_results(lesson):
    notebook = FakeNotebook.of_lesson(lesson).run(IMPORTS)
    cells = code_cells(f"solutions/{lesson}")
    if lesson.startswith("02"):
        for name in ("shuffle_deck", "selection_sort", "bubble_sort", "perfect_riffle"):
            notebook.run_solutions(name).run(f"check({name})")
    notebook.run(*[cell for cell in cells.values() if "Predict(" in cell])
    assert len(notebook["made"]) > 2
    for panel in notebook["made"]:
        panel.step.click()
        ending = panel.steps.children[0].recording["steps"][-1]["sentence"]
        assert ending.startswith(f"{panel.guesses[0].label} is ")
