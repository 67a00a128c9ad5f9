"""From a deck and rules to the engine's tables."""

from itertools import product
from typing import get_args

import numpy as np

from ..games import edges
from ..games.deck import turnings
from ..games.limits import MAX_TILES
from ..games.rules import Rules
from ..games.setup import Setup
from ..games.square import SIDES, STEPS, span, turned
from .records import BLANK, FIRST_EDGE, KNOT_POINTS, LOOSE_POINTS, NOTHING, Game

_MARGIN = 2  # cells round the table; the engine looks two steps from a tile


def pack(setup: Setup) -> Game:
    game = Game()
    _pack_rules(game, setup)
    _pack_table(game, setup)
    _pack_pile(game, setup)
    _pack_faces(game, setup)
    _pack_scoring(game, setup)
    return game


def edges_by_code(setup: Setup) -> dict[int, edges.Edge]:
    return {BLANK: edges.BLANK, **dict(enumerate(setup.deck.edges, FIRST_EDGE))}


def _word(bits: int) -> int:
    """A set of up to 64 things as a signed word."""
    return bits - (bits >> 63 << 64)


def _pack_rules(game: Game, setup: Setup) -> None:
    rules = setup.rules
    for rule in ("draw", "stuck", "keep_open", "ending", "scoring", "ties", "rope"):
        setattr(game, rule, get_args(Rules.model_fields[rule].annotation).index(getattr(rules, rule)))
    for rule in ("hand", "open_hands", "one_kind_per_turn", "equal_turns"):
        setattr(game, rule, getattr(rules, rule))
    game.players = setup.players
    game.has_match_lists = bool(rules.match)
    game.set_aside = setup.set_aside
    game.tiles_per_turn = min(rules.tiles_per_turn, MAX_TILES)
    game.rope_breaks_ties = rules.rope_breaks_ties and rules.scoring == "longest-rope"
    game.guesses = setup.players * (setup.players - 1) if setup.guessing else 0
    game.bonus[: setup.players] = setup.bonuses


def _pack_table(game: Game, setup: Setup) -> None:
    # No tile, nor any cell beside one, lies further from the opening tile than this. A rim put there is
    # never met, so an unbounded table is one that is just large enough.
    beyond_reach = 2 * (setup.deck.tiles - setup.set_aside + 1) + 1
    size = setup.rules.table_size or (beyond_reach, beyond_reach)
    columns, rows = (span(min(length, beyond_reach)) for length in size)
    game.bounded = min(size) < beyond_reach
    game.rim_edge = BLANK if setup.rules.rim == "blank" else NOTHING
    game.stride = len(columns) + 2 * _MARGIN
    game.cells = game.stride * (len(rows) + 2 * _MARGIN)
    game.first_column, game.last_column = _MARGIN, _MARGIN + len(columns) - 1
    game.first_row, game.last_row = _MARGIN, _MARGIN + len(rows) - 1
    game.origin = (_MARGIN - rows.start) * game.stride + _MARGIN - columns.start
    steps = [x + y * game.stride for x, y in STEPS]
    game.steps[:] = steps + [
        steps[side] + steps[turned(side, turn)] for side in range(SIDES) for turn in (0, 1)
    ]


