import random

import pytest

from labkit.cards import ordering
from labkit.measuring.shuffle_stats import expected_at_home
from labkit.widgets import ShuffleTester
from labkit.widgets.sorting.shuffle_tester import stats_of
from tests.course.samples import read_samples
from tests.fake_notebook import FakeNotebook


@pytest.fixture(autouse=True)
def seeded():
    random.seed(2)


@pytest.fixture
def few_runs(monkeypatch):
    """The heat map's runs are most of the time, and do not decide the verdict."""
    monkeypatch.setattr("labkit.widgets.sorting.shuffle_tester.RUNS", 50)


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
        (swap_with_any, "would be fair"),
        (never_stays, "No card ever ended where it began"),
        (cut, "followed by the same card"),
        (lambda cards: random.Random(1).shuffle(cards), "] every time"),
        (lambda cards: None, "always ended as it began"),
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


def status_of(source, name="fair_shuffle"):
    return ShuffleTester(FakeNotebook("import random", source)[name]).footer.status


def fisher_yates(places, size="len(cards)"):
    return f"""
def fair_shuffle(cards):
    for i in {places}:
        j = random.randrange(i, {size})
        cards[i], cards[j] = cards[j], cards[i]
"""


@pytest.mark.parametrize(
    "source", [fisher_yates("range(len(cards) - 2)"), fisher_yates("range(50)", 52)]
)
def test_a_shuffle_that_stops_one_place_early_is_not_fair(source):
    status = status_of(source)
    assert status.startswith("Not fair.")
    assert "in 0 of them, where about 38 would be fair" in status


def test_a_bias_that_hides_in_a_full_deck_is_found_in_a_few_cards(few_runs):
    status = status_of("""
        def fair_shuffle(cards):
            for _ in range(250):
                i, j = random.sample(range(len(cards)), 2)
                cards[i], cards[j] = cards[j], cards[i]
    """)
    assert status.startswith("It does not pass")
    assert "fair_shuffle([2♣ 3♣]) was run" in status


def test_a_shuffle_that_needs_52_cards_is_still_tested():
    status = status_of(fisher_yates("range(52)", 52))
    assert status.startswith("It does not pass")
    assert "fair_shuffle([2♣ 3♣]) did not finish" in status


@pytest.mark.parametrize(
    ("name", "verdict"), [("fair_shuffle", "Not shuffled"), ("mix", "It looks fair")]
)
def test_only_an_exercise_must_work_in_place_but_any_copy_is_named(name, verdict):
    status = status_of(f"def {name}(cards): return random.sample(cards, len(cards))", name)
    assert status.startswith(verdict)
    assert "the list that it was given did not change" in status


FAIR = ("passes", "uses a built-in sort or shuffle")


@pytest.mark.parametrize(
    "sample", [s for s in read_samples() if s.exercise == "fair_shuffle"], ids=lambda s: s.place
)
def test_the_panel_agrees_with_the_check(sample, few_runs):
    status = ShuffleTester(sample.notebook()["fair_shuffle"]).footer.status
    assert ("looks fair" in status) == (sample.label in FAIR), status


def test_a_bias_that_only_the_heat_maps_runs_show_is_told_but_still_passes(monkeypatch):
    monkeypatch.setattr("labkit.widgets.sorting.shuffle_tester.unfairness", lambda *_: None)
    assert "fair enough to pass, though 2,000 runs" in ShuffleTester(never_stays).footer.status
