import ast
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from labkit.course import load_course
from labkit.exercises.current import current_course
from labkit.grading.ledger.courses import settle_course
from labkit.grading.ledger.database import open_ledger
from labkit.grading.marks import Mark, Student, StudentReport
from labkit.grading.reports.similarity import alike_games
from tests.course.samples import read_samples
from tests.fake_notebook import code_cells
from tests.grading.handing_in import Notebook, lay_out

LESSONS = {
    "MyBlackJack": "06_blackjack",
    "MyAceyDeucy": "04_acey_deucy",
    "MyDeck": "01_string_deck",
}
SOLUTION = code_cells("solutions/06_blackjack")["MyBlackJack"]
# Model-written games, no one of them a copy of another.
GAMES = [
    game
    for path in sorted(Path(__file__).parents[3].glob("benchmarks/answers/*/course.txt"))
    for game in re.findall(
        r"(?ms)^# %% MyBlackJack:.*?\n(.*?)(?=^# %%|\Z)", path.read_text("utf-8")
    )
]


def kept(course):
    with tempfile.TemporaryDirectory() as scratch, open_ledger(Path(scratch)) as ledger:
        return settle_course(ledger, course, 20, Path(scratch))[1]


COURSE = kept(current_course())


def alike(*sources, exercise="MyBlackJack", status="passed", course=COURSE):
    marks = [Mark(LESSONS[exercise], exercise, status, 1, 1, source=each) for each in sources]
    return alike_games(
        course, [StudentReport(Student(f"s{n}"), [mark]) for n, mark in enumerate(marks)]
    )


def disguised(source):
    """With other names, docstrings and layout, no comments, and the methods in reverse."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    variables = {n.arg for n in nodes if isinstance(n, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
            node.attr = f"my_{node.attr}"
        elif isinstance(node, ast.Name) and node.id in variables:
            node.id = f"the_{node.id}"
        elif isinstance(node, ast.arg):
            node.arg, node.annotation = f"the_{node.arg}", ast.Name("object")
        elif isinstance(node, ast.ClassDef):
            for method in (each for each in node.body if isinstance(each, ast.FunctionDef)):
                method.name = method.name if "__" in method.name else f"my_{method.name}"
                method.body.insert(0, ast.Expr(ast.Constant("All my own work.")))
            node.body.reverse()
    return "import random\n" + ast.unparse(tree)


def test_independent_games_are_not_alike():
    assert len(GAMES) >= 10
    assert alike(*GAMES) == []


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_a_disguised_copy_is_found_among_the_others(number):
    copied = alike(*GAMES, disguised(GAMES[number]))
    assert copied == [("MyBlackJack", sorted([f"s{number}", f"s{len(GAMES)}"]), False)]


@pytest.mark.parametrize("exercise", ["MyBlackJack", "MyAceyDeucy"])
def test_one_copy_of_the_solution_is_enough(exercise):
    solution = code_cells(f"solutions/{LESSONS[exercise]}")[exercise]
    assert alike(disguised(solution), exercise=exercise) == [(exercise, ["s0"], True)]


def test_a_variable_may_be_renamed_in_one_method_only():
    renamed = SOLUTION.replace("def hit(self, button)", "def hit(self, _)")
    assert alike(renamed, SOLUTION) == [("MyBlackJack", ["s0", "s1"], True)]


def test_helpers_may_come_in_any_order():
    helpers = ["START = 1000\n", "def money(n):\n    return f'${n}'\n"]
    assert alike("".join([*helpers, GAMES[0]]), "".join([GAMES[0], *helpers[::-1]])) != []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hand_value(self.player) > 21", "hand_value(self.dealer) > 21"),
        ("on_click(self.hit)", "on_click(self.stand)"),
        ("> 21", ">= 22"),
        ("You win!", "Well done!"),
    ],
)
def test_any_other_change_makes_another_game(old, new):
    assert alike(SOLUTION.replace(old, new)) == []


def test_starters_and_the_lessons_examples_are_alike_by_nature():
    cells = code_cells("06_blackjack")
    example = next(cell for cell in cells.values() if cell.startswith("class HighCard"))
    stage_1 = example.replace(
        "        controls =",
        "".join(
            f'        self.{move}_button = widgets.Button(description="{move.title()}")\n'
            f"        self.{move}_button.on_click(self.{move})\n"
            for move in ("deal", "hit", "stand")
        )
        + "        self.player = []\n        self.dealer = []\n        self.in_round = False\n"
        + "        controls =",
    )
    for source in cells["MyBlackJack"], example, stage_1:
        assert alike(source, source, status="failed") == []


def test_short_classes_are_alike_by_nature():
    deck = code_cells("solutions/01_string_deck")["MyDeck"]
    assert alike(deck, deck, exercise="MyDeck") == []
    plainest = next(s.prelude for s in read_samples() if s.exercise == "MyAceyDeucy")
    plainest = plainest[plainest.index("class Right") :]
    assert alike(plainest, plainest, exercise="MyAceyDeucy") == []


@pytest.mark.parametrize("source", ["", "class (", "\0", "x = " + "1 + " * 900 + "1", "'\\d'"])
def test_code_that_cannot_be_compared_is_left_out(source):
    assert alike(source, source) == []


@pytest.mark.parametrize("settings", [b"", b'drop = ["is_soft"]'])
def test_a_copy_of_the_teachers_own_solution_is_found(tmp_path, settings):
    files = {
        "course.toml": settings,
        "06_blackjack.ipynb": Notebook("06_blackjack"),
        "solutions/06_blackjack.ipynb": Notebook("solutions/06_blackjack", MyBlackJack=GAMES[0]),
    }
    course = kept(load_course(lay_out(tmp_path, files) / "course.toml"))
    for game in (GAMES[0], SOLUTION):
        assert alike(game, course=course) == [("MyBlackJack", ["s0"], True)]


def test_without_the_solutions_students_are_still_compared():
    course = replace(COURSE, solved={})
    assert alike(SOLUTION, SOLUTION, GAMES[0], course=course) == [
        ("MyBlackJack", ["s0", "s1"], False)
    ]


def test_without_the_lesson_only_a_game_that_passes_is_known_to_be_no_starter():
    course = replace(COURSE, given={}, solved={})
    assert alike(GAMES[0], GAMES[0], status="failed", course=course) == []
    assert alike(GAMES[0], GAMES[0], course=course) == [("MyBlackJack", ["s0", "s1"], False)]
