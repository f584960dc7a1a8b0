import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit import Card, Deck, parse_cards, record
from labkit.cards import ordering
from labkit.tracing.sorting.recording import STEPS_KEPT
from labkit.tracing.sorting.steps import replay
from tests.tracing.sorting import styles

# Few different ranks, as well as many, so that duplicates are common.
deals = st.lists(st.builds(Card, st.integers(11, 15) | st.integers(0, 51)), max_size=12)
quickly = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def replayed(recording):
    return [recording.things[card] for card in replay(len(recording.deal), recording.steps)]


def texts(recording):
    return [step.text for step in recording.steps]


def line_of(recording, step):
    return recording.source[recording.steps[step].line].strip()


def inversions(cards):
    return sum(a > b for a, b in combinations(cards, 2))


@pytest.mark.parametrize("sort", styles.SORTS)
@quickly
@given(deal=deals)
def test_replaying_gives_the_real_result(sort, deal):
    before, real = list(deal), list(deal)
    real = sort(real) or real
    recording = record(sort, deal)
    assert recording.problem == ""
    assert recording.cards == replayed(recording) == real == sorted(deal)
    assert all(type(card) is Card and type(card.rank) is int for card in recording.cards)
    assert deal == before


@pytest.mark.parametrize("shuffle", [ordering.shuffle_deck, ordering.fair_shuffle, random.shuffle])
@quickly
@given(deal=deals, seed=st.integers())
def test_a_shuffle_does_just_what_it_does_unrecorded(shuffle, deal, seed):
    real = list(deal)
    random.seed(seed)
    shuffle(real)
    random.seed(seed)
    recording = record(shuffle, deal)
    assert recording.cards == replayed(recording) == real
    assert recording.comparisons == 0


@settings(quickly, max_examples=150)
@given(deal=deals, moves=st.lists(st.tuples(st.integers(0, 6), *[st.integers(-3, 12)] * 2)))
def test_any_meddling_replays_to_the_real_result(deal, moves):
    def meddle(cards):
        for kind, i, j in moves[:6]:
            if kind == 0:
                cards[i] = cards[j]
            elif kind == 1:
                cards.insert(j, cards.pop(i))
            elif kind == 2:
                del cards[i:j]
            elif kind == 3:
                cards[i:j] = cards[i:j][::-1]
            elif kind == 4:
                cards.insert(i, cards[j])
            elif kind == 5:
                cards[i] = Card(abs(j))
            else:
                cards[i], cards[j] = cards[j], cards[i]

    real, raised = list(deal), False
    try:
        meddle(real)
    except IndexError:
        raised = True
    recording = record(meddle, deal)
    assert recording.cards == replayed(recording) == real
    assert bool(recording.problem) == (raised or sorted(real) != sorted(deal))
    assert (recording.wrong_step is None) == (not recording.problem)


@pytest.mark.parametrize("sort", [*styles.BY_NEIGHBOURS, ordering.bubble_sort])
@quickly
@given(deal=deals)
def test_swaps_of_neighbours_are_the_inversions(sort, deal):
    assert record(sort, deal).swaps == inversions(deal)


@pytest.mark.parametrize("sort", [*styles.BUBBLES, *styles.SELECTIONS, ordering.selection_sort])
@quickly
@given(deal=deals)
def test_every_pair_is_compared_once(sort, deal):
    recording = record(sort, deal)
    assert recording.comparisons == len(deal) * (len(deal) - 1) // 2
    assert sum(bool(step.compared) for step in recording.steps) == recording.comparisons


def test_a_card_swapped_with_itself_is_no_swap():
    recording = record(ordering.selection_sort, parse_cards("2C 3C 4C"))
    assert recording.swaps == 0
    assert texts(recording).count("No card moves.") == 2


def test_a_slice_counts_as_the_fewest_swaps_that_would_do():
    def turn_round(cards):
        cards[:] = cards[::-1]

    assert record(turn_round, Deck()).swaps == 26


