import random

import pytest

from labkit.cards import ordering
from labkit.measuring.shuffle_stats import expected_at_home
from labkit.widgets import ShuffleTester
from labkit.widgets.sorting.shuffle_tester import stats_of


@pytest.fixture(autouse=True)
def seeded():
    random.seed(2)


@pytest.mark.parametrize("swaps", [0, 5, 26, 100])
def test_the_measurement_meets_the_formula(swaps):
    assert expected_at_home(swaps) == pytest.approx(52 * (1 / 52 + 51 / 52 * (25 / 26) ** swaps))
    stats = stats_of(lambda cards: ordering.shuffle_deck(cards, swaps))
    assert stats.at_home == pytest.approx(expected_at_home(swaps), abs=0.25)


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
    assert words in ShuffleTester(shuffle).footer.status


def test_a_card_is_in_its_own_row_of_the_heat_map():
    stats = stats_of(lambda cards: cards.insert(0, cards.pop()))
    assert stats.ends[51][0] == stats.ends[0][1] == stats.runs


def test_a_shuffle_that_goes_wrong_is_refused():
    assert "51 of the 52" in ShuffleTester(lambda cards: cards.pop()).footer.problem
    assert "IndexError" in ShuffleTester(lambda cards: cards[52]).footer.problem
