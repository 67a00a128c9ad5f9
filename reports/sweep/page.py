"""This module draws the page of `sweep`."""

from collections.abc import Iterator

from ...analysis.figures.conditions import overall_status
from ...analysis.simulation.variations import write_settings
from ...analysis.skill.screening import passes_screen
from ...analysis.sweep.points import SweepPoint
from ...analysis.sweep.result import Sweep
from ...games.errors import listed
from ..html.render import study_page
from .plots import heat_maps, line_plots

# These limits keep the page of a large grid quick to open.
_MOST_ROWS = 1200  # of figures, over all player counts
_MOST_DECKS = 100
_MOST_EDITS = 60  # of one deck


def page(result: Sweep) -> str:
    """Return the page's HTML."""
    # A setting with a single value gets no axis, unless there is no other to plot against.
    keys = [key for key, values in result.vary.items() if len(values) > 1] or list(result.vary)[:1]
    is_heat_map = len(keys) > 1
    return study_page(
        result,
        plots=list(heat_maps(result, keys) if is_heat_map else line_plots(result, keys[0])),
        is_heat_map=is_heat_map,
        names=result.tabled,
        most_rows=_MOST_ROWS // max(len(result.series), 1),
        decks=list(_decks(result)),
        write_settings=write_settings,
        overall_status=overall_status,
        passes_screen=passes_screen,
    )


def _decks(result: Sweep) -> Iterator[tuple[SweepPoint, str]]:
    """Yield each different deck that was played, with its changes, since rounding can move a figure."""
    listed_decks = {tuple(row["count"] for row in result.deck)}
    for point in result.points:
        if point.counts and tuple(point.counts) not in listed_decks and len(listed_decks) < _MOST_DECKS:
            listed_decks.add(tuple(point.counts))
            rows = zip(result.deck, point.counts, strict=True)
            edits = (
                f"{row['name']} {row['count']} → {count}" for row, count in rows if count != row["count"]
            )
            yield point, listed(edits, _MOST_EDITS)
