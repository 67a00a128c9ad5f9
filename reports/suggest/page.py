"""The page of `suggest`."""

from ...analysis.suggest.result import Suggestions
from ..html.render import study_page
from ..plots.estimates import target_plots
from ..tiles.drawing import TileArt


def page(found: Suggestions) -> str:
    runs = {"yours": found.before} | {f"proposal {n}": one.after for n, one in enumerate(found.proposals, 1)}
    art = TileArt.of_runs(*runs.values())
    return study_page(found, art=art, plots=list(target_plots(found.targets, runs)))
