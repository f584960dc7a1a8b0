import os
import random
import re
import sys
from contextlib import closing
from pathlib import Path
from textwrap import dedent

import ipywidgets
import pytest

from labkit.exercises import Exercise, Mistake, register
from labkit.exercises.comparing import Example
from labkit.exercises.repair.further_cases import further_examples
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
        ('best = ""', "best = 0", 6, "right value"),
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


def test_two_slips_get_no_line():
    assert checked(TIE.replace("best.lower()", "best.upper()")).suspect_line is None


MISLEADING = {
    "a swap under the if, where a new comparison would make another kind of sort": """
        def selection_sort(hand):
            for place in range(len(hand)):
                low = place
                for look in range(place + 1, len(hand)):
                    if hand[look].rank < hand[low].rank:
                        low = look
                        hand[place], hand[low] = hand[low], hand[place]  # indented
    """,
    "a limit on the passes, whose counter every mend would put out of use": """
        def bubble_sort(hand):
            done = 0
            for _ in hand:
                done += 1
                for at in range(len(hand) - 1):
                    if hand[at].rank > hand[at + 1].rank:
                        hand[at], hand[at + 1] = hand[at + 1], hand[at]
                if done > 11:
                    break
    """,
    "a base case with a wrong result, which a new one would hide": """
        def smallest(items):
            if len(items) == 1:
                return 0  # right value
            others = smallest(items[1:])
            return min(others, items[0])
    """,
    "a loop that never moves on": """
        def in_rows(cards, size):
            rows = []
            at = 0
            while at < len(cards):  # change at each turn
                rows.append(cards[at : at + size])
            return rows
    """,
    "a start that is too far on, which could also be made up for where it is used": """
        def longest_word(text):
            words = text.lower().split()
            best = ""
            at = len(words)  # off by one
            while at >= 0:
                if len(words[at]) >= len(best):
                    best = words[at]
                at -= 1
            return best
    """,
    "a test with nothing after it": """
        def is_between(card, a, b):
            if a.value < b.value:
                if a.value < card.value < b.value:  # when this test fails
                    return True
            else:
                return b.value < card.value < a.value
    """,
    "a deck in another order, which lacks no step": """
        class MyDeck:
            def __init__(self):
                self.cards = [Card(low + suit) for low in range(13) for suit in (0, 13, 26, 39)]

            def deal(self):
                return self.cards.pop(0)
    """,
    "equal numbers are lost, and either of two lines could keep them": """
        def sort_numbers(items):
            if not items:
                return []
            low = [item for item in items[1:] if item < items[0]]
            high = [item for item in items[1:] if item > items[0]]
            return sort_numbers(low) + [items[0]] + sort_numbers(high)
    """,
}


@pytest.mark.parametrize("kind", MISLEADING)
def test_only_the_line_with_a_comment_is_marked_and_its_question_fits(kind):
    source = dedent(MISLEADING[kind]).strip()
    result = checked(source, name=re.findall(r"\w+", source)[1])
    marked = re.findall(r"→ .*", result.feedback)
    assert result.status == "failed"
    assert len(marked) == source.count("#"), result.feedback
    for line in marked:
        assert re.search(f"Look at line .*{line.split('# ')[1]}", result.feedback)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("self.cards.pop", "self.spare.pop", 8, "attribute"),
        ("self.cards = []", "cards = []", 4, "belong to an object"),
        ("self.cards = []", "pass", 2, "missing from this method"),
    ],
)
def test_a_slip_in_a_class_is_found_in_its_method(right, wrong, line, words):
    source = """class MyDeck:
        def __init__(self):
            self.spare = []
            self.cards = []
            for rank in range(52):
                self.cards.append(Card(rank))
        def deal(self):
            return self.cards.pop(0)
    """
    result = checked(source.replace(right, wrong), name="MyDeck")
    assert re.search(f"Look at line {line}: .*{words}", result.feedback), result.feedback


