"""How a game feels, from every move of a run's first games.

The `Sample` has those games' events as arrays. Each event has two numbers, `what` and `detail`, which
`kernels/events.py` explains. Turns of one game are not independent, so rates per turn use `ratio`, whose
interval goes by whole games.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import events
from ...kernels.codes import TRAPPED
from ..figures.model import Feel, Jams, Stage
from ..figures.tally import histogram
from ..stats.estimates import ratio, spread
from .designs import measure_designs
from .jams import MOST_JAMS, JamStudy
from .sample import Numbers, Sample

_STAGES = 10  # a game is cut into tenths


class _Turns(NamedTuple):
    """Each of these arrays has an entry for every turn of a sample, in order."""

    game: Numbers
    seat: Numbers
    number: Numbers  # within its game, from 0
    moves: Numbers  # that were legal when it began
    is_pass: NDArray[np.bool_]  # no tile was laid


def measure_feel(sample: Sample) -> Feel:
    """Return the figures that need every move of the sample's games."""
    turns = _turns(sample)
    # Stages are numbered through all the games.
    stage_of_turn = turns.game * _STAGES + turns.number * _STAGES // sample.turns[turns.game]

    def by_stage(weights: NDArray[np.generic] | None) -> NDArray[np.number]:
        """Sum a value of each turn, by game and then by stage."""
        return np.bincount(stage_of_turn, weights, sample.games * _STAGES).reshape(-1, _STAGES)

    all_turns = by_stage(None)
    turns_with_move = by_stage(turns.moves > 0)
    moves = by_stage(turns.moves)
    passes = by_stage(turns.is_pass)
    width, length = np.sort(_table_sizes(sample), axis=0)
    jams, early_jams = _study_jams(sample)
    return Feel(
        games=sample.games,
        choices=ratio(moves.sum(1), turns_with_move.sum(1)),
        forced_rate=ratio(sample.by_game(turns.game, turns.moves == 1), sample.turns, at_most=1),
        pass_rate=ratio(passes.sum(1), sample.turns, at_most=1),
        stages=[
            Stage(
                choices=ratio(moves[:, stage], turns_with_move[:, stage]),
                pass_rate=ratio(passes[:, stage], all_turns[:, stage], at_most=1),
            )
            for stage in range(_STAGES)
        ],
        longest_wait=spread(histogram(_longest_waits(sample, turns))),
        lead_changes=spread(histogram(_lead_changes(sample))),
        table_length=spread(histogram(length)),
        table_width=spread(histogram(width)),
        designs=measure_designs(sample),
        jams=jams,
        early_jams=early_jams,
    )


def _turns(sample: Sample) -> _Turns:
    """Gather the journal's events by turn. An event belongs to the last turn that began before it."""
    beginnings = sample.events(events.TURN)
    offers = sample.events(events.OFFERED)
    lays = sample.events(events.LAID)
    count = len(beginnings.index)

    # A turn has an offer each time that the player may lay, with the number of legal moves as its `what`.
    # Only the first counts.
    moves = np.zeros(count, np.int64)
    turn_of_offer = np.searchsorted(beginnings.index, offers.index) - 1
    turns_with_offer, first_offer = np.unique(turn_of_offer, return_index=True)
    moves[turns_with_offer] = offers.what[first_offer]

    is_pass = np.ones(count, bool)
    is_pass[np.searchsorted(beginnings.index, lays.index) - 1] = False

    turns_before_game = np.cumsum(sample.turns) - sample.turns
    number = np.arange(count) - turns_before_game[beginnings.game]
    return _Turns(beginnings.game, beginnings.seat, number, moves, is_pass)


