import pytest

from labkit.course.blackjack import MY_BLACKJACK
from labkit.exercises.checking import judge
from labkit.exercises.current import current_course
from tests.course.samples import read_samples
from tests.fake_notebook import FakeNotebook

GAMES = [sample for sample in read_samples() if sample.exercise == "MyBlackJack"]
RULES = ("new_shoe", "hand_value", "is_soft", "dealer_hits", "settle")


def verdict(sample):
    answer = sample.notebook()["MyBlackJack"]
    return judge(current_course(), MY_BLACKJACK, answer, find_line=False)


def test_the_solution_passes_with_no_remark():
    notebook = FakeNotebook.of_lesson("06_blackjack").run_solutions(*RULES, "MyBlackJack")
    assert notebook.value("check(MyBlackJack)").feedback == "MyBlackJack: passed, 25 of 25 points"


@pytest.mark.parametrize(
    ("mistake", "points"),
    [
        ("the bet box is read in mid-round", [22, 22]),
        ("no new shoe when the cards run out", [23, 23, 23, 23]),
        ("cards are not shown", [20, 20, 20, 21, 20]),
        ("the hole card is given away", [20, 20, 20, 21, 23, 20, 20]),
        ("the hole card is not turned over", [20]),
    ],
)
def test_one_fault_costs_one_stage(mistake, points):
    assert [verdict(sample).points for sample in GAMES if sample.label == mistake] == points


@pytest.mark.parametrize("does", ["self.draw()", "self.bankroll -= 1", "1 / 0"])
def test_the_moves_are_listed_up_to_the_first_wrong_one(does):
    source = f"""
        class MyBlackJack(Working):
            def hit(self, button):
                if not self.player:
                    {does}
                super().hit(button)
    """
    assert "were: Hit, before any Deal.\n" in verdict(GAMES[0]._replace(source=source)).feedback
