"""These plots show estimates with their intervals. The pages of the studies share them.

An estimate is a value with the low and high ends of its interval. Its unit is "number", "share" (a fraction,
shown as a percentage) or "gap" (a difference of shares, shown in percentage points).
"""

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
from .style import INK, MARKERS, NARROW, ROUND_STEPS, SERIES, percent_axis, plot, shortened

CaptionedPlot = tuple[Markup, str, str]  # a plot, its heading and its caption
Series = Mapping[str, Mapping[str, Estimate]]  # for each line's name, an estimate at each of its labels

_MOST_IN_WORDS = 24  # estimates in a text alternative
_MOST_WORDS = 6  # along an axis
_MOST_DECIMALS = 5  # of a tick
_MOST_MARKERS = 30  # along a line; more would hide it
_ROUNDING = 1e-9  # a tick this near to a round number is that number
_WHOLE_LABELS = 3  # labels are cut so that this many fit along an axis, and only then are some left out
_SHORTEST_LABEL = 6  # letters, below which no label is cut
_LONGEST_AXIS_NAME = 40  # letters that fit under a narrow plot

# The legend and margins of a narrow plot are worked out here, since matplotlib is slow to measure them.
_LEGEND_LETTERS = 44  # that fit across it
_SAMPLE_LETTERS = 5  # the room that an entry's sample and spacing take
_LEGEND_ROW = 20  # pixels, like the rest
_LEGEND_GAP = 4
_TOP_MARGIN = 8  # without a legend
_OTHER_MARGINS = (14, 42, 52)  # right, bottom and left

# Dots at one label stand side by side. These are shares of the distance between labels.
_DOTS_APART = 0.2
_DOTS_SPREAD = 0.7  # at most, over all of them


def in_unit(name: str, change: bool = False) -> str:
    """Return a caption that names the unit of the figure `name`, or of a `change` in it.

    Only percentage points need one, since their axis shows bare numbers. For any other unit it is empty.
    """
    unit = CATALOGUE[name].unit
    return "In percentage points." if unit == "gap" or (change and unit == "share") else ""


def unit_axis(axis: Axis, unit: Unit, signed: bool = False) -> None:
    """Put round ticks on an axis of this unit. Those of a `signed` one are changes, and show their sign."""
    if unit == "share" and not signed:
        percent_axis(axis)
        return
    scale = 1 if unit == "number" else 100
    axis.set_major_locator(MaxNLocator(4, steps=ROUND_STEPS))
    axis.set_major_formatter(lambda value, _: _tick(scale * value, signed))


def _tick(value: float, signed: bool) -> str:
    """Return a tick's label, with no more decimals than it needs."""
    for decimals in range(_MOST_DECIMALS):
        if abs(round(value, decimals) - value) < _ROUNDING:
            return number(value, decimals, signed)
    return number(value, _MOST_DECIMALS, signed)


