"""Where a shuffle puts each card, over thousands of runs, and whether that is fair."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labkit.cards import ordering
from labkit.cards.card import CARDS, Card
from labkit.tracing.guard import Guard
from labkit.tracing.sorting.recording import Rearranger, result_of

RUNS = 2000
FEWEST_RUNS = 200  # With fewer, chance hides almost any bias.
STEPS_IN_ALL = 2_500_000  # A shuffle that does a great deal of work gets fewer runs.
SIZE = len(CARDS)
_TOO_FAR = 5.5  # Standard deviations. A fair shuffle strays this far under once in a million.


@dataclass(frozen=True)
class Landings:
    """`orders[run, place]` is the rank of the card that a run put in that place."""

    orders: NDArray[np.int64]
    printed: str = ""

    @property
    def runs(self) -> int:
        """How many times the deck was shuffled."""
        return len(self.orders)

    @property
    def shares(self) -> NDArray[np.float64]:
        """`shares[start, end]` is how often the card from `start` landed at `end`, from 0 to 1."""
        cells = self.orders * SIZE + np.arange(SIZE)
        return np.bincount(cells.ravel(), minlength=SIZE**2).reshape(SIZE, SIZE) / self.runs

    @property
    def at_home(self) -> float:
        """The mean number of cards that end where they began. It is 1 for a fair shuffle."""
        return float(np.trace(self.shares))

    @property
    def still_together(self) -> float:
        """The mean number of cards followed by the same card as before: 51/52, if it is fair."""
        return float((np.diff(self.orders) == 1).sum() / self.runs)


def measure_landings(shuffle: Rearranger) -> Landings:
    """Shuffle a new deck again and again. Raises a ValueError if any run goes wrong."""
    orders: list[list[int]] = []
    steps, printed = 0, ""
    with Guard(shuffle) as guard:
        while len(orders) < RUNS and steps < STEPS_IN_ALL:
            deck = list(CARDS)
            outcome = guard.call(deck)
            if outcome.problem:
                raise ValueError(outcome.problem.message)
            orders.append(_ranks_of(result_of(deck, outcome)))
            steps, printed = steps + outcome.steps, printed or outcome.printed
    return Landings(np.array(orders), printed)


def landings_of_ours(swaps: int | None = None) -> Landings:
    """The landings of the lab's shuffle with that many swaps, or else of a fair shuffle."""
    orders = [list(CARDS) for _ in range(RUNS)]
    for deck in orders:
        if swaps is None:
            ordering.fair_shuffle(deck)
        else:
            ordering.shuffle_deck(deck, swaps)
    return Landings(np.array([[card.rank for card in deck] for deck in orders]))


def expected_at_home(swaps: int) -> float:
    """The exact mean number of cards at home, after that many swaps of two random places."""
    return 1 + (SIZE - 1) * (1 - 2 / SIZE) ** swaps


def verdict(landings: Landings) -> str:
    """Whether the shuffle looks fair, in words."""
    runs, home = landings.runs, landings.at_home
    margin = _TOO_FAR / runs**0.5  # Both means below have a variance of about 1 a run.
    leaves = f"It leaves about {home:.1f} cards where they began, and a fair shuffle leaves 1."
    if home == SIZE:
        return "Not shuffled. No card ever moves. Does it change the list that it is given?"
    if runs > 1 and (landings.orders == landings.orders[0]).all():
        return "Not shuffled. It gives the very same order every time."
    if runs < FEWEST_RUNS:
        return f"No verdict. It does so much work that there was time for only {runs} runs."
    if home > 1 + margin:
        return f"Not well shuffled. {leaves}"
    if home < 1 - margin:
        return f"Not fair. A card should sometimes stay put. {leaves}"
    if abs(landings.still_together - (SIZE - 1) / SIZE) > margin:
        return (
            f"Not fair. About {landings.still_together:.1f} cards are still followed by the same "
            "card as before. After a fair shuffle, about 1 is."
        )
    if _unevenness(landings) > _TOO_FAR:
        return "Not fair. Some cards land in some places more often than chance can explain."
    return f"It looks fair. Every card lands everywhere about equally often. {leaves}"


def _unevenness(landings: Landings) -> float:
    """Pearson's chi-squared, in standard deviations above chance (by Wilson and Hilferty)."""
    chi_squared = landings.runs * (SIZE - 1) * ((landings.shares - 1 / SIZE) ** 2).sum()
    freedom = (SIZE - 1) ** 2
    variance = 2 / (9 * freedom)
    return float(((chi_squared / freedom) ** (1 / 3) - 1 + variance) / variance**0.5)


def _ranks_of(deck: list[object]) -> list[int]:
    ranks = [card.rank for card in deck if isinstance(card, Card)]
    if len(deck) != SIZE or len(set(ranks)) != SIZE:
        raise ValueError(
            f"After this shuffle the list holds {len(deck)} things, with {len(set(ranks))} of the "
            f"{SIZE} cards among them. Watch it in the step player to see where it goes wrong."
        )
    return ranks
