from xml.etree import ElementTree

import pytest

from adapters.plots import line_plot

SVG = "{http://www.w3.org/2000/svg}"


def drawn(series, title="Payments"):
    return ElementTree.fromstring(line_plot(title, series, x_label="seconds", y_label="a second"))


def test_points_land_in_proportion_between_round_ticks():
    plot = drawn({"paid": [(0, 0), (5, 50), (10, 100)]})
    line = next(each for each in plot.iter(f"{SVG}polyline") if each.get("stroke-width"))
    assert line.get("points").split()[:3] == ["52.0,178.0", "238.0,113.0", "424.0,48.0"]
    assert {"0", "20", "100", "10"} <= {text.text for text in plot.iter(f"{SVG}text")}


@pytest.mark.parametrize("series", [{}, {"a": []}, {"a": [(3, 0)]}, {"a": [(-30, 0.003), (0, 0.001)]}])
def test_little_or_nothing_still_draws_axes(series):
    assert len(list(drawn(series).iter(f"{SVG}polyline"))) >= 2


def test_names_stay_text():
    name = '"><script>alert(1)</script>'
    plot = drawn({name: [(0, 1)]}, title=name)
    assert plot.get("aria-label") == name
    assert [text.text for text in plot.iter(f"{SVG}text")].count(name) == 2
