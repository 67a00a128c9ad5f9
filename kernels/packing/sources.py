"""What a bot knows of a game before it begins: its sources of points, and the traits of its designs.

A *source* is a goal, or another way in which networks score. Bots have a block of features for each; see
`features`. A *subject* is what a source pays for: a network, or all of one player's tiles. A *contest* is a
source that pays prizes, or only for a player's best subject. Sets of sources and of kinds are words with a
bit for each, and `PackedGame` explains each field that is written here.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...games.formulas.goal_formulas import BORDER_WORDS
from ...games.formulas.ranges import Range, range_of
from ...games.rules.goals import Goal
from ...games.setup import Setup
from .. import codes, features
from ..allocation import most_strands
from ..native.records import Array
from ..records import PackedGame
from .faces import word_of
from .goals import symbols_of

_USUAL_TILES = 3  # in a network when a follower is put on it
_USUAL_CHANCE = 0.3  # that such a network is closed
_USUAL_ENDS = 2  # that it has open if it is not


class _Source(NamedTuple):
    """Something that pays for networks, or for a player's tiles, in the terms of a goal."""

    kinds: Iterable[int]  # of the networks that it pays for
    when: int  # this and the next two are a goal's keys, as their numbers in `codes`
    to: int
    take: int


def pack_sources(game: PackedGame, setup: Setup) -> None:
    """Write all that bots know of a game beforehand. Call it after the scoring and the goals are packed.

    It numbers the sources: first the goals, and then what else the scoring takes from networks. It then
    writes what a player can expect of a game, how common each kind is, and the traits of each design.
    """
    # A network has the number of one of its strands, so this number is free to stand for a player's tiles.
    game.tiles_subject = most_strands(game)
    game.closing_source = -1  # none, unless `close_points` pays
    _pack_goal_sources(game, setup)
    scored = [kind for kind in range(len(setup.kinds)) if game.scored_kinds >> kind & 1]
    if closed_kinds := np.flatnonzero(game.close_points).tolist():
        game.closing_source = _add(
            game, _Source(closed_kinds, codes.WHEN_CLOSED, codes.TO_PLAYER, codes.EACH)
        )
    if game.scoring == codes.LONGEST_ROPE:
        take = codes.EACH if game.rope == codes.WHOLE_COLOUR else codes.BEST
        ropes = _add(game, _Source(scored, codes.AT_END, codes.TO_COLOUR, take))
        game.opening_sources = 1 << ropes if game.rope == codes.FROM_START else 0
    if game.scoring == codes.KNOTS_TIED:
        # The aim is about the opening tile's networks, so they need weights of their own. The same source is
        # added twice: once for all networks, and once more for `opening_sources` to confine to those.
        networks = _Source(scored, codes.AT_END, codes.TO_PLAYER, codes.EACH)
        _add(game, networks)
        game.opening_sources = 1 << _add(game, networks)
    game.contests |= game.prize_sources
    _pack_outlook(game, setup)
    _pack_supply(game, setup)
    _pack_traits(game, setup)


def _add(game: PackedGame, source: _Source) -> int:
    """Give a source the next number, enter it in the sets that it belongs to, and return the number."""
    number = game.sources
    game.sources += 1
    game.source_when[number] = source.when
    game.source_to[number] = source.to
    game.source_take[number] = source.take
    game.sources_when[source.when] |= 1 << number
    game.sources_to[source.to] |= 1 << number
    for kind in source.kinds:
        game.sources_of[kind] |= 1 << number
        if source.take != codes.EACH:  # inside the loop, since a source that covers no kind is no contest
            game.contests |= 1 << number
    return number


def _pack_goal_sources(game: PackedGame, setup: Setup) -> None:
    """Give each goal the source of its own number, so that a source's number also finds its formula.

    Tie-breaks seldom decide a game in which other goals earn points, so bots ignore them there. Their sources
    then keep their numbers, but cover nothing.
    """
    symbols = symbols_of(setup)
    for number, goal in enumerate(setup.goals):
        is_heeded = not goal.breaks_ties or not game.earning
        when = next(when for when, goals in enumerate(game.goals_when) if goals >> number & 1)
        kinds = [kind for kind, name in enumerate(setup.kinds) if goal.covers(name) and is_heeded]
        take = game.goal_take[number] if goal.of else codes.EACH  # a player's tiles are a single subject
        _add(game, _Source(kinds, when, game.goal_to[number], take))
        if not is_heeded:
            continue
        if goal.breaks_ties:
            game.tie_sources |= 1 << number
        game.source_symbols[number] = word_of(symbols.index(name) for name in goal.names if name in symbols)
        game.source_borders[number] = game.goal_borders[number]
        game.bordered_kinds |= int(game.goal_borders[number])
        if game.goal_borders[number]:
            game.border_sources |= 1 << number
        if not goal.is_basic:
            game.whole_sources |= 1 << number
        elif goal.prizes:
            game.prize_sources |= 1 << number
        elif when == codes.AT_END and not goal.breaks_ties:
            game.margin_sources |= 1 << number
        if when == codes.AT_END and not goal.of and not goal.selector:
            game.tile_sources |= 1 << number


