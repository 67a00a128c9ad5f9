"""What is to be learnt, from how many games, and the weights that are known already.

A *player* here is one of the few sets of weights that `trained` learns apart for each setup, which is a game
at one player count. A *course* is their training. They play it in *batches*, after each of which the weights
are solved afresh, and a batch is split into *blocks* of games for the threads.
"""

import hashlib
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...games.setup import Setup
from ...kernels import BOT_VERSIONS, ENGINE
from ...kernels.features import MAX_FEATURES
from ...kernels.native.cache import read_cached, write_cached
from ...kernels.native.records import Array

# By default a player learns from about this many moves, which takes it a few seconds. A race, in which no
# network scores, has few features. So its moves are cheaper and each says less, and it gets more of them.
_USUAL_MOVES = 72_000
_USUAL_MOVES_OF_RACE = 200_000
_USUAL_MOVES_IN_A_CROWD = 48_000  # among three or more at one table, where more were measured to gain nothing
_FEWEST_USUAL_GAMES = 100
_MOST_USUAL_GAMES = 2000

# The weights are worked out afresh after each batch of games. Batches grow, since play improves most early.
_FIRST_BATCH = 25  # games; no later batch is smaller, but for the last
_BATCH_SHARE = 4  # a later batch is the games so far over this

_BLOCK_MOVES = 1000  # about the moves in a block, whose features then fit a processor's cache

_MOST_REMEMBERED = 64  # courses; a sweep may train on any number of them, so the memory is emptied at this
# The weights by fingerprint, so that a process trains only once, even where it has no cache to write to.
_remembered: dict[str, Array] = {}


def _moves_in_game(setup: Setup) -> int:
    """Return the most tiles that are laid in one game, and at least 1."""
    rules = setup.rules
    moves = setup.tiles_to_play
    if rules.rounds and not rules.again:  # extra turns are on top of the rounds
        moves = min(moves, rules.rounds * setup.players * rules.tiles_per_turn)
    return max(moves, 1)


def usual_games(setup: Setup) -> int:
    """Return how many games each player learns from, unless `trained:N` gives the number."""
    moves = _USUAL_MOVES
    if setup.rules.scoring in ("fewest-tiles", "none"):
        moves = _USUAL_MOVES_OF_RACE
    elif setup.players > 2 and setup.tables == 1:
        moves = _USUAL_MOVES_IN_A_CROWD
    games = moves // _moves_in_game(setup)
    return min(max(games, _FEWEST_USUAL_GAMES), _MOST_USUAL_GAMES)


@dataclass(frozen=True)
class Course:
    """The training of all the players of one setup. It is the same whatever seed a run has."""

    setup: Setup
    games: int  # that each of them learns from

    @cached_property
    def fingerprint(self) -> str:
        """A digest that is equal for courses that end with the same weights."""
        versions = ENGINE, BOT_VERSIONS["trained"], MAX_FEATURES
        parts = self.setup.identity, self.setup.players, self.games, versions
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]

    @property
    def moves(self) -> int:
        """About how many moves each player learns from."""
        return self.games * _moves_in_game(self.setup)

    def batches(self) -> Iterator[list[range]]:
        """Yield each batch, as blocks of games' numbers.

        The blocks never depend on the number of threads. So the same floating-point sums are made on any
        computer.
        """
        block = max(_BLOCK_MOVES // _moves_in_game(self.setup), 1)
        played = 0
        while played < self.games:
            end = min(played + max(_FIRST_BATCH, played // _BATCH_SHARE), self.games)
            yield [range(first, min(first + block, end)) for first in range(played, end, block)]
            played = end

    def known_weights(self) -> Array | None:
        """Return the weights by player, knot and feature, if this computer has been through the course."""
        weights = _remembered.get(self.fingerprint)
        if weights is None and (saved := read_cached(self._cache_key)):
            weights = np.load(io.BytesIO(saved))
        return weights

    def keep(self, weights: Array) -> None:
        """Keep the weights that the course ended with, in this process and in the cache on disk."""
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[self.fingerprint] = weights
        saved = io.BytesIO()
        np.save(saved, weights)
        write_cached(self._cache_key, saved.getvalue())

    @property
    def _cache_key(self) -> str:
        """The name of its weights in the cache on disk."""
        return f"trained/{self.fingerprint}"
