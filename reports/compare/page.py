"""The page of a comparison."""

from collections.abc import Iterator

from markupsafe import Markup

from ...analysis.compare.result import Comparison
from ...analysis.stats.estimates import Estimate
from ..html.study_page import finding_page
from ..plots.estimates import estimates_plot
from ..text.lines import HEADLINES
from ..text.numbers import label_of, unit_of
from ..tiles.drawing import TileArt
from .text import compare_facts, compare_lines


def compare_page(found: Comparison) -> str:
    art = TileArt(*(run.parsed_deck for run in found.runs))
    return finding_page(found, compare_facts(found), compare_lines(found), art=art, plots=list(_plots(found)))


def _plots(found: Comparison) -> Iterator[tuple[Markup, str, str]]:
    counts = [str(players) for players in sorted({one.players for one in found.differences})]
    labels = [label if len(label) <= 24 else f"…{label[-23:]}" for label in found.labels]  # paths end apart
    labels = labels if len(set(labels)) == len(labels) else found.labels
    for name in HEADLINES:
        series: dict[str, dict[str, Estimate]] = {}
        for one in (one for one in found.differences if name in one.figures):
            series.setdefault(labels[one.run], {})[str(one.players)] = one.figures[name]
        if any(change.value for own in series.values() for change in own.values()):
            image = estimates_plot(series, counts, "players", unit_of(name), signed=True, marks=[0])
            yield image, label_of(name), "Change" if unit_of(name) == "number" else "Change, in points"
