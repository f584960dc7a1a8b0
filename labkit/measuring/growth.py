"""How a sort's comparisons grow with the number of cards."""

import random
from dataclasses import dataclass, field
from statistics import mean

from labkit.measuring.deals import make_deal
from labkit.tracing.guard import run
from labkit.tracing.sorting.counter import SortCounter
from labkit.tracing.sorting.counting_cards import plain
from labkit.tracing.sorting.rearranger import ONLY_A_COPY, Rearranger, is_only_a_copy, result_of

SIZES = (2, 4, 8, 13, 20, 26, 33, 39, 46, 52)
DEALS_A_SIZE = 3


@dataclass
class Growth:
    """The mean comparisons for each size, as far as the first size that had a `problem`."""

    comparisons: dict[int, float] = field(default_factory=dict)
    problem: str = ""


def measure_growth(sort: Rearranger, order: str, seed: float, in_place: bool = False) -> Growth:
    """Count comparisons at each size. Sorts that are given the same seed get the same deals."""
    chance = random.Random(seed)
    growth = Growth()
    deals = DEALS_A_SIZE if order in ("Shuffled", "Nearly sorted") else 1
    for size in SIZES:
        counts = []
        for _ in range(deals):
            deal = make_deal(size, order, chance)
            counter = SortCounter(deal)
            outcome = run(sort, counter.cards)
            counter.count()
            if outcome.problem:
                growth.problem = f"With {size} cards: {outcome.problem.message}"
                return growth
            if in_place and is_only_a_copy(deal, counter.cards, outcome.value):
                return Growth(problem=ONLY_A_COPY)
            returned = None if in_place else outcome.value
            result = [plain(card) for card in result_of(counter.cards, returned)]
            if not growth.problem and result != sorted(deal):
                growth.problem = (
                    f"It did not sort a deal of {size} cards, so its counts say little."
                )
            counts.append(counter.comparisons)
        growth.comparisons[size] = mean(counts)
    return growth
