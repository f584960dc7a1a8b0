"""The remarks on a class that passes. The classes are model-written."""

import pytest

from labkit.exercises.current import current_course
from labkit.exercises.design import design_remarks
from tests.fake_notebook import FakeNotebook, code_cells

TWICE = "        self.cards.append(1)\n        self.count += 1\n        self.show()\n"
LONG = "".join(f"        self.total += {n}\n" for n in range(31))
HANDLER = """
    def __init__(self, button):
        button.on_click(self.clicked)
    def clicked(self, button):
        if button.description == "Hit":
            pass
        elif button.description == "Stand":
            pass
"""


def remarks_on(body, before=""):
    return design_remarks(FakeNotebook(before, f"class Game:\n{body}")["Game"], [])


@pytest.mark.parametrize(
    ("before", "body", "words"),
    [
        (
            "score = 0",
            "    def win(self):\n        global score\n        score += 1",
            "changes score",
        ),
        ("hand = []", "    def hit(self):\n        hand.append(1)", "changes hand,"),
        ("", "    def a(self):\n        self.b = self.c2 = 0", "by a, b and c2."),
        ("", f"    def hit(self):\n{TWICE}    def deal(self):\n{TWICE}", "line 3 of the cell are"),
        ("", HANDLER, "clicked asks which button"),
        ("", f"    def play(self):\n{LONG}", "play has 31 steps"),
    ],
)
def test_each_kind_is_seen(before, body, words):
    [remark] = remarks_on(body, before)
    assert words in remark


@pytest.mark.parametrize(
    ("before", "body"),
    [
        ("hand = []", "    def hit(self, hand):\n        hand.append(1)"),
        ("hand = []", "    def hit(self):\n        hand = []\n        hand.append(1)"),
        ("LIMIT = 21", "    def hit(self):\n        global LIMIT\n        return LIMIT"),
        ("import random as r", "    def hit(self):\n        for i in []:\n            r.random()"),
        ("", f"    def __init__(self):\n{TWICE}    def deal(self):\n{TWICE}"),
    ],
)
def test_nothing_is_said_of_what_only_looks_so(before, body):
    assert remarks_on(body, before) == []


def test_there_are_at_most_three():
    body = f"{HANDLER}    def a(self):\n        hand.pop()\n{TWICE}{LONG}{TWICE}"
    assert len(remarks_on(body, "hand = []")) == 3


def test_a_remark_comes_with_a_pass_and_costs_nothing():
    notebook = FakeNotebook.of_lesson("06_blackjack")
    notebook.run_solutions("new_shoe", "hand_value", "is_soft", "dealer_hits", "settle")
    game = code_cells("solutions/06_blackjack")["MyBlackJack"].replace("self.in_round", "self.f")
    result = notebook.run(game).value("check(MyBlackJack)")
    assert result.points == 25
    assert "Design: A reader cannot tell what you mean by f." in result.feedback


@pytest.mark.parametrize("lesson", current_course().graded)
def test_the_solutions_get_none(lesson):
    names = [each.name for each in current_course().lesson(lesson).with_dropped if not each.about]
    notebook = FakeNotebook.of_lesson(lesson).run_solutions(*names)
    for name in names:
        assert design_remarks(notebook[name], names) == [], name
