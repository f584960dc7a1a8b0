"""Is it shuffled? Her shuffle beside a fair one, and the lab's with more and more swaps."""

from functools import cache

import traitlets
from anywidget import AnyWidget

from labkit.cards import ordering
from labkit.tracing.sorting.landings import (
    Landings,
    expected_at_home,
    landings_of_ours,
    measure_landings,
    verdict,
)
from labkit.tracing.sorting.recording import Rearranger
from labkit.widgets.bundling import bundle
from labkit.widgets.lab_report import LabReport, heat_map, heat_scale, key
from labkit.widgets.panel import Panel, styled
from labkit.widgets.svg_plot import Plot
from labkit.widgets.watched import Watched

MOST_SWAPS = 200


class ShuffleTester(Panel):
    """Runs a shuffle thousands of times, and shows where each card lands."""

    def __init__(self, shuffle: Rearranger | None = None) -> None:
        self._watched = Watched("shuffle_deck", shuffle)
        super().__init__("Is it shuffled?", code=[self._watched])
        self.report = LabReport()
        self.test = self.button("Test Again", self._test, primary=True, once=True)
        self.lay_out(self.report, controls=[self.test])
        self.attempt(self._test)

    def _test(self) -> None:
        self.say("")
        landings = measure_landings(self._watched.function)
        self._watched.printed = landings.printed
        hers = heat_map(f"{self._watched.label}, {landings.runs:,} runs", landings)
        fair = heat_map(f"a fair shuffle, {_fair_landings().runs:,} runs", _fair_landings())
        self.report.show(f'<div class="labkit-figures">{hers}{fair}</div>{heat_scale()}')
        self.say(verdict(landings))


class _Slider(AnyWidget):
    """Like an IntSlider, which has no name that a screen reader can say."""

    _esm = bundle("slider.js")

    value = traitlets.Int().tag(sync=True)
    max = traitlets.Int().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)


class SwapsSlider(Panel):
    """Measures the lab's shuffle for any number of swaps, beside the formula."""

    def __init__(self) -> None:
        super().__init__("How many swaps are enough?")
        self.report = LabReport()
        self.measured: dict[int, float] = {}
        slider = _Slider(value=ordering.LAB_SWAPS, max=MOST_SWAPS, description="Swaps")
        self.swaps = styled(slider, "labkit-swaps")
        self.swaps.observe(lambda _: self.attempt(self._measure), "value")
        self.lay_out(self.report, controls=[self.swaps])
        self.attempt(self._measure)

    def _measure(self) -> None:
        swaps = self.swaps.value
        landings = landings_of_ours(swaps)
        self.measured[swaps] = landings.at_home
        summary = (
            f"With {swaps} swaps, {landings.at_home:.1f} cards were left where they began, on "
            f"average. The formula says {expected_at_home(swaps):.1f}."
        )
        heat = heat_map(f"{swaps} swaps, {landings.runs:,} runs", landings)
        self.report.show(
            f'<div class="labkit-figures">{heat}<div>{self._plot(summary)}</div></div>'
        )
        self.say(summary)

    def _plot(self, summary: str) -> str:
        x_axis: dict[float, str] = {k: str(k) for k in range(0, MOST_SWAPS + 1, 50)}
        plot = Plot(460, 250, x_axis, {n: str(n) for n in (0, 13, 26, 39, 52)})
        plot.line([(k, expected_at_home(k)) for k in range(MOST_SWAPS + 1)], "mark")
        for point in self.measured.items():
            plot.dot(point)
        plot.line([(self.swaps.value, 0), (self.swaps.value, 52)], "series0")
        return (
            '<div class="labkit-axis-name">Cards left where they began</div>'
            + plot.svg(f"A curve that falls from 52 cards towards 1 as the swaps go up. {summary}")
            + '<div class="labkit-axis-name labkit-across">Swaps, k</div>'
            + key([("●", "series0", "measured"), ("╌╌", "label", "formula: 1 + 51 × (25/26)ᵏ")])
        )


@cache
def _fair_landings() -> Landings:
    return landings_of_ours()
