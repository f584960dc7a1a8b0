import re

import pytest

from tests.fake_notebook import FakeNotebook

CLASSES = """
from labkit.widgets import ObjectMap
class Pile:
    shared = []
    def __init__(self, name):
        self.name = name
    def add(self, card):
        pass
class Game:
    def __init__(self, *piles):
        self.piles = list(piles)
        self.me = self
"""


def spoken(*cells):
    panel = FakeNotebook(CLASSES, *cells)["panel"]
    assert not panel.footer.traceback
    if not panel.view.html:
        return panel.footer.problem or panel.footer.status
    return re.search(r'aria-label="(.*?)"', panel.view.html)[1]


def test_a_shared_object_and_a_shared_list_are_each_drawn_once():
    words = spoken("one = Pile('a'); panel = ObjectMap(Game(one, Pile('b'), one))")
    assert (
        "piles[0] is object 2, piles[1] is object 3, piles[2] is object 2, me is object 1" in words
    )
    assert words.count("is object 4") == 2 and "Object 4 is a list" in words


def test_names_and_methods_are_written_and_text_stays_text():
    notebook = FakeNotebook(CLASSES, "one = other = Pile('<b>'); panel = ObjectMap(one)")
    html = notebook["panel"].view.html
    assert ">one, other<" in html and "add()" in html and "<b>" not in html


def test_a_long_chain_is_cut_short():
    cell = "game = Game()\nfor _ in range(99): game = Game(game)\npanel = ObjectMap(game)"
    assert spoken(cell).count(" is a Game") == 16


@pytest.mark.parametrize(
    ("body", "words"),
    [("return Pile(1), Pile(2)", "Object 2 is a Pile"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_function_is_called_for_its_objects(body, words):
    assert words in spoken(f"def make(): {body}", "panel = ObjectMap(make)")


def test_an_unwritten_class_is_named():
    cells = "class Hand: pass\ndef make(): return Hand()", "panel = ObjectMap(make)"
    assert spoken(*cells).startswith("Write Hand")
