import random
import sys
from pathlib import Path

import ipywidgets
import pytest

from labkit.exercises import Exercise, Mistake, register
from tests.course.samples import IMPORTS
from tests.fake_notebook import FakeNotebook
from tests.real_shell import run_in_ipython


def longest_word(text):
    best = ""
    for word in text.split():
        if len(word) > len(best):
            best = word
    return best.lower()


def add_exercise(*mistakes):
    texts = ("", "a", "A", "a bb", "bb a", "aa bb", "a CCC bb", "a bb ccc dddd e")
    register(
        Exercise(
            name="longest_word",
            notebook="words",
            points=1,
            solution=longest_word,
            cases=lambda: [(text,) for text in texts],
            mistakes=mistakes,
        )
    )


@pytest.fixture(autouse=True)
def a_teachers_exercise_with_no_mistakes():
    add_exercise()


RIGHT = """\
# My answer.
def longest_word(text):
    '''The longest word,

    in small letters.'''
    best = ""
    for word in text.split():  # ♠
        if len(word) > len(best):
            best = word
    return best.lower()
"""
TIE = RIGHT.replace(">", ">=")


def checked(*cells, name="longest_word"):
    return FakeNotebook(IMPORTS, *cells).value(f"check({name})")


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        (">", ">=", 8, "comparison"),
        ("    return", "        return", 10, "outside the loop"),
        ("best = word", "best == word", 9, "where does the result go"),
        ("best = word", "best = wrd", 9, "spelt"),
        ("best.lower()", "best.lower", 10, "called"),
        ("return best.lower()", "print(best.lower())", 10, "hand it back"),
        ("text.split()", "text", 7, "type"),
        ("len(word) > len(best)", "len(word) > 1", 8, "work out"),
    ],
)
def test_a_slip_is_found_at_its_line_in_her_cell(right, wrong, line, words):
    source = RIGHT.replace(right, wrong)
    result = checked(source)
    assert (result.status, result.suspect_line) == ("failed", line)
    assert words in result.feedback.split(f"Look at line {line}: ")[1].split("\n")[0]
    assert f"→ {line:3} | {source.splitlines()[line - 1]}" in result.feedback
    assert RIGHT.splitlines()[line - 1] not in [
        row.partition("| ")[2] for row in result.feedback.split("\n")
    ]


def test_in_a_statement_of_several_lines_it_is_the_line_of_the_slip():
    test = "(\n            word != ''\n            and len(word) >= len(best)\n        )"
    assert checked(RIGHT.replace("len(word) > len(best)", test)).suspect_line == 10


def test_trials_touch_neither_a_module_of_hers_nor_pythons_settings(tmp_path, monkeypatch):
    (tmp_path / "her_log.py").write_text("SEEN = []")
    monkeypatch.syspath_prepend(tmp_path)
    path = list(sys.path)
    for line in ("from her_log import SEEN; SEEN.append(text)", "import sys; sys.path.append('x')"):
        checked(TIE.replace('best = ""', f'{line}; best = ""'))
    assert len(sys.modules.pop("her_log").SEEN) == 8
    assert sys.path == path + ["x"] * 8


def test_two_slips_are_both_found():
    result = checked(TIE.replace("best.lower()", "best.upper()"))
    assert result.suspect_line == 10
    assert "Then look at line 8" in result.feedback


def test_a_slip_in_a_helper_is_found_in_the_helpers_own_cell():
    helper = "def beats(word, best):\n    return len(word) >= len(best)"
    result = checked(helper, RIGHT.replace("len(word) > len(best)", "beats(word, best)"))
    assert result.suspect_line == 2
    assert "line 2, in beats" in result.feedback


def test_the_whole_solution_is_never_put_in_place_of_hers():
    result = checked("def factorial(n):\n    print('hello')\n    return [n, n]", name="factorial")
    assert result.suspect_line is None


def test_code_with_no_source_and_a_right_answer_have_no_line():
    assert checked(f"exec({TIE!r})").suspect_line is None
    assert checked(RIGHT).suspect_line is None


def test_a_search_that_breaks_leaves_the_verdict(monkeypatch):
    monkeypatch.setattr("labkit.exercises.repair.program.listing_of", lambda statement: 1 / 0)
    result = checked(TIE)
    assert (result.status, result.case, result.suspect_line) == ("failed", ("aa bb",), None)


def test_the_marked_line_is_shown_as_text():
    html = checked(TIE.replace("(best):", "(best):  # <b>"))._repr_html_()
    assert "&gt;= len(best):  # &lt;b&gt;" in html


