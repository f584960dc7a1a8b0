import json
import zlib
from types import SimpleNamespace

import pytest
from IPython.core.events import EventManager, available_events
from ipywidgets.widgets.widget import _instances

from labkit import Deck, check, parse_cards, record
from labkit.widgets import GrowthPlot, ShuffleTester, SortRace, StepPlayer, SwapsSlider
from tests.fake_notebook import FakeNotebook
from tests.tracing.sorting import styles

STARTER = "def bubble_sort(cards):\n    raise NotImplementedError()"
ONE_PASS = """
def bubble_sort(cards):
    print("one pass")
    for i in range(len(cards) - 1):
        if cards[i].rank > cards[i + 1].rank:
            cards[i], cards[i + 1] = cards[i + 1], cards[i]
"""


def lanes(player):
    return json.loads(zlib.decompress(player.view.lanes))


def test_labkits_version_stands_in_and_keeps_its_source_to_itself():
    notebook = FakeNotebook(STARTER)
    player = StepPlayer(notebook["bubble_sort"])
    assert player.footer.whose_code == "Running labkit's bubble_sort."
    assert lanes(player)[0]["source"] is None
    assert lanes(player)[0]["isSorted"]

    deal = player.recordings[0].deal
    notebook.run(ONE_PASS)
    player.run_again.click()
    assert player.footer.whose_code == "Running your bubble_sort."
    assert player.footer.printed == "one pass\n"
    assert (player.recordings[0].deal, player.recordings[0].comparisons) == (deal, 7)


def test_all_players_share_one_hook_which_notices_new_code(monkeypatch):
    events = EventManager(None, available_events)
    shell = SimpleNamespace(events=events)
    monkeypatch.setattr("labkit.widgets.core.versions.get_ipython", lambda: shell)
    notebook = FakeNotebook(STARTER)
    players = [StepPlayer(notebook["bubble_sort"]) for _ in range(5)]
    [hook] = events.callbacks["post_run_cell"]
    hook(None)
    assert not any(player.view.stale for player in players)
    notebook.run(ONE_PASS)
    hook(None)
    assert all(player.view.stale for player in players)


def test_choosing_the_deal():
    player = StepPlayer(styles.bubble)
    assert len(player.recordings[0].deal) == 8
    player.chooser.order.value = "Reversed"
    player.chooser.size.value = 52
    assert player.recordings[0].deal == Deck()[::-1]
    assert len(player.view.lanes) < 100_000

    player.chooser.order.value = "Typed in"
    player.chooser.typed.value = "as, 10d, A♠"
    assert player.recordings[0].deal == parse_cards("AS TD AS")
    player.chooser.typed.value = ""
    assert player.recordings[0].deal == []


@pytest.mark.parametrize(("typed", "words"), [("2C 1X", "'1X' is not a card"), ("2C " * 53, "53")])
def test_a_bad_deal_shows_only_the_problem(typed, words):
    player = StepPlayer(styles.bubble, parse_cards("3C 2C"))
    player.chooser.typed.value = typed
    assert words in player.footer.problem
    assert lanes(player) == []
    player.run_again.click()
    assert (words in player.footer.problem, lanes(player)) == (True, [])
    player.chooser.typed.value = "3C 2C"
    assert player.recordings[0].deal == parse_cards("3C 2C")


def test_starting_from_the_case_that_failed():
    bubble_sort = FakeNotebook(ONE_PASS)["bubble_sort"]
    player = StepPlayer(bubble_sort)
    (case,) = check(bubble_sort).case
    player.failed_case.click()
    assert player.recordings[0].deal == case
    assert "not in order" in player.recordings[0].steps[-1].text


def test_no_case_has_failed():
    player = StepPlayer(styles.gnome)
    deal = player.recordings[0].deal
    assert player.failed_case.layout.display == "none"
    player.failed_case.click()
    assert player.recordings[0].deal == deal


def test_a_race_is_on_one_deal():
    race = SortRace(styles.bubble, styles.quick)
    race.new_deal.click()
    first, second = race.recordings
    assert first.deal == second.deal
    assert [lane["label"] for lane in lanes(race)] == ["your bubble", "your quick"]


def test_clicks_make_no_widgets():
    player = StepPlayer()
    before = len(_instances)
    for _ in range(20):
        player.new_deal.click()
    assert len(_instances) == before


@pytest.mark.parametrize("panel", [StepPlayer, SortRace, GrowthPlot, ShuffleTester])
def test_a_call_in_place_of_a_function(panel):
    with pytest.raises(TypeError, match="no brackets"):
        panel(parse_cards("2C"))


