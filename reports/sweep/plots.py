"""This module plots a sweep: lines for one key, and heat maps for two or more.

A *key* is a setting that is varied, and a *point* one combination of the keys' values. `result.series` has
the points' figures by player count, or all under 0 where the count is itself varied. `findings.ranges` has
the figures to plot, each with None if the points do not clearly differ in it. A game *tells* a figure if that
has a meaning under its rules.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
from markupsafe import Markup
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Rectangle

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.simulation.variations import write_settings
from ...analysis.stats.estimates import Estimate
from ...analysis.sweep.points import PointSeries, SweepPoint
from ...analysis.sweep.result import Sweep
from ...games.rules.settings import write_value
from ..plots.estimates import CaptionedPlot, estimates_plot, in_unit, in_words, label_axis
from ..plots.style import BLUE, INK, MUTED, NARROW, SERIES, plot, shortened
from ..text.numbers import counted, number

Item = TypeVar("Item")

_MOST_HEAT_MAPS = 15
_MOST_SEAT_PLOTS = 7
_MOST_LONG_NAMES = 3  # in a legend; more lines than this are named like "4p"

_SHADES = LinearSegmentedColormap.from_list("shades", ["#f3f7fb", BLUE])
_DARK = 0.6  # of the way along the shades, from where a number is written in white
# A heat map has room for numbers in its cells up to this size. A larger one gets a colour bar.
_MOST_COLUMNS = 8
_MOST_ROWS = 14
_LONGEST_ROW_LABEL = 10  # letters
# These are in pixels.
_ROW_HEIGHT = 24
_AXIS_HEIGHT = 50
_LEAST_HEIGHT = 150
_MOST_HEIGHT = 340
_LETTER_WIDTH = 7
_AXIS_WIDTH = 34


def line_plots(result: Sweep, key: str) -> Iterator[CaptionedPlot]:
    """Yield each figure, goal and seat against the values of the one key that varies."""
    labels = [write_value(value) for value in result.vary[key]]
    is_numeric = all(re.fullmatch(r"[-+]?\d+(\.\d+)?", label) for label in labels)
    if is_numeric:
        labels.sort(key=float)
    own = [_label(point, key) for point in result.points if point.is_own]
    axis = f"{key} (yours: {own[0]})" if own else key
    series = result.series

    for name in result.findings.ranges:
        lines = {
            _line_name(players, len(series)): {
                _label(point, key): getattr(figures, name) for point, figures in played if figures.tells(name)
            }
            for players, played in series.items()
        }
        image = estimates_plot(lines, labels, axis, CATALOGUE[name].unit, joined=is_numeric)
        yield image, CATALOGUE[name].label, in_unit(name)

    most_players = max(series)
    for name in ("goal_shares", "goal_separation"):
        goals = _goal_lines(series[most_players], key, name)
        if len(goals) > 1:
            image = estimates_plot(goals, labels, axis, "share", joined=is_numeric)
            caption = f"{counted(most_players, 'player')}." if most_players else ""
            yield image, f"{CATALOGUE[name].label}, by goal", caption

    contests = [players for players, played in series.items() if players and played[0][1].verdicts.seats]
    for players in _spread_out(contests, _MOST_SEAT_PLOTS):
        seats = {
            f"seat {seat + 1}": {
                _label(point, key): figures.win_share[seat] for point, figures in series[players]
            }
            for seat in range(players)
        }
        image = estimates_plot(seats, labels, axis, "share", joined=is_numeric, marks=[1 / players])
        yield image, f"Wins by seat, {players} players", "The dashes are a fair share."


def heat_maps(result: Sweep, keys: Sequence[str]) -> Iterator[CaptionedPlot]:
    """Yield each figure over the first two keys. Each player count and value of the others gets a map."""
    facets: dict[str, PointSeries] = {}
    for players, played in result.series.items():
        for point, figures in played:
            count = counted(players, "player") if players else ""
            other_settings = write_settings({key: point.settings[key] for key in keys[2:]})
            facets.setdefault(", ".join(filter(None, (count, other_settings))), []).append((point, figures))
    ranges = result.findings.ranges
    shown = _spread_out(list(facets), _MOST_HEAT_MAPS // max(len(ranges), 1))
    for name, clear_range in ranges.items():
        values = [
            getattr(figures, name).value
            for facet in shown
            for _, figures in facets[facet]
            if figures.tells(name)
        ]
        if not values:
            continue
        shade = Normalize(min(values), max(values))
        unit = "In percent." if CATALOGUE[name].unit == "share" else in_unit(name)
        doubt = "" if clear_range else " (differences may be luck)"
        for facet in shown:
            yield (
                _heat_map(result, keys, name, facets[facet], shade),
                CATALOGUE[name].label,
                f"{unit} {facet}{doubt}",
            )


def _label(point: SweepPoint, key: str) -> str:
    return write_value(point.settings[key])


def _line_name(players: int, lines: int) -> str:
    """Return the legend's name for a player count, which is 0 where the count is itself varied."""
    if lines > _MOST_LONG_NAMES:
        return f"{players}p"
    return counted(players, "player") if players else ""


