"""From a deck and rules to the engine's tables."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from ..games import edges
from ..games.deck import turnings
from ..games.limits import MAX_TILES
from ..games.rules import RULES, choices_of
from ..games.setup import Setup
from ..games.shapes import span
from ..games.tiles import Face
from .native.records import Array, fields_of
from .records import BLANK, FIRST_EDGE, KNOT_POINTS, LOOSE_POINTS, NOTHING, Game
from .variants import Variant

_MARGIN = 2  # cells round the table; the engine looks two steps from a tile


def pack(setup: Setup) -> Game:
    game = Game(Variant.for_setup(setup))
    _pack_rules(game, setup)
    _pack_table(game, setup)
    _pack_pile(game, setup)
    _pack_faces(game, setup)
    _pack_scoring(game, setup)
    return game


def pack_probe(game: Game, setup: Setup, faces: Sequence[Face]) -> None:
    """Make a packed game's sets of legal designs speak of these faces instead, at most 64 for each block.

    So the kernel can say where a tile that is not in the deck could be laid. The game is then unfit to play.
    """
    rotations = setup.deck.shape.rotations(setup.rules.rotations)
    _pack_fits(game, setup, ((number, face, rotations) for number, face in enumerate(faces)))


def edges_by_code(setup: Setup) -> dict[int, edges.Edge]:
    return {BLANK: edges.BLANK, **dict(enumerate(setup.deck.edges, FIRST_EDGE))}


def _word(bits: int) -> int:
    """A set of up to 64 things as a signed word."""
    return bits - (bits >> 63 << 64)


def _pack_rules(game: Game, setup: Setup) -> None:
    rules = setup.rules
    worked_out = {
        "players": setup.players,
        "has_match_lists": bool(rules.match),
        "set_aside": setup.set_aside,
        "tiles_per_turn": min(rules.tiles_per_turn, MAX_TILES),
        "rope_breaks_ties": rules.rope_breaks_ties and rules.applies("rope_breaks_ties"),
        "guesses": setup.players * (setup.players - 1) if setup.guessing else 0,
        "hand_penalty": {"points": rules.hand_penalty, "none": 0}.get(rules.scoring, 1),
    }
    for name, field in fields_of(Game, game.sizes).items():
        if name in worked_out or (name in RULES and not field.shape):
            value = worked_out.get(name, getattr(rules, name, None))
            setattr(game, name, choices_of(name).index(value) if isinstance(value, str) else value)
    game.bonuses[: setup.players] = setup.bonuses


def _pack_table(game: Game, setup: Setup) -> None:
    # No tile, nor any cell beside one, lies further from the opening tile than this. A rim put there is
    # never met, so an unbounded table is one that is just large enough.
    beyond_reach, shape = 2 * (setup.deck.tiles - setup.set_aside + 1) + 1, setup.deck.shape
    size = setup.rules.table_size or (beyond_reach, beyond_reach)
    columns, rows = (span(min(length, beyond_reach)) for length in size)
    game.bounded = min(size) < beyond_reach
    game.rim_edge = BLANK if setup.rules.rim == "blank" else NOTHING
    game.stride = stride = len(columns) + 2 * _MARGIN
    game.cells = stride * (len(rows) + 2 * _MARGIN)
    game.origin = (_MARGIN - rows.start) * stride + _MARGIN - columns.start
    steps = [x + y * stride for x, y in shape.steps]
    further = [
        steps[side] + steps[shape.turned(side, turn)] for side in range(shape.sides) for turn in (0, 1)
    ]
    game.steps[: 3 * shape.sides] = steps + further
    if game.bounded:
        _pack_rim(game, np.pad(np.ones((len(rows), len(columns)), bool), _MARGIN).ravel(), steps)


def _pack_rim(game: Game, inside: Array, steps: Sequence[int]) -> None:
    across = [inside != np.roll(inside, -step) for step in steps]
    cells = np.flatnonzero(np.logical_or.reduce(across))
    shown = sum(crossed[cells] * (game.rim_edge << 8 * side) for side, crossed in enumerate(across))
    words = np.where(inside[cells], shown, -(1 << 63) | (1 << 8 * len(steps)) - 1)
    game.rim_cells, game.rim_words[: len(cells)] = len(cells), np.column_stack([cells, words])


def _pack_pile(game: Game, setup: Setup) -> None:
    copies = [design.copies for design in setup.designs]
    game.start = -1
    for number, design in enumerate(setup.designs):
        for row in design.rows:
            if row.start:
                game.start = game.sizes.lanes * number + design.rotation_of(row)
                copies[number] -= 1
    game.designs = len(copies)
    game.blocks = -(-len(copies) // 64)
    game.pile_size = sum(copies)
    game.pile[: game.pile_size] = np.repeat(np.arange(len(copies)), copies)


def _pack_faces(game: Game, setup: Setup) -> None:
    codes, faces = {edge: code for code, edge in edges_by_code(setup).items()}, game.faces
    game.edge_codes = len(codes) + 1
    for number, design in enumerate(setup.designs):
        for rotation in design.rotations:
            face = [codes[edge] for edge in turnings(design.face)[rotation].edges]
            faces[game.sizes.lanes * number + rotation] = int.from_bytes(face, "little")
    in_pile = np.unique(game.pile[: game.pile_size]).tolist()
    bears = _pack_fits(game, setup, ((n, setup.designs[n].face, setup.designs[n].rotations) for n in in_pile))
    game.filler_fits[:, : game.edge_codes] = game.fits[:, : game.edge_codes]
    for edge, sets in bears.items():
        game.filler_bears[:, codes[edge]] = sets


def _pack_fits(
    game: Game, setup: Setup, faces: Iterable[tuple[int, Face, Sequence[int]]]
) -> dict[edges.Edge, Array]:
    """`faces` come with their numbers and rotations. Returns the sets that have each edge on each side."""
    nothing = np.zeros_like(game.blank_on)
    bears: dict[edges.Edge, Array] = {}
    for number, face, rotations in faces:
        for rotation in rotations:
            for side, edge in enumerate(turnings(face)[rotation].edges):
                if edge not in bears:
                    bears[edge] = nothing.copy()
                bears[edge][number // 64, side, rotation] |= _word(1 << number % 64)
    game.blank_on = bears.get(edges.BLANK, nothing)
    game.fits[:, NOTHING] = np.bitwise_or.reduce([nothing, *bears.values()])
    for code, edge in edges_by_code(setup).items():
        mates = (sets for other, sets in bears.items() if setup.rules.edges_fit(edge, other))
        game.fits[:, code] = np.bitwise_or.reduce([nothing, *mates])
    game.may_fit = np.bitwise_or.reduce(game.fits[:, FIRST_EDGE : game.edge_codes], axis=(1, 2, 3))
    return bears


def _pack_scoring(game: Game, setup: Setup) -> None:
    rules, kinds = setup.rules, {kind: number for number, kind in enumerate(setup.deck.kinds)}
    game.colours = len(kinds)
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
    shape, listed = setup.deck.shape, []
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
    for rotation, side in product(range(shape.sides), repeat=2):
        has_end = ends >> side & 1 == 1
        index, orientation = indices[has_end], game.sizes.lanes * designs[has_end] + rotation
        game.strand_sides[index, orientation] |= 1 << shape.turned(side, rotation)
        game.strand_at[kinds[has_end], orientation, shape.turned(side, rotation)] = index
