"""Is it shuffled? The student's shuffle beside a fair one, and the lab's as its swaps go up."""

from functools import cache

import traitlets

from labkit.cards import ordering
from labkit.cards.card import CARDS, Card
from labkit.course.sorting.fairness import fair_shuffle_failure
from labkit.errors import UserError
from labkit.exercises.student_function import StudentFunction
from labkit.exercises.values import show
from labkit.measuring.shuffle_stats import ShuffleStats, expected_at_home, run_shuffle
from labkit.tracing.guard import run
from labkit.tracing.sorting.rearranger import MOVE_THEM, ONLY_A_COPY, Rearranger, is_only_a_copy
from labkit.views.bundling import bundle
from labkit.views.svg_plot import Plot
from labkit.views.view import View
from labkit.widgets.core.panel import Panel, styled
from labkit.widgets.sorting.figures import FigureView, heat_map, heat_scale, named_plot
from labkit.widgets.sorting.in_place import must_work_in_place

RUNS = 2000
FEWEST_RUNS = 200  # With fewer, chance hides almost any bias.
STEPS_IN_ALL = 2_500_000  # A shuffle that does a great deal of work gets fewer runs.
# By number of cards. It is more than the check runs, so that the panel sees what the check sees.
SMALL_RUNS = {2: 800, 3: 12_000, 4: 4000, 5: 4000}
MOST_SWAPS = 200


class ShuffleTester(Panel):
    """Runs a shuffle thousands of times, and shows where each card lands."""

    def __init__(self, shuffle: Rearranger | None = None) -> None:
        self._shuffle = StudentFunction(shuffle, default="shuffle_deck")
        super().__init__("Is it shuffled?", [self._shuffle])
        self.report = FigureView()
        self.test = self.button("Test Again", self._test, primary=True, once=True)
        self.lay_out(self.report, controls=[self.test])
        self.attempt(self._test)

    def withdraw(self) -> None:
        self.report.show("")

    def _test(self) -> None:
        shuffle = self._shuffle
        may_return = not must_work_in_place(shuffle)
        runs = run_shuffle(shuffle.function, len(CARDS), RUNS, STEPS_IN_ALL, may_return=may_return)
        shuffle.printed = runs.last_outcome.printed
        if problem := runs.last_outcome.problem:
            raise UserError(problem.message)
        if runs.went_wrong:
            ranks = {card.rank for card in runs.last_cards if isinstance(card, Card)}
            raise UserError(
                f"After this shuffle the list holds {len(runs.last_cards)} things, with "
                f"{len(ranks)} of the {len(CARDS)} cards among them. "
                "Watch it in the step player to see where it goes wrong."
            )
        words = _verdict(runs.stats)
        if not words:
            words = _verdict_on_a_few(shuffle.function, may_return, runs.stats)
        deck = list(CARDS)
        if is_only_a_copy(list(CARDS), deck, run(shuffle.function, deck).value):
            remark = "The new list is the one that was tested." if may_return else MOVE_THEM
            words += f"\n{ONLY_A_COPY} {remark}"
        maps = heat_map(shuffle.label, runs.stats) + heat_map("a fair shuffle", _fair_stats())
        self.report.show(f'<div class="labkit-figures">{maps}</div>{heat_scale()}')
        self.say(words)


def _verdict(stats: ShuffleStats) -> str:
    """What the runs on a full deck show to be wrong, or "" if they show nothing."""
    home = stats.at_home
    runs = f"{stats.runs:,} runs"
    leaves = f"It leaves about {home:.1f} cards where they began, and a fair shuffle leaves 1."
    if home == stats.size:
        return "Not shuffled. No card ever moves. Does it change the list that it is given?"
    if stats.runs > 1 and stats.is_always_the_same:
        return "Not shuffled. It gives the very same order every time."
    if stats.runs < FEWEST_RUNS:
        return f"No verdict. It does so much work that labkit stopped after {runs}."
    if home > 1 + stats.margin:
        return f"Not well shuffled. {leaves}"
    if home < 1 - stats.margin:
        return f"Not fair. A card should sometimes stay put. {leaves}"
    if abs(stats.still_together - (stats.size - 1) / stats.size) > stats.margin:
        return (
            f"Not fair. About {stats.still_together:.1f} cards are still followed by the same "
            "card as before. After a fair shuffle, about 1 is."
        )
    if stats.favours_some_places or stats.has_an_odd_landing:
        start, end = stats.oddest_landing
        return (
            "Not fair. Some cards land in some places more or less often than chance can explain. "
            f"{show(CARDS[start])} landed at place {end} in {stats.ends[start][end]:,} of {runs}, "
            f"where about {stats.runs / stats.size:.0f} would be fair."
        )
    return ""


