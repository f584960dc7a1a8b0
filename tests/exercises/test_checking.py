import contextlib
import cProfile
import random
import re
import sys
from pathlib import Path

import ipywidgets
import pytest

from labkit import parse_cards
from labkit.exercises import Exercise, register
from labkit.exercises.checking import last_result
from labkit.exercises.current import current_course
from tests.course.samples import IMPORTS, read_samples
from tests.fake_notebook import FakeNotebook, code_cells

ONE_ACE = """
def hand_value(cards):
    print("<b>", cards)
    total = sum(11 if card.value == 14 else min(card.value, 10) for card in cards)
    return total - 10 if total > 21 and any(card.value == 14 for card in cards) else total
"""
FACTORIAL = "def factorial(n):\n    return n * factorial(n - 1) if n else 1"


def result_of(source, expression):
    return FakeNotebook(IMPORTS, source).value(expression)


def sample(exercise, label):
    return next(s for s in read_samples() if (s.exercise, s.label) == (exercise, label))


def test_a_failure_shows_the_smallest_case_and_carries_it_as_data():
    result = result_of(ONE_ACE, "check(hand_value)")
    assert result.feedback.splitlines()[:3] == [
        "hand_value: not yet",
        "  hand_value([A♠ A♥ A♦]) returned 23, but it should return 13.",
        "  Mistake: only one ace is counted down to 1. "
        "What if the total is still over 21 after that?",
    ]
    assert (result.status, result.points) == ("failed", 0)
    assert result.case == (parse_cards("AS AH AD"),)
    assert last_result("hand_value") is result


def test_what_she_printed_is_shown_as_text():
    html = result_of(ONE_ACE, "check(hand_value)")._repr_html_()
    assert "&lt;b&gt; [AS, AH, AD]" in html
    assert "<b>" not in html


def test_a_decorator_that_hides_the_name_does_not_hide_the_exercise():
    source = f"def hidden(f):\n    return lambda n: f(n)\n@hidden\n{FACTORIAL}"
    assert result_of(source, "check(factorial)").status == "passed"


def test_a_function_that_keeps_its_results_passes_every_time():
    results = result_of(f"@functools.cache\n{FACTORIAL}", "[check(factorial) for _ in range(5)]")
    assert {result.status for result in results} == {"passed"}


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("check(factorial(3))", "6 is not an exercise"),
        ("check(print)", "No exercise is called print"),
        ("summary('05')", "The notebooks are 01_string_deck"),
    ],
)
def test_a_wrong_use_says_what_to_do(expression, message):
    with pytest.raises(ValueError, match=message):
        result_of(FACTORIAL, expression)


def test_the_verdict_is_repeatable_and_her_random_numbers_are_left_alone():
    notebook = sample("fair_shuffle", "biased: it favours some orders").notebook()
    feedback = set()
    for seed in range(2):
        random.seed(seed)
        state = random.getstate()
        feedback.add(notebook.value("check(fair_shuffle)").feedback)
        assert random.getstate() == state
    assert len(feedback) == 1


@pytest.mark.parametrize(
    ("source", "name", "advice"),
    [
        ("def card_name(rank):\n raise 'AS'", "card_name", "write return"),
        (
            "def load_pictures(cards, folder):\n return folder / '2C' + '.png'",
            "load_pictures",
            "Join the file's name first",
        ),
        (
            "def make_toggle(table):\n widgets.Button().on_click((lambda button: 0)())",
            "make_toggle",
            "no brackets",
        ),
        (
            "words = ['a', 'b']\ndef yoda_iterative(sentence):\n return ' '.join(words)",
            "yoda_iterative",
            "It works on words, from elsewhere",
        ),
    ],
)
def test_a_beginners_slip_is_explained(source, name, advice):
    assert advice in result_of(source, f"check({name})").feedback


def test_a_shuffle_of_just_52_cards_passes_with_a_remark():
    notebook = sample("shuffle_deck", "passes").notebook()
    result = notebook.value("check(shuffle_deck)")
    assert result.status == "passed"
    assert "expects 52 cards" in result.feedback


