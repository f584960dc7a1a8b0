"""A plot of comparisons against the number of cards."""

import random
from html import escape

import ipywidgets as widgets

from labkit.errors import BadValue, UserError
from labkit.exercises.student_function import StudentFunction
from labkit.measuring.deals import ORDERS
from labkit.measuring.growth import SIZES, Growth, measure_growth
from labkit.tracing.sorting.rearranger import Rearranger
from labkit.views.html_view import table
from labkit.views.svg_plot import Plot, round_numbers
from labkit.widgets.core.panel import Panel
from labkit.widgets.sorting.figures import FigureView, named_plot
from labkit.widgets.sorting.in_place import must_work_in_place

_MARKERS = "●□▲◇"  # Hollow ones come between, so that two sorts with the same counts both show.
_IN_TABLE = (13, 26, 52)


class GrowthPlot(Panel):
    """Counts the comparisons that up to four sorts make, on more and more cards."""

    def __init__(self, *sorts: Rearranger) -> None:
        if len(sorts) > len(_MARKERS):
            raise BadValue(f"The plot has room for {len(_MARKERS)} sorts, not {len(sorts)}.")
        functions = [StudentFunction(sort, default="selection_sort") for sort in sorts]
        if not functions:
            functions = [StudentFunction(None, name) for name in ("selection_sort", "bubble_sort")]
        super().__init__("Comparisons against the number of cards", functions)
        self.report = FigureView()
        self.order = widgets.Dropdown(options=ORDERS, description="Order")
        self.order.observe(lambda _: self.attempt(self._measure), "value")
        self.measure = self.button("Measure", self._measure, primary=True, once=True)
        self.lay_out(self.report, controls=[self.measure, self.order])
        self.attempt(self._measure)

    def withdraw(self) -> None:
        self.report.show("")

    def _measure(self) -> None:
        order = self.order.value
        seed = random.Random().random()
        growths = []
        for sort in self.functions:
            label = sort.label
            growth = measure_growth(sort.function, order, seed, must_work_in_place(sort))
            growths.append((label, growth))
        self.report.show(f'<div class="labkit-figures">{_plot(growths)}{_table(growths)}</div>')
        self.say("\n".join(_doubling(label, growth) for label, growth in growths).strip())
        problems = [f"{label}: {growth.problem}" for label, growth in growths if growth.problem]
        if problems:
            raise UserError("\n".join(problems))


def _plot(growths: list[tuple[str, Growth]]) -> str:
    pairs = [(size, size * (size - 1) / 2) for size in range(1, SIZES[-1] + 1)]
    heights = [count for _, count in pairs]
    for _, growth in growths:
        heights.extend(growth.comparisons.values())
    most = max(heights)
    x_axis: dict[float, str] = {size: str(size) for size in (0, 13, 26, 39, 52)}
    plot = Plot(480, 270, x_axis, {y: f"{y:,.0f}" for y in round_numbers(0, most, 8)})
    plot.line(pairs, "mark")
    entries = []
    for number, (label, growth) in enumerate(growths):
        plot.line(growth.comparisons.items(), f"series{number}")
        for point in growth.comparisons.items():
            plot.text(point, _MARKERS[number], down=5, style=f"series{number}")
        entries.append((_MARKERS[number], f"series{number}", label))
    description = "Comparisons, upward, against the number of cards. The table has the figures."
    entries.append(("╌╌", "label", "every pair once: n(n − 1)/2"))
    return named_plot(plot.svg(description), "Comparisons", "Number of cards, n", entries)


def _table(growths: list[tuple[str, Growth]]) -> str:
    def count(growth: Growth, size: int) -> str:
        return f"{growth.comparisons[size]:,.0f}" if size in growth.comparisons else "stopped"

    rows = []
    for label, growth in growths:
        counts = [count(growth, size) for size in _IN_TABLE]
        rows.append([escape(label), *counts])
    return table("Comparisons", ["Cards", *map(str, _IN_TABLE)], rows)


def _doubling(label: str, growth: Growth) -> str:
    half, whole = growth.comparisons.get(26), growth.comparisons.get(52)
    if not half or not whole:
        return ""
    return f"For 52 cards, {label} makes {whole / half:.1f} times as many comparisons as for 26."
