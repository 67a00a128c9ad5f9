"""This module draws the page of `sensitivity`.

A design's *effect* is the deck as it is, minus the deck with other tiles in place of all its copies.
"""

from collections.abc import Sequence

from markupsafe import Markup

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.differences import worth_of
from ...analysis.sensitivity.result import DesignEffect, Sensitivity
from ..html.render import study_page
from ..plots.estimates import in_unit, in_words, unit_axis
from ..plots.style import BAD, BLUE, GOOD, GREY, INK, WIDE, plot, shortened
from ..tiles.drawing import TileArt

_MOST_BARS = 12
_MOST_ROWS = 600  # over all player counts
_INKS = {"better": GOOD, "worse": BAD}

# A chart's measures are in pixels. Its left margin holds the designs' names.
_CHART_WIDTH = WIDE[0] - 40
_BAR_HEIGHT = 20
_AXIS_HEIGHT = 36
_MARGINS = (4, 14, 26, 190)
_LONGEST_NAME = 29  # letters


def page(result: Sensitivity) -> str:
    """Return the page's HTML. Its charts are of the player count that has the largest effect."""
    by_players: dict[int, list[DesignEffect]] = {}
    for effect in result.designs:
        by_players.setdefault(effect.players, []).append(effect)
    # The largest effect comes first, and so does its player count.
    charted = next(iter(by_players.values()), [])
    plots = [
        (_chart(charted, name), CATALOGUE[name].label, in_unit(name, change=True))
        for name in result.moved
        if any(name in effect.figures and effect.figures[name].value for effect in charted)
    ]
    return study_page(
        result,
        art=TileArt.of_runs(result.baseline),
        names=result.moved,
        by_players=by_players,
        most_rows=_MOST_ROWS // max(len(by_players), 1),
        plots=plots,
    )


def _extremes(effects: Sequence[DesignEffect], name: str) -> list[DesignEffect]:
    """Return the designs that raise a figure most and those that lower it most. Either may be the culprit."""
    ranked = sorted(effects, key=lambda effect: -effect.figures[name].value)
    half = _MOST_BARS // 2
    return ranked if len(ranked) <= _MOST_BARS else [*ranked[:half], *ranked[-half:]]


def _chart(effects: Sequence[DesignEffect], name: str) -> Markup:
    """Return a bar chart of the largest effects on one figure, with grey for those that may be luck."""
    by_design = {effect.name: effect.figures[name] for effect in _extremes(effects, name)}
    changes = list(by_design.values())
    unit = CATALOGUE[name].unit
    colours = [_INKS.get(worth_of(name, change), BLUE) if change.real else GREY for change in changes]
    size = (_CHART_WIDTH, _BAR_HEIGHT * len(changes) + _AXIS_HEIGHT)
    with plot(in_words({"": by_design}, unit, signed=True), size, _MARGINS) as drawn:
        axes = drawn.axes
        places = range(len(changes))
        axes.barh(places, [change.value for change in changes], 0.7, color=colours)
        lows = [change.low for change in changes]
        highs = [change.high for change in changes]
        axes.hlines(places, lows, highs, color=INK, linewidth=1)
        axes.axvline(0, color=INK, linewidth=1)
        axes.set_yticks(places, [shortened(design, _LONGEST_NAME) for design in by_design])
        axes.set_ylim(len(changes) - 0.5, -0.5)
        axes.grid(False, axis="y")
        axes.grid(True, axis="x")
        unit_axis(axes.xaxis, unit, signed=True)
    return drawn.image
