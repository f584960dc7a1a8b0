"""A student's examples, run on the right answer and on wrong ones. They are model-written."""

import pytest

from labkit.exercises import Exercise, register
from labkit.exercises.tables import ResultTable
from tests.fake_notebook import FakeNotebook

IMPORTS = "from labkit import *\nfrom labkit.exercises import declare\ncards = parse_cards"
COUNT = """
def count_big(numbers):
    count = 0
    for number in numbers:
        if number > 10:
            count += 1
    return count
"""


def checked(name, *lines, notebook=None):
    notebook = notebook or FakeNotebook(IMPORTS)
    notebook.run(f"def test_{name}():\n" + "".join(f"    {line}\n" for line in lines))
    return notebook.value(f"check(test_{name})")


def test_right_examples_are_told_how_many_bugs_they_catch_and_get_a_nudge():
    result = checked("hand_value", "assert hand_value(cards('KS 5H')) == 15")
    assert "Your examples are right, and catch 2 of 9 buggy versions." in result.feedback
    assert (result.status, result.possible) == ("passed", 0)
    assert "only one ace is counted down" in result.hints[0]
    assert "hand_value([A♠ A♥ A♦])" in result.hints[1]


def test_an_untouched_test_gets_no_nudge():
    result = checked("settle", "raise NotImplementedError()")
    assert (result.status, result.hints) == ("not started", ())


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (
            ["assert hand_value(cards('2S')) == 2", "assert hand_value(cards('AS AH KD')) == 22"],
            ["is not true", "Line 3", "left side is 12, and its right side is 22", "1 + 1 + 10"],
        ),
        (["assert hand_value(['AS']) == 11"], ["hand_value(['AS']): it raises", "([2♠])"]),
        (["assert hand_value([AS]) == 11"], ["did not finish", "NameError"]),
        (["hand_value(cards('AS')) == 11"], ["Line 2 compares", "assert"]),
        (["assert hand_value(cards('AS')), 11"], ["needs =="]),
        (["print(hand_value(cards('AS')))"], ["no line that begins with assert"]),
        (["assert 1 + 1 == 2"], ["never call hand_value"]),
        (["while hand_value([]) == 0: assert True"], ["did not finish"]),
    ],
)
def test_a_wrong_example_is_named(lines, words):
    result = checked("hand_value", *lines)
    assert result.status == "failed" and not result.hints
    assert [each for each in words if each not in result.feedback] == [], result.feedback


@pytest.mark.parametrize("own", ["", "def in_rows(cards, n): return 'wrong'"])
def test_the_students_own_function_is_neither_used_nor_disturbed(own):
    notebook = FakeNotebook(IMPORTS, own, "def rows(n): return in_rows([1, 2, 3, 4], n)")
    before = notebook.get("in_rows", "undefined")
    lines = ["assert rows(2) == [[1, 2], [3, 4]]", "assert rows(3) == [[1, 2, 3], [4]]"]
    assert checked("in_rows", *lines, notebook=notebook).status == "passed"
    assert notebook.get("in_rows", "undefined") is before


def test_a_teachers_exercise_gets_its_bugs_from_small_edits():
    notebook = FakeNotebook(IMPORTS, COUNT)
    notebook.run("declare(count_big, points=1, cases=[[11], [10], [3, 12, 40], []])")
    weak = checked("count_big", "assert count_big([]) == 0", notebook=notebook)
    assert "catch 1 of 4" in weak.feedback and "count_big([" in weak.hints[0]
    examples = ["assert count_big([11, 12]) == 2", "assert count_big([3, 10]) == 0"]
    strong = checked("count_big", *examples, notebook=notebook)
    assert "catch 4 of 4" in strong.feedback


def test_a_solution_that_is_kept_back_gives_way_to_an_answer_that_passes():
    table = ResultTable.of_dictionary({(11,): 1, (10,): 0, (3, 12, 40): 2})
    cases = [([11],), ([10],), ([3, 12, 40],)]
    register(Exercise(name="count_big", notebook="lab", points=1, solution=table, cases=cases.copy))
    notebook = FakeNotebook(IMPORTS, "def count_big(numbers): return 7")
    example = "assert count_big([99]) == 1"
    assert "once your own count_big" in checked("count_big", example, notebook=notebook).feedback
    assert "are right" in checked("count_big", example, notebook=notebook.run(COUNT)).feedback


def test_an_exercise_that_has_no_cases_is_refused():
    with pytest.raises(ValueError, match="not judged by examples"):
        checked("MyBlackJack", "assert MyBlackJack([])")


def test_a_fault_in_another_answer_is_not_blamed_on_an_example():
    notebook = FakeNotebook(IMPORTS, "class CardPile:\n    def __init__(self, cards): 1 / 0")
    lines = ["game = Round(CardPile(cards('KS 9H QD TC')), 10)", "assert game.gain() == 0"]
    result = checked("Round", *lines, notebook=notebook)
    assert "are right, and catch 1 of 5" in result.feedback
    assert "gave [9♥ 7♣], but it should give [9♥]." in result.hints[1]
