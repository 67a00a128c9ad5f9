"""The ends of edges and the strands of tiles, for the kinds whose networks score.

An edge is a row of *lanes*, and an *end* is one kind in one lane. A *strand* is ends of one kind that are
joined inside a tile. A *site*, such as an abbey, is a strand with no ends. An *orientation* is a design in
one rotation, and a set of kinds, sides or strands is a word with a bit for each.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import TypeAlias

from ...games.formulas.goal_formulas import BORDER_WORDS
from ...games.setup import Setup
from ...games.tiles.edges import Edge, kinds_on
from ...games.tiles.faces import Face, Place, Strand
from ..records import PackedGame
from .faces import designs_of, edges_by_code, orientations, scored_kinds, word_of

_EndNumbers: TypeAlias = dict[tuple[str, int], int]  # of one edge's ends, by their kind and lane


def scored_strands(face: Face, scored: Collection[str]) -> list[Strand]:
    """Return a face's strands of the scored kinds, in the order in which the engine numbers them."""
    return [piece for piece in face.pieces if piece.kind in scored]


def pack_strands(game: PackedGame, setup: Setup) -> None:
    """Write the ends of each edge and the strands of each orientation."""
    scored = scored_kinds(setup)
    kind_numbers = {kind: number for number, kind in enumerate(setup.kinds) if kind in scored}
    game.scored_kinds = word_of(kind_numbers.values())
    # Bots give most thought to the networks of these kinds, which may pay more for another tile.
    game.lively_kinds = word_of(
        number for kind, number in kind_numbers.items() if game.weighs_lengths or _may_pay_more(setup, kind)
    )
    edges = edges_by_code(setup)
    end_numbers = {edge: _pack_ends(game, code, edge, kind_numbers) for code, edge in edges.items()}
    # `edges_by_code` puts the edges that have no scored end first, and the blank edge is always one of them.
    game.last_unscored_edge = max(code for code, edge in edges.items() if not end_numbers[edge])

    faces = list(orientations(game, designs_of(setup))) if scored else []
    for orientation, face in faces:
        strands = scored_strands(face, scored)
        game.strand_count[orientation] = len(strands)
        for index, strand in enumerate(strands):
            game.strand_kind[index, orientation] = kind_numbers[strand.kind]
            game.strand_is_knot[index, orientation] = strand.mark == "knot"
            game.strand_twin[index, orientation] = _twin(strands, index)
            game.strand_sides[index, orientation] = word_of(strand.sides)
            # Each side has a byte, which counts the strand's ends there.
            game.strand_ends[index, orientation] = sum(1 << 8 * side for side, _ in strand.ends)
            for side, lane in strand.ends:
                end = end_numbers[face.edges[side]][strand.kind, lane]
                game.strand_at[end, orientation, side] = index
    if setup.goals:
        _pack_contents(game, setup, faces, scored)


def _may_pay_more(setup: Setup, kind: str) -> bool:
    """Return whether a goal may pay more for a longer network of a kind.

    One that pays at the end, and whose words are all like `beside(city)`, is taken not to. This only guides
    bots, and changes no score.
    """
    for goal in setup.goals:
        words = {word.name for word in goal.points.words}
        is_only_about_borders = goal.when == "end" and words.issubset(BORDER_WORDS)
        if goal.covers(kind) and not is_only_about_borders:
            return True
    return False


def _pack_ends(game: PackedGame, code: int, edge: Edge, kind_numbers: Mapping[str, int]) -> _EndNumbers:
    """Write the ends of the edge that has this code, and return their numbers.

    Ends are numbered by kind, and then by lane. So a kind's ends have the same numbers on the edge's mirror
    image, in reverse order. `kind_numbers` has only the kinds that score.
    """
    numbers: _EndNumbers = {}
    for kind in sorted(kinds_on(edge) & kind_numbers.keys()):
        lanes = [lane for lane in range(len(edge)) if kind in edge[lane]]
        first_end = len(numbers)
        last_end = first_end + len(lanes) - 1
        game.first_end[kind_numbers[kind], code] = first_end
        game.kind_ends[kind_numbers[kind], code] = len(lanes)
        for offset, lane in enumerate(lanes):
            numbers[kind, lane] = first_end + offset
            game.end_kind[first_end + offset, code] = kind_numbers[kind]
            game.end_facing[first_end + offset, code] = last_end - offset  # a mirror image runs backwards
    game.end_count[code] = len(numbers)
    return numbers


def _twin(strands: list[Strand], index: int) -> int:
    """Return the place of the tile's next strand of the same kind as strand `index`, round a ring.

    By that ring the engine counts a tile once in a network's length. A site joins nothing, so it is its own
    twin.
    """
    if not strands[index].ends:
        return index
    twins = [
        place for place, strand in enumerate(strands) if strand.ends and strand.kind == strands[index].kind
    ]
    return twins[(twins.index(index) + 1) % len(twins)]


def _pack_contents(
    game: PackedGame, setup: Setup, faces: list[tuple[int, Face]], scored: frozenset[str]
) -> None:
    """Write what goals ask of these orientations: their sites, what may be claimed, and what borders what.

    A strand may be *claimed* if some goal pays followers for its kind. A kind is *bordered* if some formula
    asks about it, as in `beside(city)`; borders with other kinds are left out, to save the engine looking.
    """
    paying_followers = [goal for goal in setup.goals if goal.to == "followers"]
    claimed = {kind for kind in scored if any(goal.covers(kind) for goal in paying_followers)}
    bordered = {kind for goal in setup.goals for kind in goal.bordered(setup.kinds)}
    bordered_edges = [edge for edge in setup.deck.edges if kinds_on(edge) & bordered]
    # Edges that do not fit can touch where only one side must match, and between a domino's halves.
    may_touch_anything = setup.rules.must_match == "one" or setup.deck.shape.cells > 1

    @cache
    def may_touch_bordered(edge: Edge) -> bool:
        """Return whether an edge can lie against one that carries a kind in `bordered`."""
        return may_touch_anything or any(setup.rules.edges_fit(edge, theirs) for theirs in bordered_edges)

    for orientation, face in faces:
        strands = scored_strands(face, scored)
        game.has_site[orientation] = face.site in scored
        game.claimable[orientation] = word_of(
            index for index, strand in enumerate(strands) if strand.kind in claimed
        )
        game.sides_beside[orientation] = word_of(
            side for side, edge in enumerate(face.edges) if may_touch_bordered(edge)
        )
        if bordered:
            for index, strand in enumerate(strands):
                game.strand_borders[index, orientation] = word_of(
                    place for place in _neighbours(face, strand, strands) if strands[place].kind in bordered
                )
    game.has_sites = bool(game.has_site.any())


def _neighbours(face: Face, strand: Strand, strands: list[Strand]) -> Iterator[int]:
    """Yield the places among a tile's `strands` of those that `strand` borders, which include its own.

    Strands border where they have ends in one lane, or in two that follow each other round the tile. A site
    borders them all. The engine ignores those of the strand's own kind.
    """
    near = {place for end in strand.ends for place in _beside(face, end)}
    for index, other in enumerate(strands):
        either_is_site = not strand.ends or not other.ends
        if either_is_site or near.intersection(other.ends):
            yield index


def _beside(face: Face, place: Place) -> Iterator[Place]:
    """Yield a lane, and the two next to it round the tile. A blank side is one lane."""
    ring = [(side, lane) for side, edge in enumerate(face.edges) for lane in range(len(edge) or 1)]
    return (ring[(ring.index(place) + step) % len(ring)] for step in (-1, 0, 1))