def test_a_profiler_is_left_running():
    with cProfile.Profile():
        before = sys.getprofile()
        assert result_of(FACTORIAL, "check(factorial)").status == "passed"
        assert sys.getprofile() is before


def test_her_game_earns_points_by_stage_and_leaves_no_widgets():
    notebook = sample("MyBlackJack", "an illegal bet is taken").notebook()
    widgets = set(ipywidgets.widgets.widget._instances)
    result = notebook.value("check(MyBlackJack)")
    assert (result.status, result.points) == ("failed", 22)
    assert "Stage 7 of 7" in result.feedback
    assert set(ipywidgets.widgets.widget._instances) <= widgets


def test_hints_come_one_at_a_time_and_then_start_again():
    hints = result_of(FACTORIAL, "[hint(factorial) for _ in range(4)]")
    assert {hint.split("\n")[1] for hint in hints[:3]} == set(
        current_course().find("factorial", {}).hints
    )
    assert hints[3] == hints[0]
    assert all(len(each.hints) >= 3 for each in current_course().exercises if not each.about)


def test_a_result_that_is_not_a_pass_holds_the_hints_folded_one_inside_another():
    html = result_of(ONE_ACE, "check(hand_value)")._repr_html_()
    assert re.findall("<summary.*?>(.*?)<", html) == ["Hint 1 of 3", "Hint 2 of 3", "Hint 3 of 3"]
    assert "</details>" * 3 in html
    assert "Hint" not in result_of(FACTORIAL, "check(factorial)")._repr_html_()


def test_the_summary_judges_her_code_as_it_stands():
    source = f"{FACTORIAL}\ndefinitions = 'It calls itself.'\npower = pow"
    summary = result_of(source, "summary('05_recursion')")
    assert (summary.points, summary.possible) == (3, 25)
    assert "Left to do: smallest, sort_numbers, power, yoda_iterative" in repr(summary)
    assert "Run All Cells" in repr(summary)


def solved_recursion():
    notebook = FakeNotebook.of_lesson("05_recursion")
    return notebook.run_solutions(*(e.name for e in current_course().exercises_of("05_recursion")))


def everything_said(notebook):
    said = [repr(notebook.value(call)) for call in ("check(factorial)", "summary('05_recursion')")]
    return [*said, notebook.value("CallTree(factorial, 3)").footer.problem]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("def factorial(n)\n    return 1", "latest factorial has a syntax error"),
        ("Def factorial(n):\n    return 1", "latest factorial has a syntax error"),
        ("def factorail(n):\n    return 1", "You last defined factorail, not factorial"),
        ("df factorial(n):\n    return 1", "latest factorial has a syntax error"),
        ("factorial(n):\n    return 1", "latest factorial has a syntax error"),
        ("def factorail(n)\n    return 1", "latest factorial has a syntax error"),
        ("def factorial(n=Int):\n    return 1", "latest factorial stopped at an error"),
        ("def factoral(n, acc=1):\n    return 1", "You last defined factoral, not factorial"),
        ("def Factorial(n):\n    return 1", "You last defined Factorial, not factorial"),
    ],
)
def test_check_summary_and_panel_all_warn_that_her_latest_code_is_not_what_runs(cell, words):
    notebook = solved_recursion()
    with contextlib.suppress(SyntaxError, NameError):
        notebook.run(cell)
    said = everything_said(notebook)
    assert all(words in text for text in said)
    assert "Left to do: factorial." in said[1]
    assert not any(
        "latest" in text or "last defined" in text
        for text in everything_said(notebook.run(FACTORIAL))
    )


