"""The page of a sensitivity."""

from collections.abc import Sequence

from markupsafe import Markup

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.differences import worth_of
from ...analysis.sensitivity.result import Effect, Sensitivity
from ..html.render import study_page
from ..plots.estimates import in_unit, in_words, unit_axis
from ..plots.style import BAD, BLUE, GOOD, GREY, INK, WIDE, plot, shortened
from ..tiles.drawing import TileArt

_MOST_BARS = 12
_MOST_ROWS = 600  # over all player counts


def page(found: Sensitivity) -> str:
    by_players: dict[int, list[Effect]] = {}  # the count with the largest effect first
    for effect in found.designs:
        by_players.setdefault(effect.players, []).append(effect)
    names, charted = found.moved, next(iter(by_players.values()), [])
    plots = [
        (_chart(charted, name), CATALOGUE[name].label, in_unit(name, change=True))
        for name in names
        if any(name in one.figures and one.figures[name].value for one in charted)
    ]
    art, most_rows = TileArt.of_runs(found.baseline), _MOST_ROWS // max(len(by_players), 1)
    return study_page(found, art=art, names=names, by_players=by_players, most_rows=most_rows, plots=plots)


def _extremes(effects: Sequence[Effect], name: str) -> list[Effect]:
    """From the most raising to the most lowering. Both ends are shown, since either may be the culprit's."""
    ranked = sorted(effects, key=lambda one: -one.figures[name].value)
    half = _MOST_BARS // 2
    return ranked if len(ranked) <= _MOST_BARS else [*ranked[:half], *ranked[-half:]]


def _chart(effects: Sequence[Effect], name: str) -> Markup:
    largest = _extremes(effects, name)
    changes = [one.figures[name] for one in largest]
    alt = in_words({"": {one.name: one.figures[name] for one in largest}}, CATALOGUE[name].unit, signed=True)
    with plot(alt, (WIDE[0] - 40, 20 * len(largest) + 36), (4, 14, 26, 190)) as drawn:
        axes, places = drawn.axes, range(len(largest))
        inks = {"better": GOOD, "worse": BAD}
        colours = [inks.get(worth_of(name, one), BLUE) if one.real else GREY for one in changes]
        axes.barh(places, [one.value for one in changes], 0.7, color=colours)
        axes.hlines(places, [one.low for one in changes], [one.high for one in changes], color=INK, lw=1)
        axes.axvline(0, color=INK, linewidth=1)
        axes.set_yticks(places, [shortened(one.name, 29) for one in largest])
        axes.set_ylim(len(largest) - 0.5, -0.5)
        axes.grid(False, axis="y")
        axes.grid(True, axis="x")
        unit_axis(axes.xaxis, CATALOGUE[name].unit, signed=True)
    return drawn.image