def _goal_lines(played: PointSeries, key: str, name: str) -> dict[str, dict[str, Estimate]]:
    """Return a line for each goal's part of this figure, for as many goals as there are colours."""
    goals: dict[str, dict[str, Estimate]] = {}
    for point, figures in played:
        for goal, estimate in (getattr(figures, name) or {}).items():
            goals.setdefault(goal, {})[_label(point, key)] = estimate
    return dict(list(goals.items())[: len(SERIES)])


def _spread_out(items: Sequence[Item], most: int) -> list[Item]:
    """Return at most this many items, evenly spaced from the first to the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[round(place)] for place in places]


def _heat_map(result: Sweep, keys: Sequence[str], name: str, played: PointSeries, shade: Normalize) -> Markup:
    """Return a map with the first key down the side, the second across, and the designer's own boxed.

    It shows the figure `name` at the `played` points. `shade` turns a value into a darkness from 0 to 1, and
    is shared by all the maps of one figure so that they can be compared.
    """
    row_key, column_key = keys[:2]
    rows = [write_value(value) for value in result.vary[row_key]]
    columns = [write_value(value) for value in result.vary[column_key]]
    grid = np.full((len(rows), len(columns)), np.nan)
    described: dict[str, dict[str, Estimate]] = {}  # for a reader who cannot see it
    own_cells = []
    for point, figures in played:
        row = _label(point, row_key)
        column = _label(point, column_key)
        if figures.tells(name):
            grid[rows.index(row), columns.index(column)] = getattr(figures, name).value
            described.setdefault(f"{row_key}={row}", {})[f"{column_key}={column}"] = getattr(figures, name)
        if point.is_own:
            own_cells.append((rows.index(row), columns.index(column)))

    unit = CATALOGUE[name].unit
    # Shares and gaps are written in percent.
    scale = 1 if unit == "number" else 100
    has_numbers = len(columns) <= _MOST_COLUMNS and len(rows) <= _MOST_ROWS
    height = min(max(_ROW_HEIGHT * len(rows) + _AXIS_HEIGHT, _LEAST_HEIGHT), _MOST_HEIGHT)
    left = _AXIS_WIDTH + _LETTER_WIDTH * min(max(map(len, rows)), _LONGEST_ROW_LABEL)
    right = 6 if has_numbers else 30  # room for the colour bar's numbers
    # The margins are in pixels: top, right, bottom and left.
    with plot(in_words(described, unit), (NARROW[0], height), (6, right, 42, left)) as drawn:
        axes = drawn.axes
        mesh = axes.imshow(
            grid, cmap=_SHADES, norm=shade, origin="lower", aspect="auto", interpolation="none"
        )
        if has_numbers:
            for (down, across), value in np.ndenumerate(grid):
                text, colour = _cell_text(scale * value, shade(value))
                axes.text(across, down, text, ha="center", va="center", color=colour, fontsize=11)
        else:
            drawn.figure.colorbar(mesh, fraction=0.05, format=lambda value, _: f"{scale * value:.3g}")
        for down, across in own_cells:
            box = Rectangle(
                (across - 0.5, down - 0.5), 1, 1, fill=False, edgecolor=INK, linewidth=2, clip_on=False
            )
            axes.add_patch(box)
        axes.grid(False)
        axes.set(xlabel=shortened(column_key, 36), ylabel=shortened(row_key, 20))
        label_axis(axes.xaxis, columns)
        every = math.ceil(len(rows) / _MOST_ROWS)
        axes.set_yticks(
            range(0, len(rows), every), [shortened(row, _LONGEST_ROW_LABEL) for row in rows[::every]]
        )
    return drawn.image


def _cell_text(value: float, darkness: float) -> tuple[str, str]:
    """Return what to write in a heat map's cell, and in which colour. One that was not played is crossed."""
    if np.isnan(value):
        return "×", MUTED
    decimals = 1 if abs(value) < 100 else 0
    return number(value, decimals), "white" if darkness > _DARK else INK