@pytest.mark.parametrize(
    "cell",
    [
        "def factorial2(n): return 1",
        "def test_factorial(): return 1",
        "def factorials(n): return [factorial(n)]",
        "def lower(a, b): return 1",
        "factorials = '1 2 6'",
        "# def factorial(n): an old try\nprint('hi'",
        "class Hand:\n    def smallest(self)",
        "factorial(3",
    ],
)
def test_other_code_with_a_like_name_draws_no_warning(cell):
    notebook = solved_recursion()
    with contextlib.suppress(SyntaxError):
        notebook.run(cell)
    assert not any("last defined" in text or "latest" in text for text in everything_said(notebook))


def test_blank_definitions_and_outlines_are_left_to_do(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = solved_recursion()
    assert "Nothing is left to do" in repr(notebook.value("summary('05_recursion')"))
    notebook.run(
        "definitions = 'Recursion: It calls itself.\\nIteration:\\nInfinite recursion: ...'",
        re.sub(" *#.*\n", "", code_cells("solutions/05_recursion")["smallest"]),
    )
    panel = notebook.value("ReviewPanel()")
    panel.save.click()
    summary = notebook.value("summary('05_recursion')")
    for text in (repr(summary), panel.footer.status):
        assert "Still to be defined: iteration, infinite recursion." in text
        assert "docstring of smallest is still blank: base case, recursive step." in text
    assert "Left to do: definitions, smallest." in repr(summary)
    assert summary.points == 22


def test_two_pictures_that_differ_are_both_shown():
    result = sample("hand_image", "only the last card shows").notebook().value("check(hand_image)")
    assert "Its size is right, but not what it shows." in result.feedback
    assert len(set(re.findall('<img src="(data:image/png[^"]+)"', result._repr_html_()))) == 2


@pytest.fixture
def documented_exercise():
    page = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    FakeNotebook(re.search(r"## Exercises in a file.*?```python\n(.*?)```", page, re.DOTALL)[1])


@pytest.mark.parametrize(
    ("body", "status", "mistake"),
    [
        ("return [card.suit for card in cards].count('H')", "passed", None),
        ("return sum(card.suit in 'HD' for card in cards)", "failed", "counts every red card"),
        ("print(sum(card.suit == 'H' for card in cards))", "failed", "prints instead of returning"),
        ("return 7", "failed", "a parameter is ignored"),
        ("pass", "not started", None),
    ],
)
def test_the_documented_way_to_add_an_exercise(documented_exercise, body, status, mistake):
    result = result_of(f"def count_hearts(cards):\n    {body}", "check(count_hearts)")
    assert (result.status, result.mistake) == (status, mistake)


def test_a_step_with_no_points_is_listed_only_in_a_notebook_that_has_it():
    notebook = solved_recursion()
    register(
        Exercise(name="one", notebook="05_recursion", points=0, solution=abs, cases=lambda: [(1,)])
    )
    assert "one:" not in repr(notebook.value("summary('05_recursion')"))
    notebook.run("def one(n):\n    return 1")
    assert "one: passed, no points" in repr(notebook.value("summary('05_recursion')"))
    assert notebook.value("check(one)").feedback == "one: passed"


@pytest.mark.parametrize(
    ("solution", "case", "wrong"),
    [
        ("[x.deal(), x.deal()]", "Deck()", "[x.deal()]"),
        ("x['z']", "collections.Counter('ab')", "1"),
        ("numpy.array(x) * 2", "[1, 2]", "numpy.array(x)"),
        ("float(x)", "'nan'", "0.0"),
        ("type(x)", "3", "str"),
    ],
)
def test_a_teachers_unusual_arguments_and_results_are_judged_rightly(solution, case, wrong):
    notebook = FakeNotebook(
        IMPORTS,
        "import collections, numpy\nfrom labkit.exercises import Exercise, register",
        f"register(Exercise(name='odd', notebook='n', points=1, cases=lambda: [({case},)],"
        f" solution=lambda x: {solution}))",
    )
    # An answer may not change what it is given, so each works on a copy of its own.
    answer = "import copy\ndef odd(x):\n    x = copy.deepcopy(x)\n    return {}"
    results = [notebook.run(answer.format(body)).value("check(odd)") for body in (solution, wrong)]
    assert [result.status for result in results] == ["passed", "failed"]
