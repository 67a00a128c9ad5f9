"""The ends of edges and the strands of tiles, for the kinds whose networks score."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from ...games.setup import Setup
from ...games.tiles.edges import Edge, kinds_on
from ...games.tiles.faces import Face, Place, Strand
from ..records import Game
from .faces import designs_of, edges_by_code, orientations, scored_kinds, word_of


def scored_strands(face: Face, scored: Collection[str]) -> list[Strand]:
    """In the order in which the engine numbers them."""
    return [piece for piece in face.pieces if piece.kind in scored]


def pack_strands(game: Game, setup: Setup) -> None:
    scored = scored_kinds(setup)
    numbers = {kind: number for number, kind in enumerate(setup.kinds) if kind in scored}
    game.scored_kinds = word_of(numbers.values())
    idle = [
        goal for goal in setup.goals if goal.when == "end" and all(word.kind for word in goal.points.words)
    ]
    lively = (
        kind
        for kind in numbers
        if game.weighs_lengths or any(goal.covers(kind) for goal in setup.goals if goal not in idle)
    )
    game.lively_kinds = word_of(map(numbers.__getitem__, lively))
    ends = {edge: _pack_ends(game, code, edge, numbers) for code, edge in edges_by_code(setup).items()}
    game.last_unscored_edge = max(code for code, edge in edges_by_code(setup).items() if not ends[edge])
    faces = list(orientations(game, designs_of(setup))) if scored else []
    count, kind, twin, is_knot = game.strand_count, game.strand_kind, game.strand_twin, game.strand_is_knot
    sides, ends_by_side, strand_at = game.strand_sides, game.strand_ends, game.strand_at
    for orientation, face in faces:
        strands = scored_strands(face, scored)
        count[orientation] = len(strands)
        for index, strand in enumerate(strands):
            own = index, orientation
            kind[own], is_knot[own], twin[own] = (
                numbers[strand.kind],
                strand.mark == "knot",
                _twin(strands, index),
            )
            sides[own] = word_of(strand.sides)
            ends_by_side[own] = sum(1 << 8 * side for side, _ in strand.ends)
            for side, lane in strand.ends:
                strand_at[ends[face.edges[side]][strand.kind, lane], orientation, side] = index
    if setup.goals:
        _pack_contents(game, setup, faces, scored)


def _pack_ends(game: Game, code: int, edge: Edge, kinds: Mapping[str, int]) -> dict[tuple[str, int], int]:
    """Returns the number of each end, by its kind and lane."""
    numbers: dict[tuple[str, int], int] = {}
    for kind in sorted(kinds_on(edge) & kinds.keys()):
        lanes, first = [lane for lane in range(len(edge)) if kind in edge[lane]], len(numbers)
        game.first_end[kinds[kind], code], game.kind_ends[kinds[kind], code] = first, len(lanes)
        for place, lane in enumerate(lanes):
            numbers[kind, lane] = first + place
            game.end_kind[first + place, code] = kinds[kind]
            game.end_facing[first + place, code] = first + len(lanes) - 1 - place
    game.end_count[code] = len(numbers)
    return numbers


def _twin(strands: list[Strand], index: int) -> int:
    """The next strand of its kind, round the ring. A site has none but itself."""
    following = (
        index + 1 < len(strands)
        and strands[index + 1].ends
        and strands[index + 1].kind == strands[index].kind
    )
    if following or not strands[index].ends:
        return index + bool(following)
    return next(first for first, strand in enumerate(strands) if strand.kind == strands[index].kind)


def _pack_contents(game: Game, setup: Setup, faces: list[tuple[int, Face]], scored: frozenset[str]) -> None:
    claimed = {
        kind for kind in scored for goal in setup.goals if goal.to == "followers" and goal.covers(kind)
    }
    bordered = {kind for goal in setup.goals for kind in goal.bordered(setup.kinds)}
    sought = [edge for edge in setup.deck.edges if kinds_on(edge) & bordered]
    may_touch = lru_cache(lambda edge: any(setup.rules.edges_fit(edge, other) for other in sought))
    touches_anything = setup.rules.must_match == "one" or setup.deck.shape.cells > 1
    for orientation, face in faces:
        strands = scored_strands(face, scored)
        game.has_site[orientation] = face.site in scored
        game.claimable[orientation] = word_of(
            at for at, strand in enumerate(strands) if strand.kind in claimed
        )
        for index, strand in enumerate(strands if bordered else ()):
            neighbours = (at for at in _neighbours(face, strand, strands) if strands[at].kind in bordered)
            game.strand_borders[index, orientation] = word_of(neighbours)
        sides = (side for side, edge in enumerate(face.edges) if touches_anything or may_touch(edge))
        game.sides_beside[orientation] = word_of(sides)
    game.has_sites = bool(game.has_site.any())


def _neighbours(face: Face, strand: Strand, strands: list[Strand]) -> Iterator[int]:
    """Yield the places among a tile's `strands` of those that one borders. A site borders them all."""
    near = {place for end in strand.ends for place in _beside(face, end)}
    for at, other in enumerate(strands):
        either_is_site = not strand.ends or not other.ends
        if either_is_site or near.intersection(other.ends):
            yield at


def _beside(face: Face, place: Place) -> Iterator[Place]:
    """Yield a lane, and the two next to it round the tile. A blank side is one lane."""
    ring = [(side, lane) for side, edge in enumerate(face.edges) for lane in range(len(edge) or 1)]
    return (ring[(ring.index(place) + step) % len(ring)] for step in (-1, 0, 1))
