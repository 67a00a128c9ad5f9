"""The face of a tile: four edges, and the strands that join their ends inside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from .edges import Edge, kinds_on
from .errors import InputError
from .shapes import SQUARE, Shape

MARKS = ("knot", "loose")


class Strand(NamedTuple):
    kind: str
    sides: tuple[int, ...]  # ascending
    mark: str = ""  # one of MARKS, or none


@dataclass(frozen=True, order=True)
class Face:
    """A tile as it lies. Faces that look the same are equal."""

    edges: tuple[Edge, ...]  # north, east, south, west
    strands: tuple[Strand, ...]  # sorted; they cover every end once

    @property
    def shape(self) -> Shape:
        return SQUARE

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(strand.kind for strand in self.strands)

    def turned(self, rotation: int) -> "Face":
        """This face after `rotation` quarter turns clockwise."""
        first = SQUARE.turned(0, -rotation)  # the side that comes to face north
        strands = [Strand(kind, _turned_sides(sides, rotation), mark) for kind, sides, mark in self.strands]
        return Face(self.edges[first:] + self.edges[:first], tuple(sorted(strands)))


@cache
def _turned_sides(sides: tuple[int, ...], rotation: int) -> tuple[int, ...]:
    return tuple(sorted(SQUARE.turned(side, rotation) for side in sides))


def make_face(edges: Sequence[Edge], strands: str = "") -> Face:
    """Join `edges` as a strands cell such as `NE S:knot` says. The caller adds the place to an error."""
    uncovered = {(kind, side) for side, edge in enumerate(edges) for kind in kinds_on(edge)}
    made = []
    for group in strands.split():
        sides, mark = _parse_group(group)
        kinds = frozenset.intersection(*(kinds_on(edges[side]) for side in sides))
        if not kinds:
            where = " and ".join(SQUARE.side_names[side] for side in sides)
            raise InputError(
                f"the strand '{group}' has no kind to carry on {where}. Name only sides that share a kind."
            )
        ends = {(kind, side) for kind in kinds for side in sides}
        if covered := ends - uncovered:
            kind, side = min(covered)
            raise InputError(
                f"two strands in '{strands}' cover the {kind} end on the {SQUARE.side_names[side]} side. "
                "Name each end once; a fork is one group, such as 'NEW'."
            )
        uncovered -= ends
        made += [Strand(kind, sides, mark) for kind in kinds]
    for kind in {kind for kind, _ in uncovered}:
        made.append(Strand(kind, tuple(side for side in range(SQUARE.sides) if (kind, side) in uncovered)))
    return Face(tuple(edges), tuple(sorted(made)))


def _parse_group(group: str) -> tuple[tuple[int, ...], str]:
    letters, colon, mark = group.partition(":")
    letters, mark = letters.upper(), mark.lower()
    if not letters or set(letters) - set(SQUARE.letters) or len(set(letters)) < len(letters):
        raise InputError(
            f"'{group}' is not a strand. Write each of its sides once, as N, E, S or W: 'NE SW' or 'N:knot'."
        )
    if colon and mark not in MARKS:
        raise InputError(f"'{group}' has an unknown mark. Write ':knot', ':loose' or no mark.")
    return tuple(sorted(map(SQUARE.letters.index, letters))), mark
