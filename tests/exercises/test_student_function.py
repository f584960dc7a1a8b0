import pytest

from labkit import parse_cards
from labkit.errors import UserError
from labkit.exercises.student_function import StudentFunction
from labkit.widgets.blackjack.table import TOTAL
from labkit.widgets.deck.result_types import SAME_CARDS
from tests.fake_notebook import FakeNotebook

DECORATORS = """
import functools
from labkit import parse_cards
from labkit.widgets import *

def plain(function):
    return function

def hides_the_name(function):
    def wrapper(*arguments):
        return function(*arguments)
    return wrapper

def keeps_the_name(function):
    return functools.wraps(function)(hides_the_name(function))

class is_an_object:
    def __init__(self, function):
        self.function = function
    def __call__(self, *arguments):
        return self.function(*arguments)
"""


def handed(name, body, role=None, needs=None):
    notebook = FakeNotebook(f"def {name}(cards):\n    {body}")
    return notebook, StudentFunction(notebook[name], role or name, needs)


def test_her_code_takes_over_when_she_runs_its_cell_again():
    notebook, function = handed("hand_value", "raise NotImplementedError()")
    hand = parse_cards("AS KD")
    assert (function.label, function(hand)) == ("labkit's hand_value", 21)
    notebook.run("def hand_value(cards):\n    print('hi')\n    return 5")
    assert (function.label, function(hand), function.printed) == ("your hand_value", 5, "hi\n")


@pytest.mark.parametrize(
    ("name", "label"),
    [("bubble_sort", "labkit's bubble_sort"), ("mine", "labkit's selection_sort")],
)
def test_a_sort_that_is_not_started_is_replaced_by_its_own_kind_or_its_role(name, label):
    assert handed(name, "pass", "selection_sort")[1].label == label


def test_a_default_never_replaces_a_function_that_is_no_exercise():
    mine = FakeNotebook("def mine(cards): pass")["mine"]
    assert StudentFunction(mine, default="bubble_sort").function is mine
    assert StudentFunction(None, default="bubble_sort").label == "labkit's bubble_sort"


def test_labkits_own_function_is_not_called_hers():
    notebook = FakeNotebook("from labkit.yoda import yoda_iterative")
    assert StudentFunction(notebook["yoda_iterative"]).label == "labkit's yoda_iterative"


@pytest.mark.parametrize(
    ("name", "needs", "body", "message"),
    [
        ("hand_value", TOTAL, "return 'many'", "returned 'many', but the panel needs a whole num"),
        ("hand_value", TOTAL, "return cards[5]", r"Line 2, in hand_value:  return cards\[5\]"),
        ("hand_value", TOTAL, "while True: pass", "never ends"),
        ("shuffle_deck", SAME_CARDS, "cards[0] = cards[1]", r"lost \[A♠\]"),
        ("shuffle_deck", SAME_CARDS, "cards.append(3)", r"left the list as \[A♠, K♦, 3\]"),
    ],
)
def test_what_a_panel_cannot_use_becomes_a_message(name, needs, body, message):
    with pytest.raises(UserError, match=message):
        handed(name, body, needs=needs)[1](parse_cards("AS KD"))


@pytest.mark.parametrize("decorator", ["plain", "hides_the_name", "keeps_the_name", "is_an_object"])
@pytest.mark.parametrize(
    ("name", "panel", "button"),
    [
        ("add_up", "CallTree(add_up, 1)", "record"),
        ("factorial", "CallTree(factorial, 1)", "record"),
        ("my_sort", "StepPlayer(my_sort)", "run_again"),
        ("bubble_sort", "SortRace(bubble_sort)", "run_again"),
        ("mix", "DeckPanel(shuffle=mix)", "shuffle"),
        ("backwards", "YodaPanel(iterative=backwards)", "speak"),
        ("strategy", "StrategyPanel(strategy)", "buttons['chart']"),
    ],
)
def test_every_panel_runs_her_latest_code(decorator, name, panel, button):
    def cell(word):
        return f"@{decorator}\ndef {name}(*arguments):\n    print('{word}')\n    return 'stand'"

    notebook = FakeNotebook(DECORATORS, cell("old"), f"_ = {name}", f"panel = {panel}", cell("new"))
    footer = notebook.run(f"panel.{button}.click()")["panel"].footer
    assert "new" in footer.printed and "old" not in footer.printed
    assert f"your {name}" in footer.whose_code

    notebook.run(f"{name} = 8", f"panel.{button}.click()")
    assert footer.problem.startswith(f"{name} is now 8, which cannot be called.")


def test_a_loop_variable_is_not_taken_for_a_functions_name():
    notebook = FakeNotebook(
        DECORATORS, "players = []\nfor f in (sorted, list.sort):\n players.append(StepPlayer(f))"
    )
    assert [player.functions[0].function for player in notebook["players"]] == [sorted, list.sort]