def _verdict_on_a_few(shuffle: Rearranger, may_return: bool, full: ShuffleStats) -> str:
    """A bias that hides in a full deck shows in a few cards, whose every order can be counted."""
    steps = STEPS_IN_ALL // len(SMALL_RUNS)
    fewest = FEWEST_RUNS // len(SMALL_RUNS)
    untried = []
    for size, runs in SMALL_RUNS.items():
        stats, went_wrong, *_ = run_shuffle(shuffle, size, runs, steps, fewest, may_return)
        if went_wrong:
            untried.append(size)
        elif failure := fair_shuffle_failure(stats):
            return (
                f"Not fair on {size} cards, though no bias showed on 52. It was run "
                f"{stats.runs:,} times on {show(list(CARDS[:size]))}. {failure.what_happened}"
            )
    seen = f"No bias showed in {full.runs:,} runs on 52 cards"
    if untried:
        return (
            f"It looks fair on a full deck. {seen}. But a small bias can hide there, "
            f"and it does not work on {untried[0]} cards, where one would show."
        )
    return (
        f"It looks fair. {seen}, or on 2 to 5 cards. "
        f"It leaves about {full.at_home:.1f} cards where they began, and a fair shuffle leaves 1."
    )


class _Slider(View):
    """Like an IntSlider, which has no name that a screen reader can say."""

    _esm = bundle("widgets/sorting/slider.js")

    value = traitlets.Int().tag(sync=True)
    max = traitlets.Int().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)


class SwapsSlider(Panel):
    """Measures the lab's shuffle for any number of swaps, beside the formula."""

    def __init__(self) -> None:
        super().__init__("How many swaps are enough?")
        self.report = FigureView()
        self.measured: dict[int, float] = {}
        slider = _Slider(value=ordering.LAB_SWAPS, max=MOST_SWAPS, description="Swaps")
        self.swaps = styled(slider, "labkit-swaps")
        self.swaps.observe(lambda _: self.attempt(self._measure), "value")
        self.lay_out(self.report, controls=[self.swaps])
        self.attempt(self._measure)

    def _measure(self) -> None:
        swaps = self.swaps.value
        stats = stats_of(lambda cards: ordering.shuffle_deck(cards, swaps))
        self.measured[swaps] = stats.at_home
        summary = (
            f"With {swaps} swaps, {stats.at_home:.1f} cards were left where they began, on "
            f"average. The formula says {expected_at_home(swaps):.1f}."
        )
        heat = heat_map(f"{swaps} swaps", stats)
        self.report.show(f'<div class="labkit-figures">{heat}{self._plot(summary)}</div>')
        self.say(summary)

    def _plot(self, summary: str) -> str:
        x_axis: dict[float, str] = {k: str(k) for k in range(0, MOST_SWAPS + 1, 50)}
        plot = Plot(460, 250, x_axis, {n: str(n) for n in (0, 13, 26, 39, 52)})
        plot.line([(k, expected_at_home(k)) for k in range(MOST_SWAPS + 1)], "mark")
        for point in self.measured.items():
            plot.dot(point)
        plot.line([(self.swaps.value, 0), (self.swaps.value, 52)], "series0")
        svg = plot.svg(f"A curve that falls from 52 cards towards 1 as the swaps go up. {summary}")
        key = [("●", "series0", "measured"), ("╌╌", "label", "formula: 1 + 51 × (25/26)ᵏ")]
        return named_plot(svg, "Cards left where they began", "Swaps, k", key)


def stats_of(shuffle: Rearranger) -> ShuffleStats:
    """The orders from one of labkit's own shuffles, which needs no guard."""
    orders = []
    for _ in range(RUNS):
        deck = list(CARDS)
        shuffle(deck)
        orders.append(tuple(card.rank for card in deck))
    return ShuffleStats(orders)


@cache
def _fair_stats() -> ShuffleStats:
    return stats_of(ordering.fair_shuffle)
