"""The edges of each orientation, and the sets of those that may touch each edge.

An *orientation* is `design * lanes + rotation`, plus SECOND_HALF for a domino's second half. A set of
orientations is stored by *block* of 64 designs and by *lane*, which here means rotation, with a bit for each
design. The *bearers* of an edge are the orientations that have it, for each side. `codes` has the full
account.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...games.rules.board import PrintedTile
from ...games.setup import Setup
from ...games.tiles import edges
from ...games.tiles.faces import Face, turnings
from ...games.tiles.shapes import DOMINO
from ..codes import BLANK, BLOCK_SIZE, FIRST_EDGE, NOTHING, OTHER_HALF_SIDES, SECOND_HALF
from ..native.records import Array
from ..records import PackedGame


class NumberedFace(NamedTuple):
    """A design as the engine numbers it, with the rotations in which it looks different."""

    number: int
    face: Face
    rotations: Sequence[int]


def word_of(members: Iterable[int]) -> int:
    """Return a set of numbers below 64 as a word. Words are signed, so one that has 63 is negative."""
    unsigned = sum(1 << member for member in set(members))
    return unsigned - (1 << 64) if unsigned >= 1 << 63 else unsigned


def scored_kinds(setup: Setup) -> frozenset[str]:
    """Return the kinds whose networks the scoring looks at. The engine keeps no others."""
    return setup.rules.scored_among(setup.kinds)


def edges_by_code(setup: Setup) -> dict[int, edges.Edge]:
    """Return the deck's edges by their codes.

    Those with an end whose network scores come last, so that the engine can tell them by one comparison.
    """
    scored = scored_kinds(setup)
    ordered = sorted(setup.deck.edges, key=lambda edge: bool(edges.kinds_on(edge) & scored))
    return {BLANK: edges.BLANK, **dict(enumerate(ordered, FIRST_EDGE))}


def orientations(game: PackedGame, faces: Iterable[NumberedFace]) -> Iterator[tuple[int, Face]]:
    """Yield each orientation of some designs, with what it puts on its own cell: a tile, or half a domino."""
    lanes = game.sizes.lanes
    for number, face, rotations in faces:
        for rotation in rotations:
            for half, half_face in enumerate(turnings(face)[rotation].halves):
                yield lanes * number + rotation + SECOND_HALF * half, half_face


def printed_rotation(setup: Setup, tile: PrintedTile) -> tuple[int, int]:
    """Return the number of a printed tile's design, and the rotation of that design in which it lies."""
    number = setup.design_of[tile.row.name]
    return number, (setup.designs[number].rotation_of(tile.row) + tile.rotation) % setup.deck.shape.sides


def designs_of(setup: Setup) -> list[NumberedFace]:
    """Return all the designs of a setup, with their numbers and every rotation in which they may lie.

    A board may print a tile in a rotation that no move has.
    """
    rotations = [set(design.rotations) for design in setup.designs]
    for tile in setup.printed:
        number, rotation = printed_rotation(setup, tile)
        rotations[number].add(rotation)
    return [
        NumberedFace(number, design.face, sorted(rotations[number]))
        for number, design in enumerate(setup.designs)
    ]


def pack_faces(game: PackedGame, setup: Setup) -> None:
    """Write the edges, the orientations' faces, and the sets of the pile's designs that fit each edge.

    A design that is only an opening or a printed tile has faces, but is in no set, since nobody can lay it.
    """
    codes = {edge: code for code, edge in edges_by_code(setup).items()}
    kind_numbers = {kind: number for number, kind in enumerate(setup.kinds)}
    game.edge_codes = len(codes) + 1  # with NOTHING
    for edge, code in codes.items():
        game.kinds[code] = word_of(kind_numbers[kind] for kind in edges.kinds_on(edge))
        game.mirror[code] = codes.get(edge[::-1], NOTHING)  # the deck may lack the mirror image

    designs = designs_of(setup)
    for orientation, face in orientations(game, designs):
        game.faces[orientation] = int.from_bytes([codes[edge] for edge in face.edges], "little")
        game.face_kinds[orientation] = word_of(kind_numbers[piece.kind] for piece in face.pieces)
        game.end_sides[orientation] = word_of(side for side, edge in enumerate(face.edges) if edge)
    for design in designs:
        game.design_kinds[design.number] = word_of(kind_numbers[kind] for kind in design.face.kinds)
    if setup.deck.shape == DOMINO:
        _pack_halves(game, designs)

    in_pile = [
        NumberedFace(number, design.face, design.rotations)
        for number, design in enumerate(setup.designs)
        if game.copies[number]
    ]
    bearers = _bearers(game, in_pile)
    _pack_fits(game, setup, bearers)
    # `keep_open` asks whether some design could fill a cell. It has its own copy, which `pack_probe` leaves.
    game.filler_fits[:, : game.edge_codes] = game.fits[:, : game.edge_codes]
    for edge, sets in bearers.items():
        game.filler_bears[:, codes[edge]] = sets