def test_an_edit_that_passes_only_the_listed_cases_is_no_mend():
    def add(*numbers):
        cases = [(n,) for n in numbers]
        register(
            Exercise(
                name="fee", notebook="w", points=1, solution=lambda n: n * 3, cases=lambda: cases
            )
        )

    add(1, 2, 9)
    lucky = "def fee(n):\n    if n < 3:\n        return 3 * n\n    return 26"
    assert checked(lucky, name="fee").suspect_line is None
    assert checked("def fee(n):\n    return 4 * n", name="fee").suspect_line == 2


def test_further_cases_keep_to_what_is_true_of_all_the_cases():
    cases = [([1, 5], 0), ([2, 3, 4], 2), ([0, 2, 6, 7, 9], 1), ([8], 0), ([3, 4, 5, 9], 3)]
    exercise = Exercise(name="a", points=1, solution=lambda items, n: 1 / (len(items) - 2))
    further = further_examples(exercise, [Example(case, None) for case in cases])
    assert any(example.case not in cases for example in further)
    for (items, place), expected, *_ in further:
        assert items == sorted(set(items))
        assert place < len(items)
        assert expected == 1 / (len(items) - 2)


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
    monkeypatch.setattr("labkit.exercises.copying.program.listing_of", lambda statement: 1 / 0)
    result = checked(TIE)
    assert (result.status, result.case, result.suspect_line) == ("failed", ("aa bb",), None)


def test_the_marked_line_is_shown_as_text():
    html = checked(TIE.replace("(best):", "(best):  # <b>"))._repr_html_()
    assert "&gt;= len(best):  # &lt;b&gt;" in html


def test_the_same_is_found_whatever_the_random_state():
    found = set()
    for seed in range(2):
        random.seed(seed)
        found.add(checked(TIE).feedback)
    assert len(found) == 1


def test_trials_have_their_own_copy_of_plain_data():
    setup = """
        seen, counts, calls = [], {"all": [0]}, 0
        def note(text):
            global calls
            calls += 1
            seen.append(text)
            counts["all"][0] += 1
    """
    notebook = FakeNotebook(IMPORTS, setup, TIE.replace('best = ""', 'best = note(text) or ""'))
    assert notebook.value("check(longest_word)").suspect_line == 8
    assert notebook["calls"] == len(notebook["seen"]) == notebook["counts"]["all"][0]
    assert notebook["calls"] == 9  # The eight cases, and one replay for the plain facts.


# The student's code never reaches the last line, but an edit of the test before it does.
WITH_A_BRANCH = """
def longest_word(text):
    if len(text) < 0:
        {}
    return max(["", *text.split()], key=len)
"""
BELONGINGS = """
import os, pathlib, sqlite3, sys, own_module
from os import remove
from own_module import SEEN, forget
from PIL import Image
db = sqlite3.connect(":memory:")
db.execute("create table marks as select 1")
kept = {"db": db}
log = open("log.txt", "w")
essay = pathlib.Path("essay.txt")
"""


