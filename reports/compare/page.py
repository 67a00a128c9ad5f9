"""This module draws the page of `compare`."""

from collections.abc import Iterator, Sequence

from ...analysis.compare.result import Comparison
from ...analysis.figures.catalogue import CATALOGUE, HEADLINES
from ...analysis.figures.differences import Difference, MovedLineChange, like_for_like
from ...analysis.stats.estimates import Estimate
from ..html.render import study_page
from ..plots.estimates import CaptionedPlot, estimates_plot, in_unit
from ..tiles.drawing import TileArt

_LONGEST_LABEL = 24  # letters in a plot's legend


def page(result: Comparison) -> str:
    """Return the page's HTML."""
    labels = _short_labels(result.labels)
    # The headings name the bot only if more than one played.
    own_bot = result.runs[0].results[0].bot if result.other_differences else ""
    plots = list(_plots(result.differences, labels, own_bot))
    for bot, differences in result.other_differences.items():
        plots += _plots(differences, labels, bot)
    return study_page(result, art=TileArt.of_runs(*result.runs), plots=plots)


def _short_labels(labels: Sequence[str]) -> Sequence[str]:
    """Return the ends of long labels, since paths differ there, unless two would then be the same."""
    short = [label if len(label) <= _LONGEST_LABEL else f"…{label[1 - _LONGEST_LABEL :]}" for label in labels]
    return short if len(set(short)) == len(short) else labels


def _plots(differences: Sequence[Difference], labels: Sequence[str], bot: str) -> Iterator[CaptionedPlot]:
    """Yield a plot of each headline figure that differs at all. Its heading names any `bot` given.

    `differences` are each later game's figures minus the first's, at each player count. `labels` name the
    games, by their place in the comparison.

    A jam is early if it comes before a certain number of tiles is laid, which is the *line* for "early". A
    smaller deck has a lower line, and so fewer early jams even if it plays no better. Where the two games'
    lines differ the change is a `MovedLineChange`, and `like_for_like` gives the change with both games
    counted up to the lower line. It returns any other change as it is.
    """
    counts = [str(players) for players in sorted({difference.players for difference in differences})]
    for name in HEADLINES:
        series: dict[str, dict[str, Estimate]] = {}
        has_line_moved = False
        for difference in differences:
            if change := difference.figures.get(name):
                by_count = series.setdefault(labels[difference.run], {})
                by_count[str(difference.players)] = like_for_like(change)
                has_line_moved |= isinstance(change, MovedLineChange)
        if any(change.value for changes in series.values() for change in changes.values()):
            figure = CATALOGUE[name]
            image = estimates_plot(series, counts, "players", figure.unit, signed=True, marks=[0])
            caption = in_unit(name, change=True)
            if has_line_moved:
                caption += " Where the line for “early” moves, both games are counted up to the lower one."
            yield image, f"{figure.label}, {bot} play" if bot else figure.label, caption