def test_a_swap_through_a_temporary_is_told_in_three_steps_and_counts_once():
    recording = record(lambda cards: styles.swap(cards, 0, 1), parse_cards("TD 2C"))
    assert texts(recording)[1:4] == [
        "Hold 10♦ in temp.",
        "Put 2♣ in cards[0], over 10♦.",
        "Put 10♦ in cards[1], over 2♣, which completes a swap.",
    ]
    assert [step.swaps for step in recording.steps] == [0, 0, 0, 1, 1]
    assert line_of(recording, 2) == "cards[i] = cards[j]"


def test_comparing_by_value_shows_the_values():
    recording = record(lambda cards: cards[0].value < cards[1].value, parse_cards("AC 2D"))
    assert texts(recording)[1] == "Compare A♣ with 2♦ by value: 14 < 2 is False."


def test_indexes_point_into_their_own_lists():
    recording = record(styles.merge_in_place, parse_cards("3C 2C"))
    seen = {}
    for step in recording.steps:
        seen |= {name: variable for name, variable in step.variables.items() if variable}
    for index, row in ("i", "left"), ("j", "right"), ("k", "cards"):
        assert (seen[index].kind, seen[index].row) == ("place", seen[row].value)


def test_a_counter_is_not_an_index():
    def count_up(cards):
        count = 1
        i = 1
        return cards[i], count

    variables = {n: v for s in record(count_up, Deck()).steps[:-1] for n, v in s.variables.items()}
    assert (variables["count"].kind, variables["i"].kind) == ("value", "place")


def test_a_function_with_no_source():
    namespace = {}
    exec(
        "def sort(c):\n for i in range(len(c)):\n  for j in range(i):\n"
        "   if c[i] < c[j]: c[i], c[j] = c[j], c[i]",
        namespace,
    )
    recording = record(namespace["sort"], parse_cards("4C 3C 2C"))
    assert (recording.cards, recording.comparisons) == (parse_cards("2C 3C 4C"), 3)
    assert recording.source == {}
    assert recording.steps[1].variables["i"].kind == "place"


def test_a_built_in_function():
    recording = record(list.reverse, parse_cards("2C 3C"))
    assert (replayed(recording), recording.swaps) == (parse_cards("3C 2C"), 1)


def test_the_cards_pass_for_plain_ones():
    def facts(cards):
        card = cards[0]
        return [
            *(type(cards), card == Card(5), Card(5) == card, card != Card(5), Card(9) > card),
            *(card in {Card(5)}, {5: "a"}[card.rank], {"C": 1}[card.suit], card == 5),
            f"{card} {card.rank:03} {card.value!r} {card.suit!r} {cards}",
            *(card.rank / 2, card.rank < 5.5, card.rank * 0.5, "ab" * card.rank, 9 - card.rank),
            card.is_between(Card(0), cards[1]),
        ]

    seen = []
    assert not record(lambda cards: seen.extend(facts(cards)), [Card(5), Card(9)]).problem
    assert seen == facts([Card(5), Card(9)])


@pytest.mark.parametrize(
    "mistake",
    [
        lambda cards: cards[0].rank < cards[1],
        lambda cards: cards[0] < 3,
        lambda cards: cards[0].rank[0],
        lambda cards: cards[0].suit - 1,
        lambda cards: cards[0].rnak,
        lambda cards: setattr(cards[0], "rank", 3),
    ],
)
def test_errors_read_as_they_do_for_plain_cards(mistake):
    with pytest.raises((TypeError, AttributeError)) as real:
        mistake(list(Deck()))
    assert str(real.value) in record(mistake, Deck()).problem


def test_a_lost_card_is_marked_at_the_step_that_overwrote_it():
    def careless(cards):
        styles.swap(cards, 0, 2)
        cards[1] = cards[2]
        cards[2] = cards[1]
        styles.swap(cards, 0, 1)

    recording = record(careless, parse_cards("2C 3C 4C"))
    assert line_of(recording, recording.wrong_step) == "cards[1] = cards[2]"
    assert recording.problem.startswith("3♣ is lost")