def _pack_outlook(game: PackedGame, setup: Setup) -> None:
    """Write what a player can expect of any one game.

    That is how much a rival's point matters, how many tiles there are to choose from, what a follower earns,
    whether a tile can touch a network without continuing it, and whether room on the table is worth counting.
    """
    if game.players > 1 and not game.own_tables:  # on a table of its own, a bot plays for its own score alone
        game.rival_stake = -(features.UNIT // (game.players - 1))
    tiles_each = game.to_play // game.players
    if game.rounds:
        tiles_each = min(tiles_each, game.rounds * game.tiles_per_turn)
    choices = (max(game.market, game.line, 1) + 1) / 2  # a pick is from half of what is turned up, on average
    game.draws_each = round(tiles_each * choices)
    game.usual_claim = round(features.UNIT * _usual_claim(setup))
    unguessed = game.whole_sources & (game.seeing_goals | game.pattern_goals)
    if game.sources_of.any():  # beside networks that pay, a goal for all a player's tiles is just a bonus
        unguessed &= ~game.tile_sources
    game.is_hard_to_guess = bool(unguessed)
    rules = setup.rules
    game.edges_may_differ = bool(game.sources and (rules.loose or rules.match or rules.must_match == "one"))
    # Counting the cells that can be filled is slow. It pays where room is short or is one player's own, and
    # where no network scores, so that there is little else to go by.
    is_confined = game.bounded or game.frame_guard
    game.room_matters = bool(is_confined or game.own_tables or game.players == 1 or not game.sources)


def _pack_supply(game: PackedGame, setup: Setup) -> None:
    """Write how many strands of each kind an average tile has, and symbols on them, in parts of UNIT."""
    for design in setup.designs:
        for half in design.face.halves:
            for strand in half.pieces:
                kind = setup.kinds.index(strand.kind)
                symbols = sum(symbol.copies for symbol in half.symbols if symbol.counts_for(strand))
                game.kind_supply[kind] += design.copies
                game.symbol_supply[kind] += design.copies * symbols
    game.kind_supply = features.UNIT * game.kind_supply // setup.deck.tiles
    game.symbol_supply = features.UNIT * game.symbol_supply // setup.deck.tiles


def _usual_claim(setup: Setup) -> float:
    """Return what the goals would pay a follower on a small network, on average over the kinds."""
    claims = []
    for kind in setup.kinds:
        goals = [goal for goal in setup.goals if goal.to == "followers" and goal.covers(kind)]
        payments = [_usual_payment(goal, setup) for goal in goals if _is_priced(goal)]
        if payments:
            claims.append(max(sum(payments), 0))
    return sum(claims) / len(claims) if claims else 0


def _is_priced(goal: Goal) -> bool:
    """Return whether a goal's payment for a network is plain points, which its measures alone decide."""
    return goal.is_basic and not goal.breaks_ties and not goal.prizes


def _usual_payment(goal: Goal, setup: Setup) -> float:
    """Return what a goal pays for a small network with no symbols, which borders one network of each kind.

    A goal that pays on closing is discounted by the chance that the network closes.
    """
    pays_on_closing = goal.when == "closed"
    measures: dict[str, float] = {
        "tiles": _USUAL_TILES,
        "closed": pays_on_closing,
        "open_ends": _USUAL_ENDS * (not pays_on_closing),
    }
    measures |= dict.fromkeys(BORDER_WORDS, 1) | dict(setup.rules.parameters)
    values = {word: int(measures.get(word.name, 0)) for word in goal.points.words}
    # With a single value for each word, the formula's range is just its value.
    points = range_of(goal.points, {word: Range(value, value) for word, value in values.items()}).low
    return points * _USUAL_CHANCE if pays_on_closing else points


def _mates_by_edge(game: PackedGame) -> Array:
    """Return, for each edge's code, how many of the pile's designs match it in some orientation."""
    # By block, edge, side and rotation. Under `must_match = one`, `fits` holds the designs that fail, and
    # `inverse` turns those sets round.
    matching = game.fits[:, : game.edge_codes] ^ game.inverse[:, None, None]
    designs = np.bitwise_or.reduce(matching, axis=(2, 3))
    mates: Array = np.bitwise_count(designs.view(np.uint64)).sum(axis=0, dtype=np.int64)
    mates[: codes.FIRST_EDGE] = 0  # the lower codes are no edge and the blank one, which need no mate
    return mates


def _pack_traits(game: PackedGame, setup: Setup) -> None:
    """Write what tells each design from the others while it is in hand, in parts of UNIT."""
    mates = _mates_by_edge(game)
    for number, design in enumerate(setup.designs):
        halves = design.face.halves
        # A face has a byte for each side. This is the design's first orientation, so only one half of a
        # domino.
        edge_codes = list(int(game.faces[game.sizes.lanes * number]).to_bytes(game.sizes.sides, "little"))
        ends = sum(bool(edge) for half in halves for edge in half.edges)
        symbols = sum(symbol.copies for half in halves for symbol in half.symbols)
        traits = game.traits[number]
        traits[features.MATES] = features.UNIT * mates[edge_codes].sum() // game.designs
        traits[features.ENDS] = features.UNIT * ends
        traits[features.KINDS] = features.UNIT * len(design.face.kinds)
        traits[features.OWN_POINTS] = features.UNIT * game.tile_points[number]
        traits[features.SYMBOL_COPIES] = features.UNIT * symbols
