"""Plots of estimates with their intervals, which the pages of the studies share."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ...analysis.figures.catalogue import CATALOGUE, Unit
from ...analysis.figures.conditions import Condition
from ...analysis.run.result import Result
from ...analysis.stats.estimates import Estimate
from ..text.numbers import number, written
from .style import INK, MARKERS, NARROW, SERIES, percent_axis, plot, shortened

Panel = tuple[Markup, str, str]  # a plot, its heading and its caption
Series = Mapping[str, Mapping[str, Estimate]]  # for each line's name, an estimate at each of its labels

_MOST_IN_WORDS = 24  # estimates in a text alternative
_MOST_WORDS = 6  # along an axis


def in_unit(name: str, change: bool = False) -> str:
    """A caption for a figure whose axis does not show its unit."""
    unit = CATALOGUE[name].unit
    return "In percentage points." if unit == "gap" or (change and unit == "share") else ""


def unit_axis(axis: Axis, unit: Unit, signed: bool = False) -> None:
    if unit == "share" and not signed:
        percent_axis(axis)
        return
    scale = 1 if unit == "number" else 100
    axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: _tick(scale * value, signed))


def _tick(value: float, signed: bool) -> str:
    decimals = next((places for places in range(5) if abs(round(value, places) - value) < 1e-9), 5)
    return number(value, decimals, signed)


def label_axis(axis: Axis, labels: Sequence[str], room: int = 30) -> None:
    """Ticks at 0, 1, 2 and so on, thinned until they fit in about `room` letters.

    A few words are set smaller instead, since a reader can guess a number that is left out but not a word.
    """
    if len(labels) <= _MOST_WORDS and any(label[:1].isalpha() for label in labels):
        letters = room * 4 // 3 // len(labels) - 1
        axis.set_ticks(range(len(labels)), [shortened(label, letters) for label in labels], fontsize=10)
        return
    short = [shortened(label, max(room // min(len(labels), 3), 6)) for label in labels]
    every = max(-(-len(short) * (max(map(len, short)) + 1) // room), 1)
    axis.set_ticks(range(0, len(short), every), short[::every])


def in_words(series: Series, unit: Unit, signed: bool = False) -> str:
    said = [
        f"{name}{', ' if name else ''}{label}: {written(estimate, unit, signed).value}"
        for name, own in series.items()
        for label, estimate in own.items()
    ]
    return "; ".join(said[:_MOST_IN_WORDS]) + ("; the table has the rest." if said[_MOST_IN_WORDS:] else ".")


def estimates_plot(
    series: Series,
    labels: Sequence[str],
    across: str,
    unit: Unit,
    *,
    joined: bool = False,
    signed: bool = False,
    marks: Sequence[float] = (),
) -> Markup:
    """Dots with whiskers, or lines with bands if `joined`. A label that a line lacks leaves a gap in it.

    Joined labels are ascending numbers. `marks` are levels to rule across, such as a target.
    """
    columns = max(min(len(series), 44 // (max(len(shortened(name)) for name in series) + 5)), 1)
    top = 8 + (len(series) > 1) * (20 * -(-len(series) // columns) + 4)
    size = NARROW[0], NARROW[1] + top - 8
    with plot(in_words(series, unit, signed), size, (top, 14, 42, 52)) as drawn:
        axes = drawn.axes
        places = _places(labels) if joined else np.arange(len(labels), dtype=float)
        for place, own in enumerate(series.values()):
            nudge = 0 if joined else (place - (len(series) - 1) / 2) * min(0.2, 0.7 / len(series))
            _draw(axes, [own.get(label) for label in labels], places + nudge, place, joined)
        for level in marks:
            axes.axhline(level, color=INK, linewidth=1, linestyle=(0, (4, 3)), zorder=1)
        spare = np.ptp(places) / (2 * len(places) - 2) if len(places) > 1 else 1
        axes.set_xlim(places[0] - spare, places[-1] + spare)
        axes.set_xlabel(shortened(across, 40))
        if places[-1] == len(labels) - 1 and (places == np.arange(len(labels))).all():
            label_axis(axes.xaxis, labels)
        unit_axis(axes.yaxis, unit, signed)
        if len(series) > 1:
            handles = [line for line in axes.lines if line.get_marker() in tuple(MARKERS)]
            names = [shortened(name) for name in series]
            drawn.figure.legend(handles, names, loc="upper left", ncols=columns)
    return drawn.image


def target_plots(targets: Sequence[str], runs: Mapping[str, Result]) -> Iterator[Panel]:
    """For each target and bot, its figure in these runs. The first run's player counts are the axis."""
    counts = list(map(str, next(iter(runs.values())).counts))
    bots = dict.fromkeys(one.bot for run in runs.values() for one in (*run.results, *run.bot_checks))
    for target, bot in product(map(Condition.parse, targets), bots):
        name, marks = target.figure, [end for end in (target.low, target.high) if math.isfinite(end)]
        series = {
            label: {str(players): getattr(one, name) for players, one in run.under(bot).items()}
            for label, run in runs.items()
        }
        image = estimates_plot(series, counts, "players", CATALOGUE[name].unit, marks=marks)
        yield image, f"{CATALOGUE[name].label}, {bot} play", f"{in_unit(name)} The dashes are the target."


def _places(labels: Sequence[str]) -> NDArray[np.float64]:
    """Numbers with even steps get a tick each. Others lie at their values, so that a line's slope is true."""
    values = np.array([float(label) for label in labels])
    is_even = len(values) < 3 or np.allclose(np.diff(values, 2), 0)
    return np.arange(len(labels), dtype=float) if is_even else values


def _draw(
    axes: Axes, found: Sequence[Estimate | None], across: NDArray[np.float64], place: int, joined: bool
) -> None:
    values, lows, highs = np.array(
        [(one.value, one.low, one.high) if one else (np.nan,) * 3 for one in found]
    ).T
    colour = SERIES[place % len(SERIES)]
    if joined:
        axes.fill_between(across, lows, highs, color=colour, alpha=0.2, linewidth=0)
    else:
        axes.vlines(across, lows, highs, color=colour, linewidth=2)
    line = "" if not joined else "-" if place < len(SERIES) else ":"
    style = MARKERS[place % len(MARKERS)] + line
    axes.plot(across, values, style, color=colour, markevery=1 + len(found) // 30)
