"""The page of a tuning."""

from ...analysis.tune.result import Tuning
from ..html.render import study_page
from ..plots.estimates import target_plots
from ..tiles.drawing import TileArt


def page(found: Tuning) -> str:
    runs = {"your deck": found.before}
    runs |= {f"{deck.tiles} tiles" if found.other_sizes else "tuned": deck.after for deck in found.decks[:7]}
    art = TileArt.of_runs(found.before, *(deck.after for deck in found.decks))
    return study_page(found, art=art, plots=list(target_plots(found.targets, runs)))