def design_sets(game: PackedGame) -> list[Array]:
    """Return views of all the arrays that hold sets of designs, each with the block as its first axis.

    Clearing a design's bit in all of them takes it out of play.
    """
    by_edge = game.fits, game.other_half_fits, game.filler_fits, game.filler_bears
    others = game.may_fit, game.blank_on, game.inverse, game.lying_across, game.singles, game.finishers
    return [*(sets[:, : game.edge_codes] for sets in by_edge), *others]


def pack_probe(game: PackedGame, setup: Setup, faces: Sequence[Face]) -> None:
    """Make a packed game's sets of legal designs describe `faces` instead, with face N as design N.

    So the kernel can say where a tile that is not in the deck could be laid. There may be at most 64 faces
    for each of the game's blocks. The game is then unfit to play.
    """
    rotations = setup.deck.shape.rotations(setup.rules.rotations)
    probes = [NumberedFace(number, face, rotations) for number, face in enumerate(faces)]
    _pack_fits(game, setup, _bearers(game, probes))


def _pack_halves(game: PackedGame, designs: Iterable[NumberedFace]) -> None:
    """Write the side on which the other half of each domino's orientation lies."""
    for number, face, rotations in designs:
        if not face.second:  # a single square among dominoes
            continue
        for rotation in rotations:
            for lane in (rotation, rotation + SECOND_HALF):
                game.other_half[game.sizes.lanes * number + lane] = 1 << OTHER_HALF_SIDES[lane]


def _bearers(game: PackedGame, designs: Iterable[NumberedFace]) -> dict[edges.Edge, Array]:
    """Return for each edge the sets of these designs that have it, by block, side and lane."""
    bearers: dict[edges.Edge, Array] = {}
    for orientation, face in orientations(game, designs):
        number, lane = divmod(orientation, game.sizes.lanes)
        block, bit = divmod(number, BLOCK_SIZE)
        design_bit = word_of([bit])
        for side, edge in enumerate(face.edges):
            if edge not in bearers:
                bearers[edge] = np.zeros_like(game.blank_on)
            bearers[edge][block, side, lane] |= design_bit
    return bearers


def _pack_fits(game: PackedGame, setup: Setup, bearers: dict[edges.Edge, Array]) -> None:
    """Write the sets of the designs that may touch each edge, given those that have each edge."""
    nothing = np.zeros_like(game.blank_on)
    everything = np.bitwise_or.reduce([nothing, *bearers.values()])
    game.blank_on = bearers.get(edges.BLANK, nothing)
    game.fits[:, NOTHING] = everything  # a side that faces no tile rules nothing out
    for code, edge in edges_by_code(setup).items():
        mates = (sets for their_edge, sets in bearers.items() if setup.rules.edges_fit(edge, their_edge))
        game.fits[:, code] = np.bitwise_or.reduce([nothing, *mates])
    open_ends = slice(FIRST_EDGE, game.edge_codes)
    game.may_fit = np.bitwise_or.reduce(
        game.fits[:, open_ends], axis=(1, 2, 3)
    )  # over edges, sides and lanes

    every_orientation = everything[:, 0]  # each has some edge on side 0
    if setup.rules.must_match == "one":  # the sets are of those that fail an edge: see `board/fitting`
        game.inverse = every_orientation
        game.fits[:, BLANK] = everything  # only an open end can be the one match, so all fail a blank
        game.fits[:, open_ends] ^= everything[:, None]
    if setup.deck.shape == DOMINO:
        _pack_domino_fits(game, every_orientation)


def _pack_domino_fits(game: PackedGame, every_orientation: Array) -> None:
    """Write what a domino's other half may touch, and which dominoes have room across each set of sides.

    Rolling the lanes by SECOND_HALF swaps each half for the other. A half has one edge on all its sides.
    """
    in_use = slice(game.edge_codes)
    game.other_half_fits[:, in_use] = np.roll(game.fits[:, in_use, 0], SECOND_HALF, axis=-1)
    # A single square is an orientation that has no counterpart in the other half's lane.
    game.singles = every_orientation & ~np.roll(every_orientation, SECOND_HALF, axis=-1)
    sets_of_sides = np.arange(1 << DOMINO.sides)[:, None]
    has_room = sets_of_sides >> np.array(OTHER_HALF_SIDES) & 1  # by set of sides, then lane
    game.lying_across = game.singles[:, None] | np.where(has_room, -1, 0)  # -1 is every design
