import subprocess
import sys
from pathlib import Path

import pytest

from labkit.course import blackjack
from tests.fake_notebook import FakeNotebook

ITERATIVE = Path("yoda/iterative.py")
ANSWERS = ("yoda_iterative", "yoda_recursive", "iterative_main", "recursive_main")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def notebook():
    return FakeNotebook.of_lesson("05_recursion").run_solutions(*ANSWERS)


def save(notebook, package="yoda"):
    panel = notebook.value(f"PackagePanel({package!r})")
    panel.save.click()
    assert not panel.footer.traceback
    return panel.footer


def python(*arguments, typed=""):
    done = subprocess.run([sys.executable, *arguments], input=typed, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("module", ["iterative", "recursive"])
def test_each_program_needs_nothing_but_python(notebook, module):
    assert save(notebook).status == (
        f"Wrote 4 of your 4 answers to {ITERATIVE} and {ITERATIVE.with_stem('recursive')}, "
        "in this notebook's folder."
    )
    assert python("-SE", "-m", f"yoda.{module}", typed="Go now\n") == "Type a sentence: now Go\n"
    assert python("-SE", "-c", f"import yoda.{module}") == ""


@pytest.mark.parametrize(
    "cells",
    [
        ["import os.path, math as m", "import os", "X = os.path.basename('a/') + str(m.floor(7))"],
        ["from math import *", "X = floor(7.5)"],
        ["X = 1", "X = 6  # Nearly.", "X += 1", "Y = (X", "print(X)"],
        ["a = 7; print('noise')", "b = a", "a = 0", "X = b + a"],
        ["for n in [1]: print(n)", "T = {}\nfor n in range(8):\n    T[n] = n", "X = T[7]"],
        ["T = []", "T.append(7)\nprint(T.count(7))", "X = T[0]"],
        ["def f():\n    return g()", "def g():\n    return 7", "X = f()"],
        ["def f():\n    return 7", "import functools\nf = functools.cache(f)", "X = f()"],
        [
            "def twice(f):\n    return lambda: 2 * f()",
            "@twice\ndef f():\n    return 3",
            "X = f() + 1",
        ],
        ["class A:\n    n = 7\n    m = n", "class B(A):\n    pass", "X = B.m"],
        ["from dataclasses import dataclass\n@dataclass\nclass A:\n    n: int = 7", "X = A().n"],
        ["import random\nrandom.seed(print('noise'))", "X = random.choice([7])"],
    ],
)
def test_what_her_code_needs_comes_along_and_nothing_else(notebook, cells):
    for cell in cells:
        try:
            notebook.run(cell)
        except SyntaxError:
            continue
    footer = save(notebook.run("def iterative_main():\n    print(X)"))
    assert "\n" not in footer.status and not footer.problem
    assert python("-SE", "-m", "yoda.iterative") == "7\n"


def test_an_answer_under_another_name_and_a_shared_helper(notebook):
    notebook.run(
        "# Cuts it up.\ndef words(text):\n    return text.split()[::-1]",
        "def mine(text):\n    return ' '.join(words(text))\nyoda_iterative = mine",
        "yoda_recursive = lambda text: ' '.join(words(text))",
    )
    save(notebook)
    assert "# Cuts it up." in ITERATIVE.read_text()
    for module in ("iterative", "recursive"):
        assert python("-SE", "-m", f"yoda.{module}", typed="a b").endswith("b a\n")


def with_helper(name, parameter, body):
    return f"def go({parameter}):\n    {body}\ndef {name}({parameter}):\n    return go({parameter})"


def test_each_module_has_its_own_helper_of_one_name_but_one_module_cannot_have_two(notebook):
    for module in ("iterative", "recursive"):
        notebook.run(with_helper(f"yoda_{module}", "text", f"return '{module}'"))
    save(notebook)
    for module in ("iterative", "recursive"):
        assert python("-SE", "-m", f"yoda.{module}", typed="a").endswith(f"{module}\n")
    notebook.run(with_helper("iterative_main", "", "print(1)"))
    assert "Two of your helpers are called go" in save(notebook).problem


def test_a_name_that_the_notebook_lacks_is_reported(notebook):
    status = save(notebook.run("def yoda_iterative(text):\n    return flip(text)")).status
    assert status.endswith("not found in the cells that you have run: flip.")


def test_a_definition_that_never_ran_is_not_written(notebook):
    with pytest.raises(ZeroDivisionError):
        notebook.run("1 / 0\ndef yoda_iterative(text):\n    return 1")
    assert "yoda_iterative cannot be found" in save(notebook).problem


def test_after_a_restart_no_module_is_replaced(notebook):
    save(notebook)
    before = ITERATIVE.read_bytes()
    restarted = FakeNotebook.of_lesson("05_recursion").run_starters(*ANSWERS)
    restarted.run_solutions("yoda_iterative").run("def iterative_main():\n    print(1)")
    assert "lacks just now: yoda_recursive, recursive_main." in save(restarted).problem
    assert ITERATIVE.read_bytes() == before


def test_her_edits_are_kept(notebook):
    save(notebook)
    for path in (ITERATIVE, Path("yoda/__init__.py")):
        path.write_text("# Mine")
    assert "iterative-kept-1.py" in save(notebook).status
    assert Path("yoda/iterative-kept-1.py").read_text() == "# Mine"
    assert Path("yoda/__init__.py").read_text() == "# Mine"


def test_a_file_in_the_way_of_the_folder_is_left_alone(notebook):
    Path("yoda").write_text("Mine")
    assert "could not be written" in save(notebook).problem
    assert Path("yoda").read_text() == "Mine"


def test_her_blackjack_can_be_imported_and_played():
    notebook = FakeNotebook.of_lesson("06_blackjack")
    notebook.run_solutions(*blackjack.MODULES["rules"], *blackjack.MODULES["game"])
    assert "Wrote 7 of your 7" in save(notebook, "blackjack").status
    game = Path("blackjack/game.py").read_text()
    assert "from blackjack.rules import settle" in game and "def settle" not in game
    play = """
from blackjack.game import MyBlackJack, six_deck_game
from labkit import check
print(len(six_deck_game().shoe), check(MyBlackJack).points)
"""
    assert python("-c", play) == "312 25\n"
