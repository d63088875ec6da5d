"""Line plots as inline SVG. They need no script or stylesheet, and take their text colour from the page."""

import math
from collections.abc import Mapping, Sequence

from markupsafe import Markup

_WIDTH, _LEFT, _RIGHT, _TOP, _PLOT_HEIGHT, _LEGEND_ROW = 440, 52, 424, 48, 130, 18
# Each shows on light and on dark, and has a dash of its own for readers who cannot tell the colours apart.
_PENS = (("#0f9488", "none"), ("#d9822b", "7 3"), ("#e0525f", "2 3"), ("#5b84e8", "9 3 2 3"), ("#a468d8", "4 4"))
_LEGEND_COLUMNS = 3


def line_plot(
    title: str,
    series: Mapping[str, Sequence[tuple[float, float]]],
    *,
    x_label: str,
    y_label: str,
    x_span: Sequence[float] = (),
) -> Markup:
    """One line for each series of (x, y). The y axis always takes in zero, and the x axis `x_span`."""
    points = [point for line in series.values() for point in line]
    xs, ys = [*x_span, *(x for x, _ in points)] or [0], [0, *(y for _, y in points)]
    x_ticks, y_ticks = _ticks(min(xs), max(xs)), _ticks(min(ys), max(ys))
    bottom = _TOP + _PLOT_HEIGHT

    def across(x: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (x - x_ticks[0]) / (x_ticks[-1] - x_ticks[0]), 1)

    def down(y: float) -> float:
        return round(bottom - _PLOT_HEIGHT * (y - y_ticks[0]) / (y_ticks[-1] - y_ticks[0]), 1)

    marks = [
        Markup('<text y="15" font-size="15" font-weight="600">{}</text>').format(title),
        _label(y_label, 0, 34, "start"),
        _label(x_label, (_LEFT + _RIGHT) / 2, bottom + 34, "middle"),
        *(_label(f"{x:,.10g}", across(x), bottom + 17, "middle") for x in x_ticks),
    ]
    for y in y_ticks:
        marks.append(_line([(_LEFT, down(y)), (_RIGHT, down(y))], Markup('stroke="currentColor" opacity=".14"')))
        marks.append(_label(f"{y:,.10g}", _LEFT - 7, down(y) + 4, "end"))
    legend_top = bottom + 54
    for index, (name, line) in enumerate(series.items()):
        pen = Markup('stroke="{}" stroke-dasharray="{}" stroke-width="2"').format(*_PENS[index % len(_PENS)])
        row, column = divmod(index, _LEGEND_COLUMNS)
        left, level = column * _WIDTH // _LEGEND_COLUMNS, legend_top + row * _LEGEND_ROW
        marks.append(_line([(across(x), down(y)) for x, y in line], pen))
        marks += [_line([(left + 1, level - 4), (left + 19, level - 4)], pen), _label(name, left + 25, level, "start")]
    height = legend_top - 10 + math.ceil(len(series) / _LEGEND_COLUMNS) * _LEGEND_ROW
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" class="plot" viewBox="0 0 {0} {1}" width="{0}" height="{1}" '
        'role="img" aria-label="{2}" fill="currentColor" font-family="system-ui, sans-serif" font-size="12">{3}</svg>'
    ).format(_WIDTH, height, title, Markup().join(marks))


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that span low to high."""
    high = high if high > low else low + 1
    magnitude = 10.0 ** math.floor(math.log10((high - low) / 4))
    step = next(magnitude * each for each in (1, 2, 5, 10) if (high - low) / (magnitude * each) <= 6)
    return [step * count for count in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _label(text: str, x: float, y: float, anchor: str) -> Markup:
    return Markup('<text x="{}" y="{}" text-anchor="{}" opacity=".75">{}</text>').format(x, y, anchor, text)


def _line(points: Sequence[tuple[float, float]], pen: Markup) -> Markup:
    if len(points) == 1:
        return Markup('<circle cx="{}" cy="{}" r="2.5" fill="none" {}/>').format(*points[0], pen)
    path = " ".join(f"{x},{y}" for x, y in points)
    return Markup('<polyline points="{}" fill="none" stroke-linecap="round" stroke-linejoin="round" {}/>').format(
        path, pen
    )