def test_the_growth_plot_reports_one_sort_and_still_draws_the_other():
    plot = GrowthPlot(styles.bubble, lambda cards: cards[99])
    assert "4.1 times" in plot.footer.status
    assert "IndexError" in plot.footer.problem
    assert "1,326" in plot.report.html
    assert "&lt;lambda&gt;" in plot.report.html and "<lambda>" not in plot.report.html


def test_the_shuffle_tester_takes_its_maps_away_when_her_code_breaks():
    notebook = FakeNotebook("def mix(cards): cards.reverse()")
    tester = ShuffleTester(notebook["mix"])
    assert "52 in all] every time" in tester.footer.status
    notebook.run("def mix(cards): cards[0] = cards[1]")
    tester.test.click()
    assert "51 of the 52" in tester.footer.problem
    assert (tester.report.html, tester.footer.status) == ("", "")


def test_the_slider_adds_a_measurement():
    slider = SwapsSlider()
    slider.swaps.value = 0
    assert slider.measured == {26: pytest.approx(19.4, abs=0.6), 0: 52}
    assert "The formula says 52.0" in slider.footer.status


ON_A_COPY = """
def {name}(given):
    cards = list(given)
    for _ in cards:
        for i in range(len(cards) - 1):
            if cards[i] > cards[i + 1]:
                cards[i], cards[i + 1] = cards[i + 1], cards[i]
    {ending}
"""
MIXED = parse_cards("5C 2C 4C 3C")


def on_a_copy(name, ending):
    return FakeNotebook(ON_A_COPY.format(name=name, ending=ending))[name]


def test_an_exercise_that_sorts_a_copy_is_told_so_and_cannot_win():
    bubble_sort = on_a_copy("bubble_sort", "return cards")
    for panel in StepPlayer(bubble_sort, MIXED), SortRace(bubble_sort, None, MIXED):
        lane = lanes(panel)[0]
        assert "did not change" in lane["problem"]
        assert (lane["isSorted"], panel.recordings[0].cards) == (False, MIXED)
    plot = GrowthPlot(bubble_sort)
    assert ("did not change" in plot.footer.problem, plot.footer.status) == (True, "")
    assert record(bubble_sort, MIXED).cards == sorted(MIXED)


@pytest.mark.parametrize("cards", [MIXED, sorted(MIXED)])
def test_an_exercise_may_sort_in_place_and_return_a_copy_too(cards):
    bubble_sort = on_a_copy("bubble_sort", "given[:] = cards; return cards")
    [lane] = lanes(StepPlayer(bubble_sort, cards))
    assert (lane["isSorted"], lane["problem"]) == (True, "")
    assert GrowthPlot(bubble_sort).footer.problem == ""


@pytest.mark.parametrize(
    ("sort", "words"),
    [
        (sorted, "another list"),
        (styles.merge_returning, "another list"),
        (on_a_copy("mine", "return cards"), "another list"),
        (on_a_copy("bubble_sort", "given[:] = cards"), "another list"),
        (lambda cards: cards.sort(key=str), "makes 0 comparisons"),
    ],
)
def test_a_right_sort_whose_work_is_not_all_counted_is_marked(sort, words):
    hers, ours = lanes(SortRace(sort, None, MIXED))
    assert (hers["isSorted"], hers["problem"], ours["uncounted"]) == (True, "", "")
    assert words in hers["uncounted"]


def test_only_looking_at_a_slice_leaves_no_work_uncounted():
    def select(cards):
        for i in range(len(cards)):
            rest = cards[i:]
            j = cards.index(min(rest))
            cards[i], cards[j] = cards[j], cards[i]

    assert lanes(SortRace(select, None, MIXED))[0]["uncounted"] == ""


def test_a_changed_helper_makes_a_recording_stale():
    notebook = FakeNotebook("def helper(cards): cards.sort()\ndef mine(cards): helper(cards)")
    player = StepPlayer(notebook["mine"])
    player.notice_new_code()
    assert not player.view.stale
    notebook.run("def helper(cards): cards.reverse()")
    player.notice_new_code()
    assert player.view.stale


def test_a_plot_goes_when_its_sort_does():
    notebook = FakeNotebook("def mine(cards): cards.sort()")
    plot = GrowthPlot(notebook["mine"])
    notebook.run("mine = 3")
    plot.measure.click()
    assert (plot.report.html, plot.footer.status) == ("", "")
