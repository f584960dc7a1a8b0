"""Is it shuffled? The student's shuffle beside a fair one, and the lab's as its swaps go up."""

from functools import cache, wraps

import traitlets

from labkit.cards import ordering
from labkit.cards.card import CARDS, Card
from labkit.course.sorting.fairness import SEEDED, fair_shuffle_failure
from labkit.course.sorting.rearranging import SAME_ORDER
from labkit.course.sorting.shuffles import unfairness
from labkit.errors import UserError
from labkit.exercises.student_function import StudentFunction
from labkit.measuring.shuffle_stats import ShuffleStats, expected_at_home, run_shuffle
from labkit.tracing.guard import run
from labkit.tracing.sorting.rearranger import (
    MOVE_THEM,
    ONLY_A_COPY,
    Rearranger,
    is_only_a_copy,
    result_of,
)
from labkit.views.bundling import bundle
from labkit.views.svg_plot import Plot
from labkit.views.view import View
from labkit.widgets.core.panel import Panel, styled
from labkit.widgets.sorting.figures import FigureView, heat_map, heat_scale, named_plot
from labkit.widgets.sorting.in_place import must_work_in_place

RUNS = 2000
FEWEST_RUNS = 45  # With fewer, chance alone can keep a card at home.
STEPS_IN_ALL = 2_500_000  # A shuffle that does a great deal of work gets fewer runs.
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
        tested = shuffle.function
        if may_return:
            tested = _in_place(tested)
        runs = run_shuffle(tested, len(CARDS), RUNS, STEPS_IN_ALL)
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
        words = _verdict(shuffle.name, tested, runs.stats)
        deck = list(CARDS)
        if is_only_a_copy(list(CARDS), deck, run(shuffle.function, deck).value):
            remark = "The new list is the one that was tested." if may_return else MOVE_THEM
            words += f"\n{ONLY_A_COPY} {remark}"
        maps = heat_map(shuffle.label, runs.stats) + heat_map("a fair shuffle", _fair_stats())
        self.report.show(f'<div class="labkit-figures">{maps}</div>{heat_scale()}')
        self.say(words)


def _verdict(name: str, shuffle: Rearranger, full: ShuffleStats) -> str:
    """The verdict of the check's own test. Where the heat map shows the fault, that is named."""
    failure = unfairness(name, shuffle)
    home = full.at_home
    leaves = f"It leaves about {home:.1f} cards where they began, and a fair shuffle leaves 1."
    shown = None
    if full.runs >= FEWEST_RUNS:
        shown = fair_shuffle_failure(full)
    if failure is None:
        if shown is None:
            return f"It looks fair, on 52 cards and on a few. {leaves}"
        slight = f"It looks fair enough to pass, though {full.runs:,} runs show a slight bias."
        return f"{slight} {shown.what_happened}"
    if shown is None:
        return f"It does not pass, though the heat map may not show why. {failure.what_happened}"
    if shown.mistake in (SAME_ORDER, SEEDED):
        return f"Not shuffled. {shown.what_happened}"
    if home > 1 + full.margin:
        return f"Not well shuffled. {leaves}"
    return f"Not fair. It was run {full.runs:,} times. {shown.what_happened}"


def _in_place(shuffle: Rearranger) -> Rearranger:
    """The same shuffle, except that a list of cards that it returns is put into the one given."""

    @wraps(shuffle)
    def shuffle_in_place(cards: list[Card]) -> None:
        cards[:] = result_of(cards, shuffle(cards))

    return shuffle_in_place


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
