import pytest

from labkit import parse_cards
from labkit.acey_deucy import AceyDeucy


def stacked(cards):
    game = AceyDeucy()
    game.deck = parse_cards(cards)
    return game


def test_a_win_a_loss_and_both_ways_of_passing():
    game = stacked("3C 9D 5H  AS 2C AD  4C 5C  6C 7C  8C 9C TC")
    for move in ["deal", "hit", "deal", "hit", "deal", "pass_round", "deal", "deal"]:
        getattr(game, move)()
    assert (game.results, game.score) == (["win", "loss", "pass", "pass"], 0)
    assert game.table == parse_cards("8C 9C")


def test_the_chance_comes_from_the_cards_left():
    game = stacked("9D 3C  5H 9S 2C 8C")
    game.deal()
    assert game.chance() == 0.5


def test_the_deck_is_reshuffled_before_it_runs_out():
    game = AceyDeucy()
    notices = []
    for _ in range(18):
        game.deal()
        notices.append(game.reshuffled)
        game.hit()
    assert notices == [False] * 17 + [True]
    assert len(set(game.deck + game.table)) == 52


@pytest.mark.parametrize("move", ["hit", "pass_round", "chance"])
def test_nothing_can_be_played_before_a_deal(move):
    with pytest.raises(ValueError, match="Deal first"):
        getattr(AceyDeucy(), move)()


@pytest.mark.parametrize("move", ["hit", "pass_round", "deal"])
def test_a_rule_that_raises_changes_nothing(move):
    game = AceyDeucy(total_score=lambda results: 1 / 0)
    game.deal()
    before = (list(game.deck), list(game.table), [], True)
    with pytest.raises(ZeroDivisionError):
        getattr(game, move)()
    assert (game.deck, game.table, game.results, game.in_round) == before
