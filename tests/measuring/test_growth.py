import random

import pytest

from labkit.cards import ordering
from labkit.measuring.deals import ORDERS, make_deal
from labkit.measuring.growth import SIZES, measure_growth
from tests.tracing.sorting import styles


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
