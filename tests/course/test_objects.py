"""What the checks of the lesson on objects say of a beginner's slips, which are model-written."""

import pytest

from tests.fake_notebook import FakeNotebook, code_cells

SOLVED = code_cells("solutions/08_objects")


@pytest.fixture
def notebook():
    names = ["CardPile", "higher_or_lower", "Round", "RoundWithDouble"]
    return FakeNotebook.of_lesson("08_objects").run_solutions(*names)


def checked(notebook, name, right, wrong):
    assert right in SOLVED[name]
    return notebook.run(SOLVED[name].replace(right, wrong)).value(f"check({name})")


def test_a_subclass_of_an_earlier_class_is_told_so(notebook):
    assert "earlier" not in notebook.value("check(RoundWithDouble)").feedback
    notebook.run_solutions("Round")
    assert "still built on an earlier Round" in notebook.value("check(RoundWithDouble)").feedback


def test_no_line_of_the_given_game_is_blamed(notebook):
    late = "lambda b: (self.game.play(move), self.show()))"
    result = checked(notebook, "ButtonView", "self.clicked)", late)
    assert "Your view should show 25." in result.feedback and "in HigherOr" not in result.feedback


def test_a_pile_in_place_of_its_cards(notebook):
    assert (
        "Its list is its .cards" in checked(notebook, "ButtonView", "pile.cards", "pile").feedback
    )


def test_what_should_be_printed_is_said_in_words(notebook):
    result = checked(notebook, "play_in_console", "print(label, pile)", "print(pile)")
    assert "play_in_console(game) should print 'Cards' at least 2 times." in result.feedback


def test_a_view_that_names_a_move_is_told_so_and_loses_nothing(notebook):
    result = checked(notebook, "play_in_console", '"? "', '" Hit? "')
    assert result.points == 4 and "mentions a move" in result.feedback


def test_a_game_on_the_students_own_hand_is_told_if_that_failed_its_check():
    notebook = FakeNotebook.of_lesson("06_blackjack")
    notebook.run("class Hand:\n    def __init__(self, cards): 1 / 0")
    notebook.run("class MyBlackJack:\n    def __init__(self, shoe): Hand(shoe)")
    notebook.value("check(Hand)")
    assert "your Hand, which did not pass" in notebook.value("check(MyBlackJack)").feedback