def test_the_same_is_found_whatever_the_random_state():
    found = set()
    for seed in range(2):
        random.seed(seed)
        found.add(checked(TIE.replace("best.lower()", "best.upper()")).feedback)
    assert len(found) == 1


def test_trials_touch_neither_her_variables_nor_her_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    setup = """
        import os, pathlib
        seen, counts, calls, log = [], {"all": [0]}, 0, open("open.txt", "w")
        def note(text):
            global calls
            calls += 1
            seen.append(text)
            counts["all"][0] += 1
            log.write("x")
            with open("added.txt", "a") as file:
                file.write("x")
            pathlib.Path("last.txt").write_text(str(calls))
            if text == "never":
                os.remove("essay.txt")
    """
    Path("essay.txt").write_text("mine")
    notebook = FakeNotebook(IMPORTS, setup, TIE.replace('best = ""', 'best = note(text) or ""'))
    before = dict(notebook)
    assert notebook.value("check(longest_word)").suspect_line == 8
    notebook["log"].close()
    calls = notebook["calls"]
    assert calls == len(notebook["seen"]) == notebook["counts"]["all"][0] == 8
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "essay.txt": "mine",
        "open.txt": "x" * 8,
        "added.txt": "x" * 8,
        "last.txt": "8",
    }
    assert [name for name in notebook if notebook[name] is not before.get(name)] == ["calls"]


def test_trials_write_nothing_through_the_open_that_ipython_gives_her(tmp_path):
    cell = """
        from labkit import check
        calls = []
        def factorial(n):
            calls.append(n)
            with open("log.txt", "a") as file:
                file.write("x")
            return 0 if n == 0 else n * factorial(n - 1)
        print(check(factorial).suspect_line, len(calls))
    """
    line, calls = run_in_ipython(cell, folder=tmp_path).split()
    assert line == "7"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "log.txt": "x" * int(calls)
    }


def test_trials_cannot_change_a_library():
    source = """
        def make_toggle(table):
            button = widgets.Button(description="Hide Deck")
            button.description = "Hide Deck"
            button.on_click(print)
            return button
    """
    before = dict(vars(ipywidgets.Button))
    assert checked(source, name="make_toggle").suspect_line is None
    assert dict(vars(ipywidgets.Button)) == before


def test_a_trial_with_a_tower_of_powers_ends():
    source = """
        def factorial(n):
            x = 3
            for i in range(n + 9):
                x = x ** 1
            return -x
    """
    assert checked(source, name="factorial").status == "failed"


@pytest.mark.parametrize(("kind", "named"), [("comparison", "a tie"), ("print", None)])
def test_an_edit_overrules_a_mistake_that_it_contradicts(kind, named):
    add_exercise(Mistake("a tie", "", FakeNotebook(TIE)["longest_word"], mended_by=[kind]))
    result = checked(TIE)
    assert (result.mistake, result.suspect_line) == (named, 8)


def test_a_when_rule_must_hold_on_the_cases_that_pass_too():
    add_exercise(
        Mistake(
            "the last word",
            "",
            when=lambda c: c.value in c.args[0].lower().split()[-1:] or not c.value,
        )
    )
    assert checked(TIE).mistake is None
    last = "def longest_word(text):\n    return ''.join(text.lower().split()[-1:])"
    assert checked(last).mistake == "the last word"


def test_two_mistakes_that_the_cases_cannot_tell_apart_are_not_named():
    add_exercise(Mistake("one", "", lambda text: ""), Mistake("another", "", lambda text: text[:0]))
    assert checked("def longest_word(text):\n    return text * 0").mistake is None


IS_SOFT = "def is_soft(cards):\n    return any(card.value == 14 for card in cards)"
HAND_VALUE = "from labkit.blackjack.rules import hand_value"
DEALER_HITS = """
def dealer_hits(cards):
    return hand_value(cards) < 17 or (hand_value(cards) == {} and is_soft(cards))
"""


def test_a_wrong_helper_is_blamed_and_this_function_is_judged_with_labkits():
    right = checked(HAND_VALUE, IS_SOFT, DEALER_HITS.format(17), name="dealer_hits").feedback
    assert "Your is_soft does not pass its own check." in right
    assert "With labkit's is_soft, your dealer_hits is right." in right
    wrong = checked(HAND_VALUE, IS_SOFT, DEALER_HITS.format(18), name="dealer_hits")
    assert "with labkit's is_soft, your dealer_hits is still not right" in wrong.feedback
    assert (wrong.suspect_line, wrong.mistake) == (2, None)
