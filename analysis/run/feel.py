"""How a game feels, from every move of a run's first games."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...games.setup import Setup
from ...kernels import events
from ...kernels.codes import FINISHED, TRAPPED
from ..figures.model import DesignFigures, Feel, Jams, Stage
from ..figures.tally import histogram
from ..simulation.bots import slowness
from ..simulation.jobs import Job
from ..stats.estimates import rate, ratio, spread
from .jams import MOST_JAMS, JamStudy

Numbers = NDArray[np.int64]

SAMPLE = 2000  # games; fewer for a large deck or a slow bot
_SAMPLE_TILES = 300_000
_STAGES = 10


@dataclass(frozen=True)
class _Events:
    """Those of one kind, in order."""

    index: Numbers  # in the journal
    game: Numbers
    seat: Numbers
    what: Numbers
    detail: Numbers


class Sample:
    """The journal of a job's first games."""

    def __init__(self, job: Job, played: int) -> None:
        affordable = max(10 * SAMPLE // max(slowness(job.bots), 10), 10)
        self.games = min(played, affordable, _SAMPLE_TILES // job.setup.deck.tiles)
        machine = job.machine()
        self.setup, self.game = job.setup, machine.game
        self._journal = np.concatenate([piece.astype(np.int32) for piece in machine.journal(0, self.games)])
        self._kinds = self._journal[:, 0].astype(np.uint8)
        self._starts = np.flatnonzero(self._kinds == events.BEGAN)
        self.turns, self.tiles_laid, self.cause = (
            column[: self.games]
            for column in (machine.rows.turns, machine.rows.tiles_laid, machine.rows.cause)
        )

    def events(self, *kinds: int) -> _Events:
        index = np.flatnonzero(np.logical_or.reduce([self._kinds == kind for kind in kinds]))
        counts = np.diff(np.searchsorted(index, self._starts), append=len(index))
        _, seat, what, detail = self._journal.take(index, axis=0).T.astype(np.int64)
        return _Events(index, np.repeat(np.arange(self.games), counts), seat, what, detail)

    def by_game(self, game: Numbers, weights: NDArray[np.generic] | None = None) -> Numbers:
        return np.bincount(game, weights, self.games).astype(np.int64)

    @cached_property
    def jammed(self) -> NDArray[np.bool_]:
        return np.asarray(self.cause != FINISHED)

    @cached_property
    def jammed_early(self) -> NDArray[np.bool_]:
        return self.jammed & (self.tiles_laid < self.setup.early_limit)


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
    tiles = sample.events(events.OPENED, events.LAID)
    width, length = np.sort([_extent(tiles, part) for part in np.divmod(tiles.detail, sample.game.stride)], 0)
    jams, early_jams = _study_jams(sample, tiles)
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
        designs=_designs(sample, sample.setup, tiles),
        jams=jams,
        early_jams=early_jams,
    )


def _study_jams(sample: Sample, tiles: _Events) -> tuple[Jams | None, ...]:
    """Of all deadlocks, and of the early ones."""
    if not sample.jammed.any():
        return None, None
    layouts = np.split(np.column_stack([tiles.what, tiles.detail]), np.flatnonzero(np.diff(tiles.game)) + 1)
    study = JamStudy(sample.setup)
    groups = (np.flatnonzero(group)[:MOST_JAMS] for group in (sample.jammed, sample.jammed_early))
    return tuple(
        study.study([layouts[game] for game in games], sample.cause[games] == TRAPPED) if len(games) else None
        for games in groups
    )


def _extent(tiles: _Events, coordinate: Numbers) -> Numbers:
    firsts = np.flatnonzero(np.diff(tiles.game, prepend=-1))
    return np.asarray(np.maximum.reduceat(coordinate, firsts) - np.minimum.reduceat(coordinate, firsts) + 1)


def _longest_waits(sample: Sample, turns: _Events, number: Numbers, passed: NDArray[np.bool_]) -> Numbers:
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


def _designs(sample: Sample, setup: Setup, tiles: _Events) -> list[DesignFigures]:
    count, held = len(setup.designs), sample.events(events.LEFT_IN_HAND)
    designs = tiles.what // sample.game.sizes.lanes
    laid = np.bincount(designs * sample.games + tiles.game, None, count * sample.games)
    left = np.bincount(held.what * sample.games + held.game, held.detail, count * sample.games)
    last = designs[np.cumsum(sample.tiles_laid + 1) - 1]
    last_of_jams, last_of_early = (
        np.bincount(last[jams], None, count) for jams in (sample.jammed, sample.jammed_early)
    )
    return [
        DesignFigures(
            name=design.name,
            copies=design.copies,
            laid=ratio(laid.reshape(count, -1)[number], np.full(sample.games, design.copies), at_most=1),
            left_in_hand=ratio(
                left.reshape(count, -1)[number], np.full(sample.games, design.copies), at_most=1
            ),
            last_before_jam=rate(last_of_jams[number], last_of_jams.sum()),
            last_before_early_jam=rate(last_of_early[number], last_of_early.sum()),
        )
        for number, design in enumerate(setup.designs)
    ]