def _study_jams(sample: Sample) -> tuple[Jams | None, Jams | None]:
    """Return what all the deadlocks have in common, and what the early ones have. Either may have none."""
    if not sample.jammed.any():
        return None, None
    placements = np.column_stack([sample.tiles.what, sample.tiles.detail])  # orientations and cells
    tables_per_game = sample.setup.tables
    # A board with no opening tile may have none of these.
    tiles_on_table = np.bincount(sample.table_of_tile, minlength=sample.games * tables_per_game)
    tables = np.split(placements[np.argsort(sample.table_of_tile, kind="stable")], np.cumsum(tiles_on_table))
    study = JamStudy(sample.setup)

    def studied(is_jammed: NDArray[np.bool_]) -> Jams | None:
        """Study the final tables of up to MOST_JAMS games that are marked, or return None if none is."""
        games = np.flatnonzero(is_jammed)[:MOST_JAMS]
        if not len(games):
            return None
        final_tables = [tables[tables_per_game * game : tables_per_game * (game + 1)] for game in games]
        return study.study(final_tables, sample.cause[games] == TRAPPED)

    return studied(sample.jammed), studied(sample.jammed_early)


def _table_sizes(sample: Sample) -> list[Numbers]:
    """Return the most cells that any table of each game takes across, and the most that any takes down.

    A board's printed tiles count, but its empty cells do not.
    """
    tiles = sample.tiles
    game = sample.game
    shape = sample.setup.deck.shape
    # `other_half` has the bit of the side on which a domino's other half lies, or none for a one-cell tile.
    step_of_bit = np.zeros(1 << shape.sides, np.int64)
    step_of_bit[1 << np.arange(shape.sides)] = game.steps[: shape.sides]
    second_cell = tiles.detail + step_of_bit[game.other_half[tiles.what]]
    row, column = np.divmod(np.concatenate([tiles.detail, second_cell]), game.stride)
    origin_row, origin_column = divmod(game.origin, game.stride)
    xs = column - origin_column
    ys = row - origin_row
    table_of_cell = np.tile(sample.table_of_tile, 2)
    # Every table has a tile at (0, 0): the opening tile, or else the first that is printed.
    first_xs, first_ys = np.array([(0, 0), *(tile.cell for tile in sample.setup.printed)]).T

    sizes = []
    # A column of hexagons sits lower than the last.
    for position, at_first in ((xs, first_xs), (ys + shape.skew * xs, first_ys + shape.skew * first_xs)):
        highest = np.full(sample.games * sample.setup.tables, at_first.max())
        lowest = np.full_like(highest, at_first.min())
        np.maximum.at(highest, table_of_cell, position)
        np.minimum.at(lowest, table_of_cell, position)
        size_of_table = np.ceil(highest - lowest + 1).astype(np.int64)
        sizes.append(size_of_table.reshape(sample.games, -1).max(1))
    return sizes


def _longest_waits(sample: Sample, turns: _Turns) -> Numbers:
    """Return the most turns running in which one player laid nothing, for each game."""
    order = np.argsort(turns.seat.astype(np.uint8), kind="stable")  # each player's turns of a game, together
    position = np.arange(len(order))
    # A draft has no fixed order of play, so a turn's number does not say whether it is its player's first.
    game_and_seat = (turns.game * sample.setup.players + turns.seat)[order]
    is_first_turn = np.diff(game_and_seat, prepend=-1) != 0
    # A wait counts from the last turn in which a tile was laid, or from just before the player's first turn.
    # Each such break is marked with its position and any other pass with -1, so a running maximum finds it.
    break_of_pass = np.where(is_first_turn, position - 1, -1)
    last_break = np.maximum.accumulate(np.where(turns.is_pass[order], break_of_pass, position))
    longest = np.zeros(sample.games, np.int64)
    np.maximum.at(longest, turns.game[order], position - last_break)
    return longest


def _lead_changes(sample: Sample) -> Numbers:
    """Return how often one sole leader followed another, for each game.

    The kernel notes the leaders before each round and at the end. A shared lead is passed over.
    """
    leaders = sample.events(events.LEADERS)  # `what` has a bit for each seat in the lead
    is_sole = np.bitwise_count(leaders.what) == 1
    game = leaders.game[is_sole]
    leader = leaders.what[is_sole]
    is_change = (game[1:] == game[:-1]) & (leader[1:] != leader[:-1])
    return sample.by_game(game[1:], is_change)
