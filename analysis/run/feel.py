"""How a game feels, from every move of a run's first games."""

import numpy as np
from numpy.typing import NDArray

from ...kernels import events
from ...kernels.codes import TRAPPED
from ..figures.model import Feel, Jams, Stage
from ..figures.tally import histogram
from ..stats.estimates import ratio, spread
from .designs import measure_designs
from .jams import MOST_JAMS, JamStudy
from .sample import Events, Numbers, Sample

_STAGES = 10


def measure_feel(sample: Sample) -> Feel:
    turns, offers, lays = (sample.events(kind) for kind in (events.TURN, events.OFFERED, events.LAID))
    moves, passed = np.zeros(len(turns.index), np.int64), np.ones(len(turns.index), bool)
    turn_of_offer, first_offer = np.unique(np.searchsorted(turns.index, offers.index) - 1, return_index=True)
    moves[turn_of_offer] = offers.what[first_offer]
    passed[np.searchsorted(turns.index, lays.index) - 1] = False
    number = np.arange(len(moves)) - (np.cumsum(sample.turns) - sample.turns)[turns.game]  # within its game
    stage = turns.game * _STAGES + number * _STAGES // sample.turns[turns.game]
    taken, offered, choices, passes = (
        np.bincount(stage, weights, sample.games * _STAGES).reshape(-1, _STAGES)
        for weights in (None, moves > 0, moves, passed)
    )
    width, length = np.sort(_table_sizes(sample), 0)
    jams, early_jams = _study_jams(sample)
    return Feel(
        games=sample.games,
        choices=ratio(choices.sum(1), offered.sum(1)),
        forced_rate=ratio(sample.by_game(turns.game, moves == 1), sample.turns, at_most=1),
        pass_rate=ratio(passes.sum(1), sample.turns, at_most=1),
        stages=[
            Stage(
                choices=ratio(choices[:, n], offered[:, n]),
                pass_rate=ratio(passes[:, n], taken[:, n], at_most=1),
            )
            for n in range(_STAGES)
        ],
        longest_wait=spread(histogram(_longest_waits(sample, turns, number, passed))),
        lead_changes=spread(histogram(_lead_changes(sample))),
        table_length=spread(histogram(length)),
        table_width=spread(histogram(width)),
        designs=measure_designs(sample),
        jams=jams,
        early_jams=early_jams,
    )


def _study_jams(sample: Sample) -> tuple[Jams | None, ...]:
    """Of all deadlocks, and of the early ones."""
    if not sample.jammed.any():
        return None, None
    order, each = np.argsort(sample.table_of_tile, kind="stable"), sample.setup.tables
    placements = np.column_stack([sample.tiles.what, sample.tiles.detail])[order]
    layouts = np.split(placements, np.flatnonzero(np.diff(sample.table_of_tile[order])) + 1)
    study = JamStudy(sample.setup)

    def studied(games: Numbers) -> Jams:
        tables = [layouts[each * game : each * (game + 1)] for game in games]
        return study.study(tables, sample.cause[games] == TRAPPED)

    groups = (np.flatnonzero(group)[:MOST_JAMS] for group in (sample.jammed, sample.jammed_early))
    return tuple(studied(games) if len(games) else None for games in groups)


def _table_sizes(sample: Sample) -> list[Numbers]:
    """Across and down, in cells: the most that any table of each game takes."""
    tiles, game, shape = sample.tiles, sample.game, sample.setup.deck.shape
    to_other_half = np.zeros(1 << shape.sides, np.int64)
    to_other_half[1 << np.arange(shape.sides)] = game.steps[: shape.sides]
    cells = np.stack([tiles.detail, tiles.detail + to_other_half[game.other_half[tiles.what]]])
    down, across = np.divmod(cells, game.stride)
    order = np.argsort(sample.table_of_tile, kind="stable")
    firsts = np.flatnonzero(np.diff(sample.table_of_tile[order], prepend=-1))
    sizes = []
    for along in (across, down + shape.skew * across):
        span = np.maximum.reduceat(along.max(0)[order], firsts) - np.minimum.reduceat(
            along.min(0)[order], firsts
        )
        sizes.append(np.ceil(span + 1).astype(np.int64).reshape(sample.games, -1).max(1))
    return sizes


def _longest_waits(sample: Sample, turns: Events, number: Numbers, passed: NDArray[np.bool_]) -> Numbers:
    longest = np.zeros(sample.games, np.int64)
    order = np.argsort(turns.seat.astype(np.uint8), kind="stable")  # each player's turns of a game, together
    passed, position = passed[order], np.arange(len(order))
    is_first = number[order] < sample.setup.players
    last_break = np.maximum.accumulate(np.where(passed, np.where(is_first, position - 1, -1), position))
    np.maximum.at(longest, turns.game[order], position - last_break)
    return longest


def _lead_changes(sample: Sample) -> Numbers:
    leaders = sample.events(events.LEADERS)
    alone = np.bitwise_count(leaders.what) == 1
    game, leader = leaders.game[alone], leaders.what[alone]
    return sample.by_game(game[1:], (game[1:] == game[:-1]) & (leader[1:] != leader[:-1]))
