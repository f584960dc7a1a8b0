"""The figures of the shuffling and sorting lesson: heat maps, and keys for plots."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from labkit.tracing.sorting.landings import SIZE, Landings
from labkit.widgets.bundling import bundle
from labkit.widgets.report import Report

# From rare to common. Each is lighter than the last, so the map can be read without colour.
_COLOURS = np.array([(16, 20, 62), (28, 82, 128), (42, 146, 140), (150, 205, 110), (255, 245, 160)])
_EXTREME = 3  # The ends of the scale: this many times rarer, or commoner, than is fair.


class LabReport(Report):
    """A report with the styles of these figures."""

    _css = bundle("lab_report.css")


def key(entries: Iterable[tuple[str, str, str]]) -> str:
    """A plot's key. Each entry is a marker, its style, and what it stands for."""
    parts = (
        f'<span><b class="labkit-plot-{style}" aria-hidden="true">{marker}</b> '
        f"{escape(meaning)}</span>"
        for marker, style, meaning in entries
    )
    return f'<div class="labkit-plot-key">{"".join(parts)}</div>'


def heat_map(title: str, landings: Landings) -> str:
    """A square with a row for each card, and a column for each place that it can land."""
    times_fair = np.clip(landings.shares * SIZE, 1 / _EXTREME, _EXTREME)
    heat = (np.log(times_fair) / np.log(_EXTREME) + 1) / 2
    description = (
        f"Heat map of where each card lands, for {title}. The commonest landing is "
        f"{landings.shares.max() * SIZE:.1f} times as common as is fair, and the rarest "
        f"{landings.shares.min() * SIZE:.1f} times."
    )
    return f"""<figure class="labkit-heat-map">
        <figcaption><b>{escape(title)}</b><br>
        {landings.at_home:.1f} cards stay put</figcaption>
        <div class="labkit-heat-down"><span>0</span>where it began<span>51</span></div>
        <img src="{_picture(heat)}" alt="{escape(description)}">
        <div class="labkit-heat-across"><span>0</span>where it landed<span>51</span></div>
        </figure>"""


def heat_scale() -> str:
    """What the colours of a heat map mean."""
    return f"""<div class="labkit-heat-scale">
        <img src="{_picture(np.linspace(0, 1, 64).reshape(1, -1))}" alt="From dark to light">
        <div class="labkit-heat-across"><span>{_EXTREME}× too rare</span>
        <span>fair: 1 run in {SIZE}</span><span>{_EXTREME}× too often</span></div></div>"""


def _picture(heat: NDArray[np.floating]) -> str:
    stops = np.linspace(0, 1, len(_COLOURS))
    channels = [np.interp(heat, stops, channel) for channel in _COLOURS.T]
    file = BytesIO()
    Image.fromarray(np.dstack(channels).astype(np.uint8)).save(file, "PNG")
    return "data:image/png;base64," + b64encode(file.getvalue()).decode()
