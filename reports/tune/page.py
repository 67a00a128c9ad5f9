"""The page of a tuning."""

import math
from collections.abc import Iterator

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.conditions import Condition
from ...analysis.tune.result import Tuning
from ..html.render import study_page
from ..plots.estimates import Panel, estimates_plot, in_unit
from ..tiles.drawing import TileArt


def page(found: Tuning) -> str:
    art = TileArt(found.before.parsed_deck, *(deck.after.parsed_deck for deck in found.decks))
    return study_page(found, art=art, plots=list(_plots(found)))


def _plots(found: Tuning) -> Iterator[Panel]:
    runs = {"your deck": found.before}
    runs |= {f"{deck.tiles} tiles" if found.other_sizes else "tuned": deck.after for deck in found.decks[:7]}
    counts = list(map(str, found.before.counts))
    for target in map(Condition.parse, found.targets) if counts else ():
        series = {
            name: {str(figures.players): getattr(figures, target.figure) for figures in run.results}
            for name, run in runs.items()
        }
        marks = [end for end in (target.low, target.high) if math.isfinite(end)]
        image = estimates_plot(series, counts, "players", CATALOGUE[target.figure].unit, marks=marks)
        caption = f"{in_unit(target.figure)} The dashes are the target, {target.text}."
        yield image, CATALOGUE[target.figure].label, caption
