import random

import pytest
from ipywidgets.widgets.widget import _instances

from labkit import parse_cards
from labkit.widgets import AceyDeucyTable
from tests.fake_notebook import FakeNotebook


def stacked(cards, **functions):
    table = AceyDeucyTable(**functions)
    table.game.deck = parse_cards(cards)
    table.deal.click()
    return table


def test_only_deal_is_open_at_first():
    table = AceyDeucyTable()
    table.hit.click()
    assert (table.deal.disabled, table.hit.disabled, table.pass_round.disabled) == (0, 1, 1)
    assert len(table.game.deck) == 52


def test_a_win_and_a_tie_with_an_ace():
    table = stacked("9C 3H 7D AS 2D AH")
    table.hit.click()
    assert table.surface.message == "7♦ is between 9♣ and 3♥. You win!"
    table.deal.click()
    table.hit.click()
    assert table.surface.message == "A♥ is not between A♠ and 2♦. You lose."
    assert table.footer.status == "Score 0: won 1, lost 1, passed 0."


def test_dealing_again_passes_and_a_low_deck_is_reshuffled_with_a_notice():
    table = stacked("9C 3H 7D AS")
    table.deal.click()
    assert table.surface.message.startswith("You passed. The deck ran low")
    assert (table.game.results, len(table.game.deck)) == (["pass"], 50)


def test_the_chance_comes_from_the_cards_left():
    table = stacked("4S JD 2C 5H 9D JC KS")
    assert "chance" not in table.footer.status
    table.show_chance.value = True
    assert table.footer.status.endswith("Your chance of winning is 40.0%, or 2 in 5.")


def test_her_rule_decides_even_when_it_is_wrong():
    table = stacked("9C 3H KD", is_between=lambda card, first, second: True)
    table.hit.click()
    assert table.surface.message.startswith("Your is_between says that K♦ is between")
    assert table.game.score == 1


def test_a_rule_that_raises_changes_nothing():
    table = stacked("9C 3H 7D", total_score=lambda results: results[5])
    table.hit.click()
    assert "IndexError" in table.footer.problem
    assert (table.game.in_round, table.game.deck) == (True, parse_cards("7D"))


def test_a_broken_chance_does_not_stop_the_game():
    table = stacked("9C 3H 7D", win_chance=lambda first, second, remaining: 1 / len([]))
    assert "ZeroDivisionError" in table.footer.problem
    table.hit.click()
    assert (table.game.score, table.footer.problem) == (1, "")


def test_a_thousand_clicks_make_no_widgets_and_no_problems():
    table = AceyDeucyTable()
    table.show_chance.value = True
    before = len(_instances)
    for button in random.Random(4).choices([table.deal, table.hit, table.pass_round], k=1000):
        button.click()
        assert table.footer.problem == ""
    assert len(_instances) == before
    table.new_game.click()
    assert (table.game.results, len(table.game.deck)) == ([], 52)


def after_a_win_worth_7():
    notebook = FakeNotebook("def total_score(results): print(results); return 7 * len(results)")
    table = stacked("9C 3H 7D 2C 3C 4C", total_score=notebook["total_score"])
    table.hit.click()
    assert (table.surface._page_rows[0][0], table.footer.printed) == ("Score 7", "['win']\n")
    return notebook, table


@pytest.mark.parametrize(
    "click", [lambda t: t.deal.click(), lambda t: t.show_chance.set_trait("value", True)]
)
def test_a_mended_score_shows_at_the_next_click(click):
    notebook, table = after_a_win_worth_7()
    notebook.run("def total_score(results): return results.count('win')")
    click(table)
    assert table.surface._page_rows[0][0] == "Score 1"
    assert table.footer.status.startswith("Score 1:")


def test_a_broken_score_is_not_shown_as_the_old_one():
    notebook, table = after_a_win_worth_7()
    notebook.run("def total_score(results): return 1 / 0")
    table.deal.click()
    assert "ZeroDivisionError" in table.footer.problem
    assert (table.surface._page_rows[0][::2], table.footer.status) == (
        ["Score ?", "2C empty 3C"],
        "",
    )
