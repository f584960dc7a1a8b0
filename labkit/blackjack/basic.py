"""Basic strategy, worked out from the odds, and how far another chart falls short of it."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from labkit.blackjack.chart import SITUATIONS, Chart, Situation, Strategy
from labkit.blackjack.returns import Column, columns
from labkit.blackjack.rules import HOUSE_RULES, Rules, is_natural_total, require_rules
from labkit.errors import BadValue


def basic_strategy(total: int, soft: bool, upcard: int, can_double: bool) -> str:
    """The best move under the house rules, for a player who goes only by the total."""
    return _look_up(basic_chart(HOUSE_RULES), total, soft, upcard, can_double)


def basic_strategy_for(rules: Rules) -> Strategy:
    """Basic strategy under other rules."""
    require_rules(rules)

    def strategy(total: int, soft: bool, upcard: int, can_double: bool) -> str:
        return _look_up(basic_chart(rules), total, soft, upcard, can_double)

    return strategy


def _look_up(chart: Chart, total: int, soft: bool, upcard: int, can_double: bool) -> str:
    can_double = bool(can_double) and not is_natural_total(total, 2)
    situation = Situation(total, bool(soft), upcard, can_double)
    if situation not in chart:
        kind = "soft" if soft else "hard"
        raise BadValue(
            f"The chart has no {kind} {total!r} against {upcard!r}. Hard "
            "totals go from 4 to 21, soft ones from 12 to 21, and upcards from 2 to 11 (an ace)."
        )
    return chart[situation]


@cache
def basic_chart(rules: Rules) -> Chart:
    """The chart with the best return, among those with one hit-or-stand choice for each total."""
    chart = dict.fromkeys(SITUATIONS, "stand")
    for column in columns(rules):
        # A cell's best move depends on the other cells, so go round until nothing is new.
        tried = []
        better = _improved(column, chart)
        while better not in tried:
            tried.append(better)
            chart.update(better)
            better = _improved(column, chart)
    return chart


def _improved(column: Column, chart: Chart) -> Chart:
    """The best entry for each cell of a column, were the other cells to stay as they are."""
    values = column.move_values(chart)
    better = {}
    for later in values:
        if later.can_double:
            continue
        first = later._replace(can_double=True)
        if first in values:
            better[first], better[later] = _best_entry(values[first], values[later])
        else:
            better[later] = max("stand", "hit", key=values[later].__getitem__)
    return better


def _best_entry(first: dict[str, float], later: dict[str, float]) -> tuple[str, str]:
    """The move on two cards and the move on more, from what each move is worth on each."""
    plain = max("stand", "hit", key=lambda move: first[move] + later[move])
    # Once two cards double, only longer hands have a say. If there are none, `plain` is kept.
    otherwise = max(plain, "stand", "hit", key=lambda move: later[move])
    if first["double"] + later[otherwise] > first[plain] + later[plain]:
        return "double", otherwise
    return plain, plain


class CostlyCell(NamedTuple):
    """A cell of a chart, and how much the return would rise with basic strategy's entry there."""

    cell: Situation  # With can_double False: it stands for both situations of the cell.
    cost: float


def costliest_cells(chart: Chart, rules: Rules) -> list[CostlyCell]:
    """The cells in which a chart loses by differing from basic strategy, the worst first."""
    basic = basic_chart(rules)
    costs: dict[Situation, float] = defaultdict(float)
    for column in columns(rules):
        for situation, values in column.move_values(chart).items():
            cell = situation._replace(can_double=False)
            costs[cell] += values[basic[situation]] - values[chart[situation]]
    cells = [CostlyCell(cell, cost) for cell, cost in costs.items() if cost > 1e-12]
    return sorted(cells, key=lambda cell: -cell.cost)