def label_axis(axis: Axis, labels: Sequence[str], room: int = 30) -> None:
    """Put the labels on ticks at 0, 1, 2 and so on, thinned until they fit in about `room` letters.

    A few words are set smaller instead, since a reader can guess a number that is left out but not a word.
    """
    if len(labels) <= _MOST_WORDS and any(label[:1].isalpha() for label in labels):
        letters = room * 4 // 3 // len(labels) - 1  # a third more fit in the smaller type; one is a space
        axis.set_ticks(range(len(labels)), [shortened(label, letters) for label in labels], fontsize=10)
        return
    letters = max(room // min(len(labels), _WHOLE_LABELS), _SHORTEST_LABEL)
    short = [shortened(label, letters) for label in labels]
    letters_needed = len(short) * (max(map(len, short)) + 1)
    every = max(math.ceil(letters_needed / room), 1)
    axis.set_ticks(range(0, len(short), every), short[::every])


def in_words(series: Series, unit: Unit, signed: bool = False) -> str:
    """Return a plot's first estimates as its text alternative."""
    phrases = []
    for name, estimates in series.items():
        for label, estimate in estimates.items():
            subject = f"{name}, {label}" if name else label
            phrases.append(f"{subject}: {written(estimate, unit, signed).value}")
    ending = "; the table has the rest." if len(phrases) > _MOST_IN_WORDS else "."
    return "; ".join(phrases[:_MOST_IN_WORDS]) + ending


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
    """Draw dots with whiskers, or lines with bands if `joined`. A label that a line lacks leaves a gap in it.

    `across` names the axis of the `labels`, which are ascending numbers if they are joined. `signed` says
    that the estimates are changes. `marks` are levels to rule across, such as a target.
    """
    entry_letters = max(len(shortened(name)) for name in series) + _SAMPLE_LETTERS
    columns = max(min(len(series), _LEGEND_LETTERS // entry_letters), 1)
    legend_height = _LEGEND_ROW * math.ceil(len(series) / columns) + _LEGEND_GAP if len(series) > 1 else 0
    size = NARROW[0], NARROW[1] + legend_height
    margins = (_TOP_MARGIN + legend_height, *_OTHER_MARGINS)
    with plot(in_words(series, unit, signed), size, margins) as drawn:
        axes = drawn.axes
        places = _places(labels) if joined else np.arange(len(labels), dtype=float)
        dots_apart = 0 if joined else min(_DOTS_APART, _DOTS_SPREAD / len(series))
        for index, estimates in enumerate(series.values()):
            nudge = (index - (len(series) - 1) / 2) * dots_apart
            _draw(axes, [estimates.get(label) for label in labels], places + nudge, index, joined)
        for level in marks:
            axes.axhline(level, color=INK, linewidth=1, linestyle=(0, (4, 3)), zorder=1)
        # Half of the mean distance between labels is left free at each end of the axis.
        half_step = np.ptp(places) / (2 * len(places) - 2) if len(places) > 1 else 1
        axes.set_xlim(places[0] - half_step, places[-1] + half_step)
        axes.set_xlabel(shortened(across, _LONGEST_AXIS_NAME))
        # Labels that stand at their own values, and not a tick apart, keep matplotlib's ticks.
        if places[-1] == len(labels) - 1 and (places == np.arange(len(labels))).all():
            label_axis(axes.xaxis, labels)
        unit_axis(axes.yaxis, unit, signed)
        if len(series) > 1:
            # Only a series has markers, so this leaves the dashed levels out of the legend.
            handles = [line for line in axes.lines if line.get_marker() in tuple(MARKERS)]
            names = [shortened(name) for name in series]
            drawn.figure.legend(handles, names, loc="upper left", ncols=columns)
    return drawn.image


def target_plots(targets: Sequence[str], runs: Mapping[str, Result]) -> Iterator[CaptionedPlot]:
    """Yield a plot for each target and bot, of the target's figure in each of the `runs`.

    `targets` are conditions as typed, such as "seat_gap<0.05". The keys of `runs` label them in the legend,
    and the first run's player counts are the axis.
    """
    counts = list(map(str, next(iter(runs.values())).counts))
    plotted = list(runs.values())[1:] or runs.values()  # a bot that played only the first shows no change
    bots = dict.fromkeys(figures.bot for run in plotted for figures in (*run.results, *run.bot_checks))
    for target, bot in product(map(Condition.parse, targets), bots):
        name = target.figure
        marks = [end for end in (target.low, target.high) if math.isfinite(end)]
        series = {
            label: {str(players): getattr(figures, name) for players, figures in run.under(bot).items()}
            for label, run in runs.items()
        }
        image = estimates_plot(series, counts, "players", CATALOGUE[name].unit, marks=marks)
        yield image, f"{CATALOGUE[name].label}, {bot} play", f"{in_unit(name)} The dashes are the target."


def _places(labels: Sequence[str]) -> NDArray[np.float64]:
    """Return where numbers lie on the axis: a tick apart if their steps are even, or else at their values.

    Either way a line's slope is true. Steps are even if the second differences are 0.
    """
    values = np.array([float(label) for label in labels])
    is_even = len(values) < 3 or np.allclose(np.diff(values, 2), 0)
    return np.arange(len(labels), dtype=float) if is_even else values


def _draw(
    axes: Axes, estimates: Sequence[Estimate | None], across: NDArray[np.float64], index: int, joined: bool
) -> None:
    """Draw one series at the places `across`, in the colour and marker for its `index` among them all."""
    missing = (np.nan,) * 3
    triples = [
        (estimate.value, estimate.low, estimate.high) if estimate else missing for estimate in estimates
    ]
    values, lows, highs = np.array(triples).T
    colour = SERIES[index % len(SERIES)]
    style = MARKERS[index % len(MARKERS)]
    if joined:
        axes.fill_between(across, lows, highs, color=colour, alpha=0.2, linewidth=0)
        style += "-" if index < len(SERIES) else ":"  # dotted, once the colours repeat
    else:
        axes.vlines(across, lows, highs, color=colour, linewidth=2)
    axes.plot(across, values, style, color=colour, markevery=1 + len(estimates) // _MOST_MARKERS)
