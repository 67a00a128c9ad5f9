"""What becomes of each design in a run's first games."""

import numpy as np
from numpy.typing import NDArray

from ...kernels import events
from ..figures.model import DesignFigures
from ..stats.estimates import rate, ratio
from .sample import Numbers, Sample


def measure_designs(sample: Sample) -> list[DesignFigures]:
    setup, tiles = sample.setup, sample.tiles
    designs = tiles.what // sample.game.sizes.lanes
    held, lost = sample.events(events.LEFT_IN_HAND), sample.events(events.DISCARDED)
    laid = _by_design(sample, designs, tiles.game)
    left = _by_design(sample, held.what, held.game, held.detail)
    discarded = _by_design(sample, lost.what, lost.game)
    last = designs[np.cumsum(sample.tiles_laid + setup.tables) - 1]
    last_of_jams, last_of_early = (
        np.bincount(last[jams], None, len(setup.designs)) for jams in (sample.jammed, sample.jammed_early)
    )
    offered, taken, blindly = _choices(sample)
    found = []
    for number, design in enumerate(setup.designs):
        opening = setup.tables * any(row.start for row in design.rows)
        copies = np.full(sample.games, setup.in_pile(design) + opening)
        offers = offered[number]
        found.append(
            DesignFigures(
                name=design.name,
                copies=design.copies,
                laid=ratio(laid[number], copies, at_most=1),
                left_in_hand=ratio(left[number], copies, at_most=1),
                last_before_jam=rate(last_of_jams[number], last_of_jams.sum()),
                last_before_early_jam=rate(last_of_early[number], last_of_early.sum()),
                discarded=ratio(discarded[number], copies, at_most=1) if setup.rules.discards else None,
                taken=ratio(taken[number], offers, at_most=1) if offers.any() else None,
                taken_blindly=blindly[number].sum() / offers.sum() if offers.any() else None,
            )
        )
    return found


def _by_design(
    sample: Sample, design: Numbers, game: Numbers, weights: NDArray[np.generic] | None = None
) -> NDArray[np.float64]:
    """Sums, by design and then by game."""
    shape = len(sample.setup.designs), sample.games
    return (
        np.bincount(design * sample.games + game, weights, shape[0] * shape[1]).reshape(shape).astype(float)
    )


def _choices(sample: Sample) -> list[NDArray[np.float64]]:
    """How often each design was on offer beside another, was then taken, and would have been by chance."""
    offers, takes, designs = (
        sample.events(events.ON_OFFER),
        sample.events(events.TOOK),
        len(sample.setup.designs),
    )
    pairs = np.searchsorted(takes.index, offers.index) * designs + offers.what
    pairs, first, copies = np.unique(pairs, return_index=True, return_counts=True)
    choice, design = np.divmod(pairs, designs)
    odds = copies / offers.detail[first]
    counts = np.ones(len(pairs)), takes.what[choice] == design, odds
    return [_by_design(sample, design, takes.game[choice], count * (odds < 1)) for count in counts]