def _pack_pile(game: Game, setup: Setup) -> None:
    copies = [design.copies for design in setup.designs]
    game.start = -1
    for number, design in enumerate(setup.designs):
        for row in design.rows:
            if row.start:
                game.start = 4 * number + design.rotation_of(row)
                copies[number] -= 1
    game.designs = len(copies)
    game.blocks = -(-len(copies) // 64)
    game.pile_size = sum(copies)
    game.pile[: game.pile_size] = np.repeat(np.arange(len(copies)), copies)


def _pack_faces(game: Game, setup: Setup) -> None:
    coded = edges_by_code(setup)
    codes = {edge: code for code, edge in coded.items()}
    in_pile = set(game.pile[: game.pile_size].tolist())
    faces, bears, fits = game.faces, game.bears.view(np.uint64), game.fits.view(np.uint64)
    for number, design in enumerate(setup.designs):
        block, bit = number // 64, np.uint64(1 << number % 64)
        for rotation in design.rotations:
            face = [codes[edge] for edge in turnings(design.face)[rotation].edges]
            faces[4 * number + rotation] = int.from_bytes(face, "little")
            if number in in_pile:
                for side, code in enumerate(face):
                    bears[block, code, side, rotation] |= bit
    blocks, lists = game.blocks, setup.rules.match
    game.edge_codes = len(coded) + 1
    fits[:blocks, NOTHING] = np.bitwise_or.reduce(bears[:blocks, list(coded)], axis=1)
    for code, edge in coded.items():
        mates = [other for other in coded if edges.edges_match(edge, coded[other], lists)]
        fits[:blocks, code] = np.bitwise_or.reduce(bears[:blocks, mates], axis=1)
    game.may_fit[:blocks] = np.bitwise_or.reduce(game.fits[:blocks, FIRST_EDGE:], axis=(1, 2, 3))


def _pack_scoring(game: Game, setup: Setup) -> None:
    rules, kinds = setup.rules, {kind: number for number, kind in enumerate(setup.deck.kinds)}
    game.colours = len(kinds)
    game.hand_penalty = {"points": rules.hand_penalty, "none": 0}.get(rules.scoring, 1)
    for code, edge in edges_by_code(setup).items():
        game.kinds[code] = _word(sum(1 << kinds[kind] for kind in edges.kinds_on(edge)))
        if rules.scoring == "points":
            game.match_points[code] = sum(rules.match_points.get(kind, 0) for kind in edges.kinds_on(edge))
    if rules.scoring == "points":
        game.tile_points[: game.designs] = [design.points for design in setup.designs]
        game.close_points[: len(kinds)] = [rules.close_points.get(kind, 0) for kind in kinds]
        _pack_strands(game, setup, {kind: kinds[kind] for kind in kinds if rules.close_points.get(kind)})
    elif rules.scoring in ("longest-rope", "knots-tied"):
        _pack_strands(game, setup, kinds)
    if rules.scoring == "knots-tied":
        _pack_knots(game, setup)


def _pack_knots(game: Game, setup: Setup) -> None:
    worth = {"knot": KNOT_POINTS, "loose": LOOSE_POINTS, "": 0}
    start = setup.deck.start
    for number, design in enumerate(setup.designs):
        game.tile_points[number] = sum(worth[strand.mark] for strand in design.face.strands)
        knotted = {strand.kind for strand in design.face.strands if strand.mark == "knot"}
        if knotted and (start is None or knotted >= start.face.kinds):
            game.finishers[number // 64] |= _word(1 << number % 64)


def _pack_strands(game: Game, setup: Setup, scored: dict[str, int]) -> None:
    game.scored_kinds = _word(sum(1 << number for number in scored.values()))
    listed = []
    for number, design in enumerate(setup.designs):
        strands = [strand for strand in design.face.strands if strand.kind in scored]
        game.strand_count[number] = len(strands)
        for index, (kind, sides, mark) in enumerate(strands):
            twins = [other for other, strand in enumerate(strands) if strand.kind == kind]
            next_twin = twins[(twins.index(index) + 1) % len(twins)]
            listed.append(
                [index, number, scored[kind], mark == "knot", next_twin, sum(1 << side for side in sides)]
            )
    indices, designs, kinds, knots, next_twins, ends = np.array(listed, np.int64).reshape(-1, 6).T
    game.strand_kind[indices, designs] = kinds
    game.strand_is_knot[indices, designs] = knots
    game.strand_twin[indices, designs] = next_twins
    for rotation, side in product(range(SIDES), repeat=2):
        has_end = ends >> side & 1 == 1
        index, orientation = indices[has_end], 4 * designs[has_end] + rotation
        game.strand_sides[index, orientation] |= 1 << turned(side, rotation)
        game.strand_at[kinds[has_end], orientation, turned(side, rotation)] = index
