import random
from itertools import islice

import numpy as np
import pytest

from labkit.blackjack import Game, Rules, basic_strategy, copy_the_dealer
from labkit.blackjack.batch_dealing import Shoes, play_shoes, random_below
from labkit.blackjack.chart import MOVES, SITUATIONS, chart_of
from labkit.blackjack.decisions import Decision
from labkit.blackjack.game import RuleFunctions
from labkit.blackjack.rules import CUT_CARD, dealer_hits, new_shoe, pips
from labkit.blackjack.state_table import StateTable


def random_strategy(total, soft, upcard, can_double):
    rng = random.Random(SITUATIONS.index((total, soft, upcard, can_double)))
    return rng.choice(MOVES if can_double else MOVES[:2])


def gains_in_game(shoe, chart, rules):
    """The gain of each round that `Game` plays before it asks for another shoe."""
    functions = RuleFunctions(lambda _: shoe, dealer_hits=lambda cards: dealer_hits(cards, rules))
    game, gains = Game(rules, functions=functions), []
    while True:
        game.deal(1)
        if game.reshuffled:
            return gains
        while game.in_round:
            getattr(game, chart[Decision(game).situation])()
        gains.append(game.gain)


@pytest.mark.parametrize("strategy", [basic_strategy, copy_the_dealer, random_strategy])
@pytest.mark.parametrize("rules", [Rules(), Rules(decks=1, hit_soft_17=False)])
def test_each_round_and_the_cut_card_agree_with_game(strategy, rules):
    rng, chart = random.Random(2), chart_of(strategy)
    shoes = [new_shoe(rules.decks, rng) for _ in range(180 // rules.decks)]
    deal = np.array([[pips(card) - 1 for card in shoe] for shoe in shoes], dtype=np.int8).T
    gains = np.array(list(play_shoes(StateTable(chart, rules), deal, CUT_CARD * len(deal))))
    for shoe, at_table in zip(shoes, gains.T, strict=True):
        assert list(at_table[~np.isnan(at_table)]) == gains_in_game(shoe, chart, rules)


def test_a_table_that_is_short_of_money_does_not_double():
    state_table = StateTable(chart_of(basic_strategy), Rules())
    deal = np.array([[card - 1] * 2 for card in (5, 10, 6, 7, 10, 2)], dtype=np.int8)
    *_, gains = play_shoes(state_table, deal, cut=1, short_of_money=lambda: np.array([False, True]))
    assert list(gains) == [2, 1]


def test_every_shuffle_deals_each_card_once():
    shoes = Shoes(2, 50, np.random.default_rng(3))
    in_order = shoes.cards.copy()
    for _ in range(3):
        dealt = np.array(list(islice(shoes.shuffle_and_deal(), 104)))
        assert (np.sort(dealt, axis=0) == in_order).all()


def test_even_the_first_shuffle_of_a_sorted_shoe_is_fair():
    tables = 40_000
    dealt = np.array(
        list(islice(Shoes(1, tables, np.random.default_rng(4)).shuffle_and_deal(), 52))
    )
    copies = np.array([4] * 9 + [16])
    expected = tables * (np.outer(copies, copies) - np.diag(copies)).ravel() / (52 * 51)
    for place in range(51):
        neighbours = np.bincount(dealt[place] * 10 + dealt[place + 1], minlength=100)
        # Chi-squared with 99 degrees of freedom passes 170 about once in 100,000 times.
        assert ((neighbours - expected) ** 2 / expected).sum() < 170


def test_the_discards_finish_a_round_when_a_single_deck_runs_out():
    dealt = np.array(list(Shoes(1, 3, np.random.default_rng(5)).shuffle_and_deal()))
    assert (dealt[52:90] == dealt[:38]).all()


@pytest.mark.parametrize("count", [1, 3])
def test_random_numbers_are_even_when_many_words_are_left_over(count):
    rng, limit = np.random.default_rng(6), 3 * 2**30
    numbers = np.concatenate([random_below(limit, count, rng) for _ in range(6000 // count)])
    assert np.bincount(numbers // 2**30) == pytest.approx([2000] * 3, abs=150)
