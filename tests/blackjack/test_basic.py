import subprocess
import sys

import pytest

from labkit.blackjack import Rules, basic_strategy, basic_strategy_for, copy_the_dealer
from labkit.blackjack.basic import basic_chart, costliest_cells
from labkit.blackjack.chart import chart_of
from labkit.blackjack.returns import chart_return, columns
from tests.blackjack.second_methods import REFERENCE

ENTRIES = {
    "H": ("hit", "hit"),
    "S": ("stand", "stand"),
    "Dh": ("double", "hit"),
    "Ds": ("double", "stand"),
}


@pytest.mark.parametrize("soft", [False, True])
def test_the_derived_chart_is_the_published_one(soft):
    for total, row in REFERENCE["chart_soft" if soft else "chart_hard"].items():
        for upcard, entry in enumerate(row.split(), start=2):
            moves = tuple(basic_strategy(int(total), soft, upcard, can) for can in (True, False))
            assert moves == ENTRIES[entry], (total, upcard)


def test_other_rules_have_their_own_chart():
    stands_on_17, one_deck = Rules(hit_soft_17=False), Rules(decks=1)
    assert basic_strategy(11, False, 11, True) == "double"
    assert basic_strategy_for(stands_on_17)(11, False, 11, True) == "hit"
    assert basic_strategy(9, False, 2, True) == "hit"
    assert basic_strategy_for(one_deck)(9, False, 2, True) == "double"


@pytest.mark.parametrize("rules", [Rules(1, False), Rules(2, True)])
def test_no_change_to_a_cell_betters_basic_strategy(rules):
    chart = basic_chart(rules)
    for column in columns(rules):
        values = column.move_values(chart)
        for later in (situation for situation in values if situation.total < 21):
            first = later._replace(can_double=True)
            if later != first:
                best = max(values[first][a] + values[later][b] for a, b in ENTRIES.values())
                assert values[first][chart[first]] + values[later][chart[later]] == best


def test_mending_a_cell_gains_what_it_was_said_to_cost():
    rules, chart = Rules(), chart_of(copy_the_dealer)
    mistakes = costliest_cells(chart, rules)
    assert [cost for _, cost in mistakes] == sorted((cost for _, cost in mistakes), reverse=True)
    for cell, cost in mistakes[::8]:
        mended = {s: basic_chart(rules)[s] for s in (cell, cell._replace(can_double=True))}
        gain = chart_return(chart | mended, rules) - chart_return(chart, rules)
        assert gain == pytest.approx(cost, abs=1e-12)


def test_basic_strategy_has_no_costly_cell():
    assert costliest_cells(chart_of(basic_strategy), Rules()) == []


@pytest.mark.parametrize("hand", [(22, False, 5), (11, True, 5), (16, False, 1)])
def test_a_hand_that_is_off_the_chart_is_refused(hand):
    with pytest.raises(ValueError, match="The chart has no"):
        basic_strategy(*hand, True)


def test_importing_works_nothing_out():
    code = "from labkit.blackjack import hands; print(hands.all_hands.cache_info().misses)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0"
