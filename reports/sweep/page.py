"""The page of a sweep: lines for one key, and heat maps for two or more."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
from markupsafe import Markup
from matplotlib.colors import LinearSegmentedColormap, Normalize

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.conditions import overall_status
from ...analysis.simulation.variations import write_settings
from ...analysis.stats.estimates import Estimate
from ...analysis.sweep.findings import Played, Point
from ...analysis.sweep.result import Sweep
from ...games.errors import listed
from ...games.rules.settings import write_value
from ..html.render import study_page
from ..plots.estimates import Panel, estimates_plot, in_unit, in_words, label_axis
from ..plots.style import BLUE, INK, MUTED, NARROW, SERIES, plot, shortened
from ..text.numbers import counted, number

Item = TypeVar("Item")

_MOST_PANELS = 15
_MOST_ROWS = 1200  # of figures, over all player counts
_SHADES = LinearSegmentedColormap.from_list("shades", ["#f3f7fb", BLUE])


def page(found: Sweep) -> str:
    keys = [key for key, values in found.vary.items() if len(values) > 1] or list(found.vary)[:1]
    return study_page(
        found,
        plots=list(_lines(found, keys[0]) if len(keys) == 1 else _heat_maps(found, keys)),
        is_heat_map=len(keys) > 1,
        names=found.tabled,
        most_rows=_MOST_ROWS // max(len(found.series), 1),
        decks=list(_decks(found)),
        write_settings=write_settings,
        overall_status=overall_status,
    )


def _spread_out(items: Sequence[Item], most: int) -> list[Item]:
    """At most this many, evenly spaced from the first to the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[round(place)] for place in places]


def _along(played: Played, key: str, name: str) -> dict[str, Estimate]:
    return {write_value(point.settings[key]): getattr(one, name) for point, one in played if one.tells(name)}


def _lines(found: Sweep, key: str) -> Iterator[Panel]:
    series, labels = found.series, [write_value(value) for value in found.vary[key]]
    if ordered := all(re.fullmatch(r"[-+]?\d+(\.\d+)?", label) for label in labels):
        labels.sort(key=float)
    names = [f"{n}p" if len(series) > 3 else counted(n, "player") if n else "" for n in series]
    for name in found.findings.ranges:
        lines = {line: _along(played, key, name) for line, played in zip(names, series.values(), strict=True)}
        image = estimates_plot(lines, labels, key, CATALOGUE[name].unit, joined=ordered)
        yield image, CATALOGUE[name].label, in_unit(name)
    players, played = max(series.items())
    for name in ("goal_shares", "goal_separation"):
        goals: dict[str, dict[str, Estimate]] = {}
        for point, one in played:
            for goal, estimate in (getattr(one, name) or {}).items():
                goals.setdefault(goal, {})[write_value(point.settings[key])] = estimate
        if len(goals) > 1:
            image = estimates_plot(
                dict(list(goals.items())[: len(SERIES)]), labels, key, "share", joined=ordered
            )
            yield (
                image,
                f"{CATALOGUE[name].label}, by goal",
                counted(players, "player") + "." if players else "",
            )
    contests = [players for players, played in series.items() if players and played[0][1].verdicts.seats]
    for players in _spread_out(contests, 7):
        shares = {write_value(point.settings[key]): one.win_share for point, one in series[players]}
        seats = {f"seat {seat + 1}": {at: own[seat] for at, own in shares.items()} for seat in range(players)}
        image = estimates_plot(seats, labels, key, "share", joined=ordered, marks=[1 / players])
        yield image, f"Wins by seat, {players} players", "The dashes are a fair share."


def _heat_maps(found: Sweep, keys: Sequence[str]) -> Iterator[Panel]:
    """The first two keys are the axes. Each player count and value of the others gets its own map."""
    facets, ranges = dict[str, Played](), found.findings.ranges
    for players, played in found.series.items():
        for point, figures in played:
            others = write_settings({key: point.settings[key] for key in keys[2:]})
            heading = ", ".join(filter(None, (counted(players, "player") if players else "", others)))
            facets.setdefault(heading, []).append((point, figures))
    shown = _spread_out(list(facets), _MOST_PANELS // max(len(ranges), 1))
    for name, clear in ranges.items():
        values = [getattr(one, name).value for at in shown for _, one in facets[at] if one.tells(name)]
        unit = "In percent." if CATALOGUE[name].unit == "share" else in_unit(name)
        for heading in shown if values else ():
            cells: dict[str, dict[str, Estimate]] = {}
            for point, figures in (pair for pair in facets[heading] if pair[1].tells(name)):
                row, column = (f"{key}={write_value(point.settings[key])}" for key in keys[:2])
                cells.setdefault(row, {})[column] = getattr(figures, name)
            image = _heat_map(found, keys, name, cells, Normalize(min(values), max(values)))
            doubt = "" if clear else " (differences may be luck)"
            yield image, CATALOGUE[name].label, f"{unit} {heading}{doubt}"


def _heat_map(
    found: Sweep, keys: Sequence[str], name: str, cells: dict[str, dict[str, Estimate]], shade: Normalize
) -> Markup:
    rows, columns = ([write_value(value) for value in found.vary[key]] for key in keys[:2])
    grid = np.full((len(rows), len(columns)), np.nan)
    for (down, across), _ in np.ndenumerate(grid):
        if cell := cells.get(f"{keys[0]}={rows[down]}", {}).get(f"{keys[1]}={columns[across]}"):
            grid[down, across] = cell.value
    scale = 1 if CATALOGUE[name].unit == "number" else 100
    left = 34 + 7 * min(max(map(len, rows)), 10)
    has_numbers = len(columns) <= 8 and len(rows) <= 14
    size = NARROW[0], min(max(24 * len(rows) + 50, 150), 340)
    with plot(in_words(cells, CATALOGUE[name].unit), size, (6, 6 if has_numbers else 30, 42, left)) as drawn:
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
            edits = (f"{row['name']} {row['count']} → {new}" for row, new in rows if new != row["count"])
            yield point, listed(edits, 60)
