"""This module draws the page of `suggest`."""

from ...analysis.suggest.result import Suggestions
from ..html.render import study_page
from ..plots.estimates import target_plots
from ..tiles.drawing import TileArt
from .text import telling_targets


def page(result: Suggestions) -> str:
    """Return the page's HTML."""
    runs = {"yours": result.before}
    for number, proposal in enumerate(result.proposals, 1):
        runs[f"proposal {number}"] = proposal.after
    art = TileArt.of_runs(*runs.values())
    return study_page(result, art=art, plots=list(target_plots(telling_targets(result), runs)))
