"""The page of a sweep: lines for one key, and heat maps for two or more."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
from markupsafe import Markup
from matplotlib.colors import LinearSegmentedColormap, Normalize

from ...analysis.simulation.variations import write_settings
from ...analysis.stats.estimates import Estimate
from ...analysis.sweep.result import Point, Sweep
from ...games.errors import listed
from ...games.settings import write_value
from ..html.study_page import finding_page
from ..plots.estimates import estimates_plot, in_words, label_axis
from ..plots.style import BLUE, INK, MUTED, NARROW, plot, shortened
from ..text.numbers import counted, label_of, number, unit_of
from .text import (
    Played,
    by_players,
    clear_favourite,
    clear_range,
    shown_figures,
    status_of,
    sweep_facts,
    sweep_lines,
)

Item = TypeVar("Item")
Panel = tuple[Markup, str, str]

_MOST_PANELS = 15
_MOST_ROWS = 1200  # of figures, over all player counts
_SHADES = LinearSegmentedColormap.from_list("shades", ["#f3f7fb", BLUE])


def sweep_page(found: Sweep) -> str:
    series, names = by_players(found), shown_figures(found)
    keys = [key for key, values in found.vary.items() if len(values) > 1] or list(found.vary)[:1]
    panels = _lines(found, keys[0]) if len(keys) == 1 else _heat_maps(found, keys)
    return finding_page(
        found,
        sweep_facts(found),
        sweep_lines(found),
        plots=list(panels),
        is_heat_map=len(keys) > 1,
        names=names,
        series=series,
        most_rows=_MOST_ROWS // max(len(series), 1),
        decks=list(_decks(found)),
        write_settings=write_settings,
        clear_favourite=clear_favourite,
        status_of=status_of,
    )


def _spread_out(items: Sequence[Item], most: int) -> list[Item]:
    """At most this many, evenly spaced from the first to the last."""
    return (
        [items[index] for index in sorted({round(at) for at in np.linspace(0, len(items) - 1, most)})]
        if items
        else []
    )


def _lines(found: Sweep, key: str) -> Iterator[Panel]:
    series, labels = by_players(found), [write_value(value) for value in found.vary[key]]
    if ordered := all(re.fullmatch(r"[-+]?\d+(\.\d+)?", label) for label in labels):
        labels.sort(key=float)
    for name in shown_figures(found):
        lines = {
            f"{players}p" if len(series) > 3 else counted(players, "player") if players else "": {
                write_value(point.settings[key]): figures.estimates()[name]
                for point, figures in played
                if name in figures.estimates()
            }
            for players, played in series.items()
        }
        image = estimates_plot(lines, labels, key, unit_of(name), joined=ordered)
        yield image, label_of(name), "In points" if unit_of(name) == "points" else ""
    contests = [players for players, played in series.items() if players and played[0][1].verdicts.seats]
    for players in _spread_out(contests, 7):
        seats = {
            f"seat {seat + 1}": {
                write_value(point.settings[key]): one.win_share[seat] for point, one in series[players]
            }
            for seat in range(players)
        }
        image = estimates_plot(seats, labels, key, "share", joined=ordered, marks=[1 / players])
        yield image, f"Wins by seat, {players} players", "The dashes are a fair share."


def _heat_maps(found: Sweep, keys: Sequence[str]) -> Iterator[Panel]:
    """The first two keys are the axes. Each player count and value of the others gets its own map."""
    series, facets = by_players(found), dict[str, Played]()
    for players, played in series.items():
        for point, figures in played:
            others = write_settings({key: point.settings[key] for key in keys[2:]})
            heading = ", ".join(filter(None, (counted(players, "player") if players else "", others)))
            facets.setdefault(heading, []).append((point, figures))
    names = shown_figures(found)
    shown = _spread_out(list(facets), _MOST_PANELS // max(len(names), 1))
    for name in names:
        values = [
            one.estimates()[name].value
            for heading in shown
            for _, one in facets[heading]
            if name in one.estimates()
        ]
        for heading in shown if values else ():
            cells: dict[str, dict[str, Estimate]] = {}
            for point, figures in (pair for pair in facets[heading] if name in pair[1].estimates()):
                row, column = (f"{key}={write_value(point.settings[key])}" for key in keys[:2])
                cells.setdefault(row, {})[column] = figures.estimates()[name]
            unit = {"points": "In points. ", "share": "In percent. ", "number": ""}[unit_of(name)]
            unit = unit + heading + ("" if clear_range(name, series) else " (differences may be luck)")
            yield (
                _heat_map(found, keys, name, cells, Normalize(min(values), max(values))),
                label_of(name),
                unit,
            )


def _heat_map(
    found: Sweep, keys: Sequence[str], name: str, cells: dict[str, dict[str, Estimate]], shade: Normalize
) -> Markup:
    rows, columns = ([write_value(value) for value in found.vary[key]] for key in keys[:2])
    grid = np.full((len(rows), len(columns)), np.nan)
    for (down, across), _ in np.ndenumerate(grid):
        if cell := cells.get(f"{keys[0]}={rows[down]}", {}).get(f"{keys[1]}={columns[across]}"):
            grid[down, across] = cell.value
    scale = 1 if unit_of(name) == "number" else 100
    left = 34 + 7 * min(max(map(len, rows)), 10)
    has_numbers = len(columns) <= 8 and len(rows) <= 14
    size = NARROW[0], min(max(24 * len(rows) + 50, 150), 340)
    with plot(in_words(cells, unit_of(name)), size, (6, 6 if has_numbers else 30, 42, left)) as drawn:
        axes = drawn.axes
        mesh = axes.imshow(
            grid, cmap=_SHADES, norm=shade, origin="lower", aspect="auto", interpolation="none"
        )
        for (down, across), value in np.ndenumerate(grid) if has_numbers else ():
            text = "×" if np.isnan(value) else number(scale * value, int(scale * abs(value) < 100))
            colour = MUTED if np.isnan(value) else "white" if shade(value) > 0.6 else INK
            axes.text(across, down, text, ha="center", va="center", color=colour, fontsize=11)
        if not has_numbers:
            drawn.figure.colorbar(mesh, fraction=0.05, format=lambda value, _: f"{scale * value:.3g}")
        axes.grid(False)
        axes.set(xlabel=shortened(keys[1], 36), ylabel=shortened(keys[0], 20))
        label_axis(axes.xaxis, columns)
        every = -(-len(rows) // 14)
        axes.set_yticks(range(0, len(rows), every), [shortened(row, 10) for row in rows[::every]])
    return drawn.image


def _decks(found: Sweep) -> Iterator[tuple[Point, str]]:
    """Each different deck that was played, with its changes, since rounding to a size can move a figure."""
    seen = {tuple(row["count"] for row in found.deck), ()}
    for point in found.points:
        if tuple(point.counts) not in seen and len(seen) < 100:
            seen.add(tuple(point.counts))
            rows = zip(found.deck, point.counts, strict=True)
            yield (
                point,
                listed(
                    (
                        f"{row['name']} {row['count']} → {count}"
                        for row, count in rows
                        if count != row["count"]
                    ),
                    60,
                ),
            )
