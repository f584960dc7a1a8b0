"""The figures of the shuffling and sorting lesson: heat maps, and plots with keys."""

import math
from collections.abc import Iterable
from html import escape

from labkit.cards.png import data_url_of_pixels
from labkit.measuring.shuffle_stats import ShuffleStats
from labkit.views.bundling import bundle
from labkit.views.html_view import HtmlView

# From rare to common. Each is lighter than the last, so the map can be read without colour.
_COLOURS = [(16, 20, 62), (28, 82, 128), (42, 146, 140), (150, 205, 110), (255, 245, 160)]
_EXTREME = 3  # The ends of the scale: this many times rarer, or commoner, than is fair.


class FigureView(HtmlView):
    """A view with the styles of these figures."""

    _css = bundle("widgets/sorting/figures.css")


def named_plot(svg: str, upward: str, across: str, key: Iterable[tuple[str, str, str]]) -> str:
    """A plot with the names of its axes. Each entry of `key` is a marker, its style and meaning."""
    entries = ""
    for marker, style, meaning in key:
        symbol = f'<b class="labkit-plot-{style}" aria-hidden="true">{marker}</b>'
        entries += f"<span>{symbol} {escape(meaning)}</span>"
    return f"""<div><div class="labkit-quiet">{upward}</div>{svg}
        <div class="labkit-quiet labkit-across">{across}</div>
        <div class="labkit-plot-key">{entries}</div></div>"""


def heat_map(title: str, stats: ShuffleStats) -> str:
    """A square with a row for each card, and a column for each place that it can land."""
    times_fair = []
    for row in stats.ends:
        times_fair.append([count * stats.size / stats.runs for count in row])
    commonest = max(max(row) for row in times_fair)
    rarest = min(min(row) for row in times_fair)
    description = (
        f"Heat map of where each card lands, for {title}, {stats.runs:,} runs. "
        f"The commonest landing is {commonest:.1f} times as common as is fair, "
        f"and the rarest {rarest:.1f} times."
    )
    return f"""<figure class="labkit-heat-map">
        <figcaption><b>{escape(title)}, {stats.runs:,} runs</b><br>
        {stats.at_home:.1f} cards stay put</figcaption>
        <div class="labkit-quiet labkit-heat-down">
        <span>0</span><span>where it began</span><span>51</span></div>
        <img src="{_picture(times_fair)}" alt="{escape(description)}">
        <div class="labkit-quiet labkit-heat-across">
        <span>0</span>where it landed<span>51</span></div>
        </figure>"""


def heat_scale() -> str:
    """What the colours of a heat map mean."""
    scale = [_EXTREME ** (step / 32) for step in range(-32, 33)]
    return f"""<div class="labkit-heat-scale">
        <img src="{_picture([scale])}" alt="From dark to light">
        <div class="labkit-quiet labkit-heat-across"><span>{_EXTREME}× too rare</span>
        <span>fair: 1 run in 52</span><span>{_EXTREME}× too often</span></div></div>"""


def _picture(times_fair: list[list[float]]) -> str:
    pixels = []
    for row in times_fair:
        pixels.append([_colour(times) for times in row])
    return data_url_of_pixels(pixels)


def _colour(times_fair: float) -> tuple[int, ...]:
    heat = math.log(min(max(times_fair, 1 / _EXTREME), _EXTREME), _EXTREME)  # From -1 to 1.
    along = (heat + 1) / 2 * (len(_COLOURS) - 1)
    stop = min(int(along), len(_COLOURS) - 2)
    pairs = zip(_COLOURS[stop], _COLOURS[stop + 1], strict=True)
    return tuple(int(dark + (light - dark) * (along - stop)) for dark, light in pairs)
