"""What bots know of a game with goals before it begins."""

import numpy as np

from ...games.goal_formulas import Word
from ...games.setup import Setup
from ..codes import BUILT, SURE, SYMBOLS
from ..records import Game
from ..records.sizes import MOST_ENDS_AWAITED
from .faces import word_of

_DOUBT = 1400  # of SURE: so many tiles that could close an end, still to come, make that an even chance


def pack_outlook(game: Game, setup: Setup) -> None:
    if not setup.goals:
        return
    for number in range(len(setup.kinds)):
        goals = np.flatnonzero((game.goals_of[number] & game.earning) >> np.arange(game.goals) & 1)
        game.borders_asked[number] = np.bitwise_or.reduce(game.goal_borders[goals])
    awaiting = [
        goal for goal in setup.goals if goal.when == "closed" or Word("open_ends") in goal.points.words
    ]
    game.kinds_awaited = word_of(
        number for number, kind in enumerate(setup.kinds) if any(goal.covers(kind) for goal in awaiting)
    )
    _pack_closing_chances(game, setup)
    _pack_digests(game)


def _closers(setup: Setup, kind: str) -> int:
    """Of SURE tiles, how many could close an end of this kind.

    A strand with one side ends a network, and one with two may join up its ends. Any tile helps a site.
    """
    shares = 0.0
    for design in setup.designs:
        sides = [
            len(piece.sides) for half in design.face.halves for piece in half.pieces if piece.kind == kind
        ]
        shares += design.copies * (1 if 1 in sides else 0.03 if 2 in sides else 0)
    is_site = any(design.face.site == kind for design in setup.designs)
    return SURE if is_site else round(SURE * shares / setup.deck.tiles)


def _pack_closing_chances(game: Game, setup: Setup) -> None:
    closers = np.outer(
        np.arange(game.to_play // game.players + 1), [_closers(setup, kind) for kind in setup.kinds]
    )
    one_end, chances = SURE * closers // (closers + _DOUBT), np.full(closers.shape, SURE)
    for ends in range(MOST_ENDS_AWAITED + 1):
        game.closing_chances[: len(closers), : len(setup.kinds), ends] = chances
        chances = chances * one_end // SURE


def _pack_digests(game: Game) -> None:
    game.weights = np.random.PCG64(0).random_raw(len(game.weights)).view(np.int64) | 1
    game.weights[BUILT + game.builders :] = 0
    marks = game.marks.max()
    digests = game.mark_copies[:marks] * game.weights[SYMBOLS + game.mark_symbol[:marks]]
    for strand in range(game.strand_count.max()):
        game.strand_digest[strand] = (digests * (game.mark_strands[:marks] >> strand & 1)).sum(axis=0)
