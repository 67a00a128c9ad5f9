"""What becomes of each design in a run's first games.

A *design* is all the tiles that play alike. Each event has two numbers, `what` and `detail`, which
`kernels/events.py` explains. Copies in one game share its fate, so rates of copies use `ratio`, whose
interval goes by whole games.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...kernels import events
from ..figures.model import DesignFigures
from ..stats.estimates import rate, ratio
from .sample import Numbers, Sample

ByDesign: TypeAlias = NDArray[np.float64]  # sums, by design and then by game


class _Picks(NamedTuple):
    """These count the choices in which a design was on offer beside another."""

    offered: ByDesign
    taken: ByDesign
    taken_blindly: ByDesign  # how often picking at random would take it, on average


def measure_designs(sample: Sample) -> list[DesignFigures]:
    """Return the figures of each design, in the order of the setup's."""
    setup = sample.setup
    # A tile's `what` is its orientation, and each design has `lanes` of those.
    design_of_tile = sample.tiles.what // sample.game.sizes.lanes
    held = sample.events(events.LEFT_IN_HAND)
    thrown_away = sample.events(events.DISCARDED)
    laid = _by_design(sample, design_of_tile, sample.tiles.game)
    left_in_hand = _by_design(sample, held.what, held.game, weights=held.detail)  # `detail` is the copies
    discarded = _by_design(sample, thrown_away.what, thrown_away.game)
    picks = _picks(sample)

    # On a board with no opening tile, a game may jam before it has a last tile.
    is_last = np.diff(sample.tiles.game, append=sample.games) != 0
    last_of_jams, last_of_early_jams = (
        np.bincount(design_of_tile[is_last & is_jam[sample.tiles.game]], minlength=len(setup.designs))
        for is_jam in (sample.jammed, sample.jammed_early)
    )

    measured = []
    for number, design in enumerate(setup.designs):
        # The deck list's own opening tiles never enter the pile, but do count as laid.
        opening_copies = setup.tables if setup.has_opening and any(row.start for row in design.rows) else 0
        copies = np.full(sample.games, setup.in_pile(design) + opening_copies)
        offers = picks.offered[number]
        measured.append(
            DesignFigures(
                name=design.name,
                copies=design.copies,
                laid=ratio(laid[number], copies, at_most=1),
                left_in_hand=ratio(left_in_hand[number], copies, at_most=1),
                last_before_jam=rate(last_of_jams[number], int(sample.jammed.sum())),
                last_before_early_jam=rate(last_of_early_jams[number], int(sample.jammed_early.sum())),
                discarded=ratio(discarded[number], copies, at_most=1) if setup.rules.discards else None,
                taken=ratio(picks.taken[number], offers, at_most=1) if offers.any() else None,
                taken_blindly=picks.taken_blindly[number].sum() / offers.sum() if offers.any() else None,
            )
        )
    return measured


def _by_design(
    sample: Sample, design: Numbers, game: Numbers, weights: NDArray[np.generic] | None = None
) -> ByDesign:
    """Count some events, or sum their weights, given the design and the game of each."""
    designs = len(sample.setup.designs)
    sums = np.bincount(design * sample.games + game, weights, designs * sample.games)
    return sums.reshape(designs, sample.games).astype(float)


def _picks(sample: Sample) -> _Picks:
    """Count how often each design was on offer beside another, and how often it was then taken."""
    designs = len(sample.setup.designs)
    offers = sample.events(events.ON_OFFER)  # one for each tile, just before the choice among them
    takes = sample.events(events.TOOK)
    choice_of_offer = np.searchsorted(takes.index, offers.index)

    # Copies of one design that are on offer together count as one offer.
    keys = choice_of_offer * designs + offers.what
    distinct_keys, first_copy, copies = np.unique(keys, return_index=True, return_counts=True)
    choice, design = np.divmod(distinct_keys, designs)
    blind_chance = copies / offers.detail[first_copy]  # `detail` is how many tiles were on offer
    has_rival = blind_chance < 1  # or else all were of this design, and there was no choice
    game = takes.game[choice]
    return _Picks(
        offered=_by_design(sample, design, game, has_rival),
        taken=_by_design(sample, design, game, has_rival & (takes.what[choice] == design)),
        taken_blindly=_by_design(sample, design, game, has_rival * blind_chance),
    )
