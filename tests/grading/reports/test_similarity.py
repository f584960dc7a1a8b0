import random
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from labkit.course import load_course
from labkit.exercises.current import current_course
from labkit.grading.ledger.courses import settle_course
from labkit.grading.ledger.database import open_ledger
from labkit.grading.marks import Mark, StudentsAnswer
from labkit.grading.reports.similarity import SOLUTION, alike_pairs
from tests.fake_notebook import code_cells
from tests.grading.copies import GAMES, disguised
from tests.grading.handing_in import BLACKJACK, Notebook, lay_out

OUR_GAME = code_cells(f"solutions/{BLACKJACK}")["MyBlackJack"]


def kept(course):
    with tempfile.TemporaryDirectory() as scratch, open_ledger(Path(scratch)) as ledger:
        return settle_course(ledger, course, 20, Path(scratch))[1]


COURSE = kept(current_course())


def alike(*sources, exercise="MyBlackJack", course=COURSE):
    """The pairs in order. A student is called by the place of the source."""
    [lesson] = [item.notebook for item in course.items if item.name == exercise]
    marks = [Mark(lesson, exercise, "passed", 1, 1, source=each) for each in sources]
    pairs = alike_pairs(course, [StudentsAnswer(*each) for each in enumerate(marks)])
    return [{answer.student for answer in pair.answers} for pair in pairs]


@pytest.mark.parametrize("seed", range(5))
def test_every_disguised_copy_ranks_above_every_independent_pair(seed, monkeypatch):
    monkeypatch.setattr("labkit.grading.reports.similarity.LEAST_SHARE", 0.01)
    chance, count = random.Random(seed), len(GAMES)
    copied = chance.sample(range(count), 6)
    ranked = alike(*GAMES, *(disguised(GAMES[number], chance) for number in copied))
    copies = [{number, count + place} for place, number in enumerate(copied)]
    assert sorted(map(sorted, ranked[:6])) == sorted(map(sorted, copies))
    assert ranked[6:]


def test_of_the_independent_games_only_two_that_differ_in_a_few_lines_are_listed():
    assert len(GAMES) >= 10
    assert alike(*GAMES) == [{4, 7}]


def test_each_of_nine_copies_with_a_changed_message_is_listed():
    copies = [GAMES[0].replace("Bad bet!", f"No bet {n}") for n in range(9)]
    assert set().union(*alike(*copies, GAMES[0], *GAMES[1:7])) == set(range(10))


def test_a_copy_with_lines_added_and_taken_out_is_listed():
    changed = GAMES[0].replace("self.show()\n", "self.show()\n        print(self.bet + 1)\n")
    changed = changed.replace("self.shoe = new_shoe(6)", "pass")
    assert alike(changed, *GAMES[:4]) == [{0, 1}]


def test_what_most_of_the_class_wrote_is_left_out():
    assert alike(*[GAMES[0]] * 12, GAMES[3], GAMES[3]) == [{12, 13}]


def test_what_the_hand_out_shows_is_left_out():
    shown = replace(COURSE, given={BLACKJACK: [GAMES[0]]})
    assert alike(GAMES[0], GAMES[0], course=shown) == []
    for cell in code_cells(BLACKJACK).values():
        assert alike(cell, cell) == []


def test_short_answers_are_alike_by_nature():
    for item in COURSE.items:
        if not item.written and item.name not in ("MyBlackJack", "MyAceyDeucy"):
            solution = code_cells(f"solutions/{item.notebook}")[item.name]
            assert alike(solution, solution, exercise=item.name) == []


@pytest.mark.parametrize("source", ["", "class (", "\0", "x = " + "1 + " * 900, "'\\", '"' * 30001])
def test_any_text_can_be_compared(source):
    assert alike(source, source) == []


def test_a_copy_with_a_syntax_error_is_listed():
    assert alike(re.sub(":\n", "\n", GAMES[0], count=3), *GAMES[:4]) == [{0, 1}]


def test_a_copy_of_labkits_solution_or_the_teachers_is_listed(tmp_path):
    files = {
        "course.toml": b'drop = ["is_soft"]',
        f"{BLACKJACK}.ipynb": Notebook(BLACKJACK),
        f"solutions/{BLACKJACK}.ipynb": Notebook(f"solutions/{BLACKJACK}", MyBlackJack=GAMES[0]),
    }
    course = kept(load_course(lay_out(tmp_path, files) / "course.toml"))
    for game in (GAMES[0], OUR_GAME):
        assert alike(disguised(game, random.Random(0)), course=course) == [{0, SOLUTION}]