def test_a_merge_that_forgets_the_leftovers_is_marked_at_its_first_return(monkeypatch):
    def merge(left, right):
        merged = []
        while left and right:
            merged.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
        return merged

    monkeypatch.setattr(styles, "merge", merge)
    recording = record(styles.merge_returning, parse_cards("5C 4C 3C 2C"))
    assert line_of(recording, recording.wrong_step) == "return merged"
    assert recording.problem.startswith("5♣ is lost: given to merge")


def test_a_card_that_is_inserted_but_never_removed():
    def copy_to_front(cards):
        styles.swap(cards, 0, 1)
        cards.insert(0, cards[1])
        styles.swap(cards, 0, 1)

    recording = record(copy_to_front, parse_cards("2C 3C"))
    assert line_of(recording, recording.wrong_step) == "cards.insert(0, cards[1])"
    assert "2♣ extra" in recording.problem


def test_ranks_put_in_place_of_cards():
    def ranks(cards):
        cards[0], cards[1] = cards[1].rank, cards[0].rank

    recording = record(ranks, parse_cards("3C 2C"))
    assert (recording.cards, replayed(recording), recording.wrong_step) == ([0, 1], ["0", "1"], 1)


def test_an_error_is_the_last_step_and_a_card_in_hand_is_not_lost():
    def too_far(cards):
        for i in range(3):
            held = cards.pop(0)
            cards[i + 1] = cards[i + 1]
            cards.append(held)

    recording = record(too_far, parse_cards("2C 3C 4C"))
    assert recording.wrong_step == len(recording.steps) - 1
    assert line_of(recording, -1) == "cards[i + 1] = cards[i + 1]"
    assert recording.problem.startswith("Your code raised IndexError")


def test_an_endless_loop_shows_its_start_and_a_few_laps():
    def never_cleared(cards):
        swapped = True
        while swapped:
            for i in range(len(cards) - 1):
                if cards[i].rank > cards[i + 1].rank:
                    cards[i], cards[i + 1] = cards[i + 1], cards[i]

    recording = record(never_cleared, parse_cards("5C 4C 3C 2C"))
    assert "never ends" in recording.problem
    assert recording.wrong_step == len(recording.steps) - 1 < 30
    assert replayed(recording) == recording.cards == parse_cards("2C 3C 4C 5C")
    assert not recording.cut_short


def test_a_list_that_grows_for_ever():
    def grow(cards):
        for card in cards:
            cards.append(card)

    recording = record(grow, parse_cards("2C 3C"))
    assert "never ends" in recording.problem
    assert len(recording.steps) < 30


def test_endless_recursion():
    def no_base_case(cards):
        no_base_case(cards[: len(cards) // 2])

    recording = record(no_base_case, Deck())
    assert "base case" in recording.problem
    assert len(recording.steps) < 30


def test_a_long_recording_is_cut_short_but_its_counts_and_result_are_whole():
    deal = sorted([*Deck()] * 3, reverse=True)
    recording = record(styles.bubble, deal)
    assert recording.cut_short and not recording.problem
    assert len(recording.steps) == STEPS_KEPT + 2
    assert "cut short after 10,000 steps" in recording.steps[-1].text
    assert replayed(recording) == recording.cards == sorted(deal)
    assert (recording.comparisons, recording.swaps) == (156 * 155 // 2, inversions(deal))


@pytest.mark.parametrize("sort", styles.BY_NEIGHBOURS)
def test_a_step_holds_no_more_when_there_are_more_cards(sort):
    recording = record(sort, Deck()[29::-1])
    assert max(sum(len(edit.cards) for edit in step.edits) for step in recording.steps) <= 2


def test_a_wrong_order_is_pointed_out():
    def lazy_sort(cards):
        return None

    ending = record(lazy_sort, parse_cards("2D AC")).steps[-1].text
    assert "not in order: 2♦ (rank 13) comes before A♣ (rank 12)" in ending


def test_bad_arguments():
    with pytest.raises(TypeError, match="no brackets"):
        record(None, Deck())
    with pytest.raises(TypeError, match="parse_cards"):
        record(styles.bubble, "AS TD")
