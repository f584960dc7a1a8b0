from xml.etree import ElementTree

import pytest

from labkit.views.svg_plot import Plot, round_numbers


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (995, 1005, [995, 1000, 1005]),
        (0, 2300, [0, 1000, 2000, 3000]),
        (-0.024, 0, [-0.03, -0.02, -0.01, 0]),
    ],
)
def test_round_numbers_take_in_the_range(low, high, expected):
    assert round_numbers(low, high, steps=3) == pytest.approx(expected)


def test_more_is_higher_and_text_stays_text():
    plot = Plot(200, 100, {0: "<0>", 10: "10"}, {0: "", 1: ""})
    plot.line([(0, 0), (10, 1)], "main")
    svg = ElementTree.fromstring(plot.svg('"up" & away'))
    assert (svg.get("aria-label"), svg.find("text").text) == ('"up" & away', "<0>")
    assert svg.find("polyline").get("points") == "52.0,78.0 178.0,10.0"
