"""This module draws the page of `tune`."""

from ...analysis.tune.result import Tuning
from ..html.render import study_page
from ..plots.estimates import target_plots
from ..tiles.drawing import TileArt

_MOST_PLOTTED = 7  # decks; with the designer's own, a plot has no more colours


def page(result: Tuning) -> str:
    """Return the page's HTML."""
    runs = {"your deck": result.before}
    for deck in result.decks[:_MOST_PLOTTED]:
        if deck.is_changed:
            runs[f"{deck.tiles} tiles" if result.other_sizes else "tuned"] = deck.after
    art = TileArt.of_runs(result.before, *(deck.after for deck in result.decks))
    return study_page(result, art=art, plots=list(target_plots(result.targets, runs)))
