"""The edges of each orientation, and the sets of those that may touch each edge."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from ...games.setup import Setup
from ...games.tiles import edges
from ...games.tiles.faces import Face, turnings
from ...games.tiles.shapes import DOMINO
from ..codes import BLANK, FIRST_EDGE, NOTHING, OTHER_HALF_SIDES, SECOND_HALF
from ..native.records import Array
from ..records import Game

NumberedFaces: TypeAlias = Iterable[tuple[int, Face, Sequence[int]]]  # a design's number, face and rotations


def word_of(members: Iterable[int]) -> int:
    """A set of numbers below 64, as a signed word."""
    bits = sum(1 << member for member in set(members))
    return bits - (bits >> 63 << 64)


def scored_kinds(setup: Setup) -> frozenset[str]:
    return setup.rules.scored_among(setup.kinds)


def edges_by_code(setup: Setup) -> dict[int, edges.Edge]:
    """Those with an end whose network scores come last."""
    scored = scored_kinds(setup)
    ordered = sorted(setup.deck.edges, key=lambda edge: bool(edges.kinds_on(edge) & scored))
    return {BLANK: edges.BLANK, **dict(enumerate(ordered, FIRST_EDGE))}


def orientations(game: Game, faces: NumberedFaces) -> Iterator[tuple[int, Face]]:
    """Each orientation, with what it puts on its own cell."""
    lanes = game.sizes.lanes
    for number, face, rotations in faces:
        for rotation in rotations:
            for half, own in enumerate(turnings(face)[rotation].halves):
                yield lanes * number + rotation + SECOND_HALF * half, own


def designs_of(setup: Setup) -> NumberedFaces:
    return [(number, design.face, design.rotations) for number, design in enumerate(setup.designs)]


def pack_faces(game: Game, setup: Setup) -> None:
    codes, faces = {edge: code for code, edge in edges_by_code(setup).items()}, game.faces
    kinds = {kind: number for number, kind in enumerate(setup.kinds)}
    end_sides = game.end_sides
    game.edge_codes = len(codes) + 1
    for edge, code in codes.items():
        game.kinds[code] = word_of(kinds[kind] for kind in edges.kinds_on(edge))
        game.mirror[code] = codes.get(edge[::-1], NOTHING)
    for orientation, face in orientations(game, designs_of(setup)):
        faces[orientation] = int.from_bytes([codes[edge] for edge in face.edges], "little")
        end_sides[orientation] = sum(1 << side for side, edge in enumerate(face.edges) if edge)
    game.design_kinds[: game.designs] = [
        word_of(map(kinds.__getitem__, one.face.kinds)) for one in setup.designs
    ]
    in_pile = [one for one in designs_of(setup) if setup.in_pile(setup.designs[one[0]])]
    if setup.deck.shape == DOMINO:
        _pack_halves(game, designs_of(setup))
    bears = _pack_fits(game, setup, in_pile)
    game.filler_fits[:, : game.edge_codes] = game.fits[:, : game.edge_codes]
    for edge, sets in bears.items():
        game.filler_bears[:, codes[edge]] = sets


def design_sets(game: Game) -> list[Array]:
    """The parts in use of all that says, by block, where designs fit or what they are good for."""
    by_edge = game.fits, game.other_half_fits, game.filler_fits, game.filler_bears
    others = game.may_fit, game.blank_on, game.inverse, game.lying_across, game.singles, game.finishers
    return [*(sets[:, : game.edge_codes] for sets in by_edge), *others]


def pack_probe(game: Game, setup: Setup, faces: Sequence[Face]) -> None:
    """Make a packed game's sets of legal designs speak of these faces instead, at most 64 for each block.

    So the kernel can say where a tile that is not in the deck could be laid. The game is then unfit to play.
    """
    rotations = setup.deck.shape.rotations(setup.rules.rotations)
    _pack_fits(game, setup, [(number, face, rotations) for number, face in enumerate(faces)])


def _pack_halves(game: Game, faces: NumberedFaces) -> None:
    for number, face, rotations in faces:
        for rotation in rotations if face.second else ():
            for lane in (rotation, rotation + SECOND_HALF):
                game.other_half[game.sizes.lanes * number + lane] = 1 << OTHER_HALF_SIDES[lane]


def _pack_fits(game: Game, setup: Setup, faces: NumberedFaces) -> dict[edges.Edge, Array]:
    """Returns the sets that have each edge on each side."""
    nothing, lanes, codes = np.zeros_like(game.blank_on), game.sizes.lanes, game.edge_codes
    bears: dict[edges.Edge, Array] = {}
    for orientation, face in orientations(game, faces):
        number, lane = divmod(orientation, lanes)
        bit = word_of([number % 64])
        for side, edge in enumerate(face.edges):
            if edge not in bears:
                bears[edge] = nothing.copy()
            bears[edge][number // 64, side, lane] |= bit
    game.blank_on = bears.get(edges.BLANK, nothing)
    game.fits[:, NOTHING] = everything = np.bitwise_or.reduce([nothing, *bears.values()])
    for code, edge in edges_by_code(setup).items():
        mates = (sets for other, sets in bears.items() if setup.rules.edges_fit(edge, other))
        game.fits[:, code] = np.bitwise_or.reduce([nothing, *mates])
    game.may_fit = np.bitwise_or.reduce(game.fits[:, FIRST_EDGE:codes], axis=(1, 2, 3))
    if setup.rules.must_match == "one":
        game.inverse, game.fits[:, BLANK] = everything[:, 0], everything
        game.fits[:, FIRST_EDGE:codes] ^= everything[:, None]
    if setup.deck.shape == DOMINO:
        game.other_half_fits[:, :codes] = np.roll(game.fits[:, :codes, 0], SECOND_HALF, axis=-1)
        game.singles = everything[:, 0] & ~np.roll(everything[:, 0], SECOND_HALF, axis=-1)
        crossed = np.arange(16)[:, None] >> np.array(OTHER_HALF_SIDES) & 1
        game.lying_across = game.singles[:, None] | -crossed
    return bears