@pytest.mark.parametrize(
    "harm",
    [
        "db.execute('delete from marks')",
        "kept['db'].execute('delete from marks')",
        "import sqlite3; sqlite3.connect('new.db').execute('create table t (a)')",
        "open('essay.txt', 'w')",
        "print('x', file=log)",
        "os.remove('essay.txt')",
        "remove('essay.txt')",
        "essay.unlink()",
        "essay.write_text('')",
        "essay.open('w')",
        "essay.replace('moved.txt')",
        "list(map(pathlib.Path.unlink, [essay]))",
        "Image.new('L', (1, 1)).save('essay.txt', 'PNG')",
        "own_module.SEEN.clear()",
        "from own_module import SEEN; SEEN.clear()",
        "forget()",
        "sys.path.clear()",
        "os.environ.pop('OWN')",
        "eval('essay.unlink()')",
        "exec('essay.unlink()')",
        "getattr(essay, 'unlink')()",
        "__import__('os').remove('essay.txt')",
        "print.__self__.open('essay.txt', 'w')",
    ],
)
def test_no_trial_harms_what_belongs_to_the_student(harm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("OWN", "1")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    files = {"essay.txt": "mine", "own_module.py": "SEEN = [1]\ndef forget():\n    SEEN.clear()"}
    for name, text in files.items():
        Path(name).write_text(text)
    notebook = FakeNotebook(IMPORTS, BELONGINGS, WITH_A_BRANCH.format(harm))
    with closing(notebook["db"]) as db, notebook["log"]:
        assert notebook.value("check(longest_word)").status == "failed"
        assert db.execute("select * from marks").fetchall() == [(1,)]
    assert sys.modules.pop("own_module").SEEN == [1]
    assert (sys.path[0], os.environ["OWN"]) == (str(tmp_path), "1")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files | {"log.txt": ""}


def test_that_branch_is_run_by_a_trial_if_it_is_harmless(monkeypatch):
    calls = []
    monkeypatch.setattr(random, "note", calls.append, raising=False)
    checked(WITH_A_BRANCH.format("random.note(1)"))
    assert calls


def test_there_is_no_search_in_code_that_names_the_open_that_ipython_gives(tmp_path):
    cell = """
        from labkit import check
        def factorial(n):
            if n < 0:
                open("log.txt", "w")
            return 0 if n == 0 else n * factorial(n - 1)
        print(check(factorial).suspect_line)
    """
    assert run_in_ipython(cell, folder=tmp_path).split() == ["None"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("path", ["folder / name", "os.path.join(folder, name)"])
def test_code_that_only_reads_pictures_gets_its_line(path):
    source = f"""def load_pictures(cards, folder):
        pictures = dict()
        for card in cards[1:]:
            name = str(card) + ".png"
            pictures[str(card)] = Image.open({path}).convert("RGBA")
        return pictures"""
    result = checked("import os\nfrom PIL import Image", source, name="load_pictures")
    assert result.suspect_line == 3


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


def test_a_helper_that_trials_may_not_run_is_not_blamed():
    is_soft = """
        import os
        from labkit.blackjack import rules
        def is_soft(cards):
            return os.getpid() > 0 and rules.is_soft(cards)
    """
    result = checked(HAND_VALUE, is_soft, DEALER_HITS.format(18), name="dealer_hits")
    assert result.status == "failed"
    assert "is_soft" not in result.feedback


def test_a_wrong_helper_is_blamed_and_this_function_is_judged_with_labkits():
    right = checked(HAND_VALUE, IS_SOFT, DEALER_HITS.format(17), name="dealer_hits").feedback
    assert "Your is_soft does not pass its own check." in right
    assert "With labkit's is_soft, your dealer_hits is right." in right
    wrong = checked(HAND_VALUE, IS_SOFT, DEALER_HITS.format(18), name="dealer_hits")
    assert "with labkit's is_soft, your dealer_hits is still not right" in wrong.feedback
    assert (wrong.suspect_line, wrong.mistake) == (2, None)


def test_a_counter_is_not_blamed_for_the_limit_that_it_is_tested_against():
    source = """
        def bubble_sort(cards):
            passes = 0
            while cards != sorted(cards) and passes < 5:
                for i in range(len(cards) - 1):
                    if cards[i] > cards[i + 1]:
                        cards[i], cards[i + 1] = cards[i + 1], cards[i]
                passes += 1
    """
    assert checked(source, name="bubble_sort").suspect_line in (None, 3)


def test_a_change_that_is_needed_on_two_lines_names_both():
    source = "def power(x, n):\n    if n < 2:\n        return 1\n    return x * power(x, n - 2)"
    assert "A small change there and on line 4 makes" in checked(source, name="power").feedback


def test_a_mend_does_not_leave_a_best_so_far_unused():
    source = """
        def selection_sort(cards):
            for i in range(len(cards) - 1):
                lowest = i
                for j in range(i + 1, len(cards)):
                    if cards[j].rank < cards[i].rank:
                        lowest = j
                cards[i], cards[j] = cards[j], cards[i]
    """
    result = checked(source, name="selection_sort")
    assert (result.suspect_line, result.facts) == (None, ("a variable is never read",))
