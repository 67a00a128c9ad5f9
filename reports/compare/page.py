"""The page of a comparison."""

from collections.abc import Iterator

from ...analysis.compare.result import Comparison
from ...analysis.figures.catalogue import CATALOGUE, HEADLINES
from ...analysis.stats.estimates import Estimate
from ..html.render import study_page
from ..plots.estimates import Panel, estimates_plot, in_unit
from ..tiles.drawing import TileArt


def page(found: Comparison) -> str:
    return study_page(found, art=TileArt.of_runs(*found.runs), plots=list(_plots(found)))


def _plots(found: Comparison) -> Iterator[Panel]:
    counts = [str(players) for players in sorted({one.players for one in found.differences})]
    labels = [label if len(label) <= 24 else f"…{label[-23:]}" for label in found.labels]  # paths end apart
    labels = labels if len(set(labels)) == len(labels) else found.labels
    for name in HEADLINES:
        series: dict[str, dict[str, Estimate]] = {}
        for one in (one for one in found.differences if name in one.figures):
            series.setdefault(labels[one.run], {})[str(one.players)] = one.figures[name]
        if any(change.value for own in series.values() for change in own.values()):
            image = estimates_plot(series, counts, "players", CATALOGUE[name].unit, signed=True, marks=[0])
            yield image, CATALOGUE[name].label, in_unit(name, change=True)
