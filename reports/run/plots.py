"""The plots of a run's report. Each says in its text alternative what it shows.

A *deadlock* is a game in which play stalls. It is an *early jam* if too few tiles were laid by then, and
otherwise a *late end*. *Careless* play is the random bot's, which is drawn beside the figures that the report
leads with.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.patheffects import withStroke
from matplotlib.typing import ColorType

from ...analysis.figures.model import Feel, Figures
from ...analysis.stats.arrays import Floats
from ...analysis.stats.estimates import Estimate, Spread
from ...games.limits import MAX_PLAYERS
from ..plots.style import BAD, BLUE, GREY, INK, MUTED, PALE_BLUE, percent_axis, plot, shortened, whole_axis
from ..text.numbers import average, brief, counted, number, percent, written
from ..text.verdicts import CAUSES, usual_range
from ..tiles.inks import Ink

# Sizes and margins are in pixels. Margins go clockwise from the top.
_MARGINS = (22, 10, 40, 44)
_SMALL = (340, 175)
_LOW = (420, 225)  # still legible when it shrinks to a phone
_SHARES_MARGINS = (8, 44, 38, 4)  # the right one holds the label of the even line
_TIMING_MARGINS = (34, *_MARGINS[1:])  # the top one holds the legend
_CHOICES_MARGINS = (22, 16, 24, 44)
_CHOICES_HEIGHT = 180
_CHOICES_HEIGHT_WITH_PASSES = 260

# The plot of endings has a row for each bar. Rows get thinner, as far as they can, to fit _MOST_ROWS_HEIGHT.
_ENDINGS_MARGINS = (34, 6, 6, 76)  # the top one holds the legend, and the left one the rows' labels
_ROW_HEIGHT = 34
_LEAST_ROW_HEIGHT = 18
_MOST_ROWS_HEIGHT = 200

# The plot of shares measures widths in the distance between two seats, and heights in its tallest bar.
_BAR_WIDTH = 0.7
_BAR_WIDTH_BESIDE_CARELESS = 0.56
_CARELESS_BAR_WIDTH = 0.14
_CARELESS_BAR_OFFSET = 0.38
_LABEL_GAP = 0.04
_LABEL_ROOM = 0.16  # the gap and the label together
_LEAST_TALLEST = 1.4  # times an even share, so that the even line is never at the very top
_LETTERS_ACROSS = 40  # for the names of all the bars together

_NEAR_RIGHT_EDGE = 0.85  # of a histogram's width; a label centred further right would be cut off
_NARROWEST_LABELLED_EARLY = 0.3  # the share of the timing plot that has room for the label of early jams
_LONG_LABELS_BELOW = 0.004  # a tallest bar below this share gives the axis labels more decimals
_BAR_GAP = 0.07  # of a histogram's bar, on each side
_MOST_BARS = 60
_FEWEST_PLACES = 10  # along a histogram's axis, so that a few bars are not drawn very wide
_MOST_LABELS = 8  # bars that have room for a percent sign
_MOST_DECIMAL_LABELS = 5  # and for a decimal too
_MOST_NAMES = 20  # bars that have room for a name
_NARROWEST_LABELLED = 0.085  # the share of a stacked bar that has room for its label
_NEARLY_ALL = 0.995  # of the games; the rest may be left off a histogram
_FEWEST_PASSES_DRAWN = 0.02  # of the turns in some tenth of a game; lower bars would look like none
_PALE_BAD = "#fcebe3"
_FINISHED = "#e6e3da"
_LEGEND: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "ncols": 3}
_CAUSE_LOOKS = {"starved": (PALE_BLUE, ""), "trapped": ("#5b4a8c", ""), "closed": ("#e0a43c", "////")}


def seats_plot(figures: Figures, careless: Figures | None = None) -> Markup:
    """Draw each seat's share of the wins, with that of any `careless` play as a thin grey bar beside it."""
    seats = {str(seat): share for seat, share in enumerate(figures.win_share, 1)}
    colours = [PALE_BLUE] * figures.players
    if figures.judgement.seats == "unfair":
        colours[figures.best_seat - 1] = BAD
    return _shares_plot("seat", seats, colours, figures.players, careless.win_share if careless else [])


def colours_plot(figures: Figures, inks: Mapping[str, Ink], careless: Figures | None = None) -> Markup:
    """Draw each colour's share of the wins, as `seats_plot` does each seat's."""
    shares = {colour.name: colour.win_share for colour in figures.colours or []}
    beside = careless.shares_behind("colours") if careless else []
    return _shares_plot("colour", shares, [inks[name].colour for name in shares], figures.players, beside)


