import tracemalloc

import numpy as np
import pytest

from labkit.blackjack import Rules, basic_strategy, copy_the_dealer, exact_return, simulate
from labkit.blackjack.chart import chart_of
from labkit.blackjack.simulator import bankrolls


@pytest.mark.parametrize(
    ("strategy", "rules"), [(basic_strategy, Rules()), (copy_the_dealer, Rules(1, False))]
)
def test_fresh_shoes_agree_with_the_exact_return(strategy, rules):
    result = simulate(strategy, 3_000_000, rules, seed=1, fresh_shoe=True)
    assert abs(result.mean - exact_return(strategy, rules)) < 4 * result.stderr < 0.003


def test_a_seed_repeats_a_run():
    first, again, other = (simulate(basic_strategy, 300_000, seed=seed) for seed in (7, 7, 8))
    assert first == again != other


@pytest.mark.parametrize("rounds", [1, 2, 4097, 2e5])
def test_it_plays_just_the_rounds_asked_for(rounds):
    result = simulate(basic_strategy, rounds, seed=0)
    assert result.rounds == rounds
    assert 2 * result.mean * rounds == pytest.approx(round(2 * result.mean * rounds))


def test_the_standard_error_is_the_spread_between_runs():
    runs = [simulate(copy_the_dealer, 20_000, Rules(decks=1), seed) for seed in range(30)]
    assert np.std([run.mean for run in runs], ddof=1) == pytest.approx(runs[0].stderr, rel=0.35)


def test_more_rounds_take_no_more_memory():
    def peak(rounds):
        tracemalloc.start()
        simulate(copy_the_dealer, rounds, seed=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(4_000_000) < 1.2 * peak(400_000)


@pytest.mark.parametrize("rounds", [0, -5, 1.5, "100", None, True, float("inf"), float("nan")])
def test_a_bad_number_of_rounds_is_refused(rounds):
    with pytest.raises(ValueError, match="rounds must be a whole number"):
        simulate(copy_the_dealer, rounds)


def test_a_bad_seed_and_an_outsize_shoe_are_refused():
    with pytest.raises(ValueError, match="seed must be"):
        simulate(copy_the_dealer, 10, seed="lucky")
    with pytest.raises(ValueError, match="up to 1000 decks"):
        simulate(copy_the_dealer, 10, Rules(decks=1001))


def test_players_bet_only_what_they_have():
    money = bankrolls(chart_of(basic_strategy), Rules(), players=200, rounds=300, bet=100, seed=1)
    before, gains = money[:, :-1], np.diff(money)
    assert money.shape == (200, 301) and (money[:, 0] == 1000).all() and money.min() == 0
    assert set(gains[before >= 200]) == {-200, -100, 0, 100, 150, 200}
    assert set(gains[(before >= 100) & (before < 200)]) == {-100, 0, 100, 150}
    assert set(gains[before < 100]) == {0}


def test_bankrolls_sink_at_the_rate_of_the_exact_return():
    money = bankrolls(chart_of(copy_the_dealer), Rules(), players=2000, rounds=200, bet=1, seed=1)
    assert np.diff(money).mean() == pytest.approx(exact_return(copy_the_dealer), abs=0.006)
