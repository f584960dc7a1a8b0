import random

import pytest

from labkit.cards import ordering
from labkit.tracing.sorting.deals import ORDERS, make_deal
from labkit.tracing.sorting.growth import SIZES, measure_growth
from labkit.tracing.sorting.landings import (
    expected_at_home,
    landings_of_ours,
    measure_landings,
    verdict,
)
from tests.tracing.sorting import styles


@pytest.fixture(autouse=True)
def seeded():
    random.seed(2)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("size", [1, 2, 8, 52])
def test_a_deal_has_that_many_different_cards(size, order):
    deal = make_deal(size, order, random.Random(0))
    assert len(deal) == len(set(deal)) == size
    if size > 2:
        assert (deal == sorted(deal)) == (order == "Sorted")
        assert (deal == sorted(deal, reverse=True)) == (order == "Reversed")


def test_growth_matches_the_theory():
    selection = measure_growth(ordering.selection_sort, "Shuffled", seed=1)
    assert selection.comparisons == {n: n * (n - 1) / 2 for n in SIZES}
    bubble = measure_growth(ordering.bubble_sort, "Sorted", seed=1)
    assert bubble.comparisons == {n: n - 1 for n in SIZES}
    merge = measure_growth(styles.merge_returning, "Shuffled", seed=1)
    assert merge.comparisons[52] < 52 * 6
    assert selection.problem == bubble.problem == merge.problem == ""


def test_growth_stops_at_an_error_and_warns_of_a_sort_that_does_not_sort():
    broken = measure_growth(lambda cards: cards[9 if len(cards) == 8 else 0], "Sorted", seed=1)
    assert list(broken.comparisons) == [2, 4]
    assert broken.problem.startswith("With 8 cards: Your code raised IndexError")
    assert "did not sort a deal of 2" in measure_growth(lambda cards: None, "Reversed", 1).problem


@pytest.mark.parametrize("swaps", [0, 5, 26, 100])
def test_the_measurement_meets_the_formula(swaps):
    assert expected_at_home(swaps) == pytest.approx(52 * (1 / 52 + 51 / 52 * (25 / 26) ** swaps))
    assert landings_of_ours(swaps).at_home == pytest.approx(expected_at_home(swaps), abs=0.25)


def swap_with_any(cards):
    for i in range(len(cards)):
        j = random.randrange(len(cards))
        cards[i], cards[j] = cards[j], cards[i]


def never_stays(cards):
    for i in range(1, len(cards)):
        j = random.randrange(i)
        cards[i], cards[j] = cards[j], cards[i]


def cut(cards):
    place = random.randrange(len(cards))
    cards[:] = cards[place:] + cards[:place]


@pytest.mark.parametrize(
    ("shuffle", "words"),
    [
        (ordering.fair_shuffle, "It looks fair"),
        (lambda cards: random.sample(cards, len(cards)), "It looks fair"),
        (ordering.shuffle_deck, "Not well shuffled. It leaves about 19."),
        (swap_with_any, "more often than chance"),
        (never_stays, "sometimes stay put"),
        (cut, "followed by the same card"),
        (lambda cards: random.Random(1).shuffle(cards), "same order every time"),
        (lambda cards: None, "No card ever moves"),
    ],
)
def test_verdicts(shuffle, words):
    assert words in verdict(measure_landings(shuffle))


def test_a_card_is_in_its_own_row_of_the_heat_map():
    shares = measure_landings(lambda cards: cards.insert(0, cards.pop())).shares
    assert shares[51, 0] == shares[0, 1] == 1


def test_a_shuffle_that_goes_wrong_is_refused():
    with pytest.raises(ValueError, match="51 of the 52"):
        measure_landings(lambda cards: cards.pop())
    with pytest.raises(ValueError, match="IndexError"):
        measure_landings(lambda cards: cards[52])