def _shares_plot(
    of: str,
    shares: Mapping[str, Estimate],
    colours: Sequence[ColorType],
    players: int,
    careless: Sequence[Estimate],
) -> Markup:
    """Draw a bar for each share of the wins, against the line of an even one. `of` is "seat" or "colour".

    `shares` are by name, and `colours` paint their bars. `careless` has the same shares under random play, or
    is empty. An even share is one over `players`, for a colour too, since it counts only the games that it is
    in.
    """
    in_words = ", ".join(f"{of} {name} {written(share, 'share').value}" for name, share in shares.items())
    if careless:
        in_words += f". With random play: {', '.join(written(share, 'share').value for share in careless)}"
    with plot(f"Share of wins with {players} players: {in_words}.", _SMALL, _SHARES_MARGINS) as drawn:
        axes = drawn.axes
        places = range(len(shares))
        estimates = list(shares.values())
        width = _BAR_WIDTH_BESIDE_CARELESS if careless else _BAR_WIDTH
        axes.bar(places, [share.value for share in estimates], width, color=colours)
        axes.vlines(
            places, [share.low for share in estimates], [share.high for share in estimates], INK, lw=1.2
        )
        if careless:
            careless_places = [place + _CARELESS_BAR_OFFSET for place in places]
            axes.bar(careless_places, [share.value for share in careless], _CARELESS_BAR_WIDTH, color=GREY)
        axes.axhline(1 / players, color=MUTED, lw=1, ls=(0, (4, 3)))
        beside = axes.get_yaxis_transform()
        even = f"even\n{100 / players:.3g}%"
        axes.text(1.01, 1 / players, even, transform=beside, va="center", color=MUTED, size=11)
        tallest = max(
            _LEAST_TALLEST / players,
            *(share.high for share in estimates),
            *(share.value for share in careless),
        )
        # More bars than there can be seats, as with many colours, have no room for labels.
        for place, share in enumerate(estimates if len(estimates) <= MAX_PLAYERS else []):
            decimals = 1 if len(estimates) <= _MOST_DECIMAL_LABELS else 0
            label = percent(share.value, decimals, sign="%" if len(estimates) <= _MOST_LABELS else "")
            # A label that the even line would strike through goes above that line.
            is_on_the_line = 0 < 1 / players - share.high < _LABEL_ROOM * tallest
            top = 1 / players if is_on_the_line else share.high
            axes.text(place, top + _LABEL_GAP * tallest, label, ha="center")
        if len(shares) <= _MOST_NAMES:
            letters = max(_LETTERS_ACROSS // len(shares), 2)
            axes.set_xticks(places, [shortened(name, letters) for name in shares])
        else:
            axes.set_xticks([])
        axes.set(yticks=[], ylim=(0, (1 + _LABEL_ROOM) * tallest), xlabel=of.capitalize())
    return drawn.image


def spread_plot(featured: Spread, what: str, among: str, careless: Spread | None = None) -> Markup:
    """Draw a histogram in which the middle 8 in 10 are darker, and that of any `careless` play in outline.

    `what` labels the axis, such as "Turns", and `among` is what the bars count, such as "games".
    """
    alt = f"{what}: {average(featured.value)} on average, and {usual_range(featured)} in 8 of 10 {among}."
    if careless:
        alt += f" With random play, {average(careless.value)} on average."
    spreads = [featured, careless] if careless else [featured]
    with plot(alt, _LOW, _MARGINS) as drawn:
        axes = drawn.axes
        edges = _edges(
            min(min(spread.histogram) for spread in spreads), max(map(_short_of_the_tail, spreads))
        )
        shares = [_binned(spread.histogram, edges) / sum(spread.histogram.values()) for spread in spreads]
        heights = shares[0]
        if careless:
            halo = withStroke(linewidth=2.6, foreground="white")  # so that it shows against the dark bars
            axes.stairs(shares[1], edges, color=MUTED, lw=1.2, zorder=3, path_effects=[halo])
        is_usual = (edges[1:] > featured.p10) & (edges[:-1] < featured.p90)
        _bars(axes, edges, heights, PALE_BLUE)
        _bars(axes, edges, heights * is_usual, BLUE)
        axes.axvline(featured.value, color=INK, lw=1)
        label = f"average: {average(featured.value)}"
        span = max(edges[-1] - edges[0], _FEWEST_PLACES)
        is_near_right_edge = featured.value > edges[0] + _NEAR_RIGHT_EDGE * span
        side = "right" if is_near_right_edge else "center"
        axes.text(featured.value, 1.03, label, ha=side, transform=axes.get_xaxis_transform())
        most = max(featured.histogram)
        tail = f" (a few go on, to {number(most)})" if most > edges[-1] else ""
        _frame(axes, edges, what + tail, np.max(shares))
    return drawn.image


def endings_plot(results: Sequence[Figures]) -> Markup:
    """Draw how games end, with a bar for each set of figures. Several bots' bars are named for them.

    Each bar is all the games, stacked as: early deadlocks, late deadlocks, and those that finished by the
    rules.
    """
    labels = [counted(figures.players, "player") for figures in results]
    if len({figures.bot for figures in results}) > 1:
        has_one_count = len(set(labels)) == 1
        labels = [
            figures.bot if has_one_count else f"{figures.players}, {figures.bot}" for figures in results
        ]
    early = np.array([figures.early_deadlock_rate.value for figures in results])
    late = np.array([figures.late_deadlock_rate.value for figures in results])
    in_words = "; ".join(
        f"{label}, {brief(figures.early_deadlock_rate)} jam early "
        f"and {brief(figures.late_deadlock_rate)} end late"
        for label, figures in zip(labels, results, strict=True)
    )
    rows_height = max(min(_ROW_HEIGHT * len(results), _MOST_ROWS_HEIGHT), _LEAST_ROW_HEIGHT * len(results))
    top_margin, _, bottom_margin, _ = _ENDINGS_MARGINS
    size = _LOW[0], top_margin + rows_height + bottom_margin
    with plot(f"How games end: {in_words}.", size, _ENDINGS_MARGINS) as drawn:
        axes = drawn.axes
        places = range(len(results))
        for label, shares, left, colour, ink in (
            ("Early jam", early, 0 * early, BAD, "white"),
            ("Late end", late, early, PALE_BLUE, INK),
            ("Finished", np.maximum(1 - early - late, 0), early + late, _FINISHED, INK),
        ):
            axes.barh(places, shares, 0.76, left, color=colour, label=label)
            for place in np.flatnonzero(shares > _NARROWEST_LABELLED).tolist():
                middle = left[place] + shares[place] / 2
                axes.text(middle, place, percent(shares[place]), ha="center", va="center", color=ink, size=11)
        axes.set_yticks(places, labels)
        axes.set(xticks=[], xlim=(0, 1), ylim=(len(results) - 0.5, -0.5))
        axes.grid(False)
        axes.spines["bottom"].set_visible(False)
        axes.legend(**_LEGEND)
    return drawn.image


def timing_plot(figures: Figures) -> Markup:
    """Draw when deadlocks come, by cause. The figures must have some."""
    timing = {cause: figures.deadlock_timing[cause] for cause in CAUSES if figures.deadlock_timing[cause]}
    in_words = ", ".join(
        f"{CAUSES[cause][0].lower()} {brief(figures.deadlock_causes[cause])}" for cause in timing
    )
    alt = (
        f"Deadlocks by cause and by tiles laid: {in_words} of games. "
        f"{brief(figures.early_deadlock_rate)} of games stall before {figures.early_limit} tiles."
    )
    with plot(alt, _LOW, _TIMING_MARGINS) as drawn:
        axes = drawn.axes
        edges = _edges(0, figures.tiles_in_play, figures.early_limit)
        stacked = np.cumsum([_binned(when, edges) for when in timing.values()], axis=0) / figures.games
        # Every layer stands on the axis, so the tallest is drawn first and the others over it.
        for cause, heights in reversed(list(zip(timing, stacked, strict=True))):
            _bars(axes, edges, heights, *_CAUSE_LOOKS[cause], label=CAUSES[cause][0])
        limit = figures.early_limit - 0.5  # between the last early bar and the first late one
        across = axes.get_xaxis_transform()
        axes.axvspan(edges[0], limit, color=_PALE_BAD, lw=0, zorder=0)
        if figures.early_limit > _NARROWEST_LABELLED_EARLY * figures.tiles_in_play:
            label = f"Early jams: {brief(figures.early_deadlock_rate)}"
            axes.annotate(
                label, (limit, 1), (-6, -15), across, "offset points", ha="right", color=BAD, weight="bold"
            )
        _frame(axes, edges, "Tiles laid when play stalls", 1.12 * stacked.max())
        axes.legend(**_LEGEND)
    return drawn.image


def choices_plot(feel: Feel) -> Markup:
    """Draw the legal moves over a game as a line, and passes as bars under it if there are many."""
    # A very short game has tenths without a turn, which the line leaves out.
    stages = {(tenth + 0.5) / 10: stage for tenth, stage in enumerate(feel.stages)}
    choices = {when: stage.choices for when, stage in stages.items() if stage.choices.value}
    passes = [stage.pass_rate.value for stage in feel.stages]
    moves = ", ".join(number(stage.choices.value, 1) for stage in feel.stages)
    alt = f"By tenths of a game, legal moves: {moves}."
    shows_passes = max(passes) >= _FEWEST_PASSES_DRAWN
    if shows_passes:
        alt += f" Passes: {', '.join(map(percent, passes))}."
    height = _CHOICES_HEIGHT_WITH_PASSES if shows_passes else _CHOICES_HEIGHT
    with plot(alt, (_LOW[0], height), _CHOICES_MARGINS) as drawn:
        if shows_passes:
            upper, lowest = drawn.figure.subplots(2, height_ratios=(3, 2), gridspec_kw={"hspace": 0.42})
            _draw_passes(lowest, passes)
        else:
            upper = drawn.axes
            lowest = upper
        _draw_choices(upper, choices)
        lowest.set_xticks([0, 0.5, 1], ["start", "halfway", "end"])
    return drawn.image


def _draw_choices(axes: Axes, choices: Mapping[float, Estimate]) -> None:
    """Draw the legal moves, by the share of the game that has gone, as a line in a band."""
    highs = [moves.high for moves in choices.values()]
    axes.fill_between(list(choices), [moves.low for moves in choices.values()], highs, color=PALE_BLUE, lw=0)
    axes.plot(list(choices), [moves.value for moves in choices.values()], color=BLUE, marker="o", ms=4)
    axes.set(xlim=(0, 1), xticks=[], ylim=(0, 1.1 * max([1, *highs])))
    whole_axis(axes.yaxis, 4)
    axes.text(0, 1.07, "Legal moves to choose from", transform=axes.transAxes)


def _draw_passes(axes: Axes, passes: Sequence[float]) -> None:
    """Draw the share of turns with no tile laid, as a bar for each stage of the game."""
    _bars(axes, np.linspace(0, 1, len(passes) + 1), np.array(passes), GREY)
    axes.set(xlim=(0, 1), ylim=(0, 1.1 * max(0.1, *passes)))
    percent_axis(axes.yaxis, 2)
    axes.text(0, 1.07, "Turns with no tile laid", transform=axes.transAxes)


def _short_of_the_tail(spread: Spread) -> int:
    """Return the last value to draw.

    One freak game in a million must not squeeze the others into a corner.
    """
    values = list(spread.histogram)
    games_up_to = np.cumsum(list(spread.histogram.values()))
    nearly_all = values[int(np.searchsorted(games_up_to, _NEARLY_ALL * games_up_to[-1]))]
    # A tail is cut only if it would take over a quarter of the width of the rest, and five values more.
    is_tail_long = values[-1] - nearly_all > (nearly_all - values[0]) / 4 + 5
    return nearly_all if is_tail_long else values[-1]


def _edges(least: int, most: int, at: int | None = None) -> Floats:
    """Return the edges of bars from `least` to `most` that each hold equally many whole numbers.

    Edges lie halfway between whole numbers. If `at` is given, one bar begins with it, so that none straddles
    it.
    """
    width = math.ceil((most - least + 1) / _MOST_BARS)
    first = least if at is None else least - (least - at) % width
    return np.arange(first - 0.5, most + width + 0.5, width, dtype=np.float64)


def _binned(histogram: Mapping[int, int], edges: Floats) -> Floats:
    """Return the games that fall between each two edges."""
    return np.histogram(list(histogram), edges, weights=np.array(list(histogram.values()), float))[0]


def _bars(axes: Axes, edges: Floats, heights: Floats, colour: str, hatch: str = "", label: str = "") -> None:
    """Draw all the bars as one shape, which is many times quicker than `Axes.bar`. It sets no limits."""
    gap = _BAR_GAP * (edges[1] - edges[0])
    # Four corners for each bar: bottom left, top left, top right and bottom right.
    xs = np.column_stack([edges[:-1] + gap] * 2 + [edges[1:] - gap] * 2).ravel()
    ys = np.outer(heights, [0, 1, 1, 0]).ravel()
    corners = np.column_stack([xs, ys])
    shape = Polygon(corners, facecolor=colour, edgecolor=INK, lw=0, hatch=hatch, label=label)
    axes.add_artist(shape)


def _frame(axes: Axes, edges: Floats, label: str, tallest: float) -> None:
    """Label a histogram's axes, and set their limits for bars with these edges and this greatest height."""
    room = max(_FEWEST_PLACES - (edges[-1] - edges[0]), 0) / 2
    axes.set(xlabel=label, xlim=(edges[0] - room, edges[-1] + room), ylim=(0, 1.06 * tallest))
    whole_axis(axes.xaxis)
    percent_axis(axes.yaxis)
    if tallest < _LONG_LABELS_BELOW:  # widen the left margin for them
        axes.set_position((0.17, axes.get_position().y0, 0.8, axes.get_position().height))
