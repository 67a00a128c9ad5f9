"""Faces as a deck list writes them: edges, and a strands cell such as `N3ES1 W:knot`.

An *end* is one kind in one lane of one side, and a *strand* is the ends that the tile joins. Each group of
the cell names the places of a strand, and may mark it. An edge's *padding* is the number of empty lanes that
it was written with at both ends: the edge drops them, but lanes' numbers count them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError, listed, quoted
from .edges import Edge, plain_kind, write_edge
from .faces import Face, Place, Strand
from .shapes import DOMINO, HEX, SQUARE, Shape

MARKS = ("knot", "loose")


class Places:
    """The names of a tile's places: N for a side, N3 for its third lane as written, `padding` included."""

    def __init__(self, edges: Sequence[Edge], padding: Sequence[int] = ()) -> None:
        self.shape: Shape = HEX if len(edges) == HEX.sides else SQUARE
        self.edges = edges
        self.padding = padding or [0] * len(edges)

    def is_name(self, name: str) -> bool:
        """Return whether `name` is a side's letter, with or without a lane's number."""
        return bool(re.fullmatch(rf"[{self.shape.letters}](\d{{1,3}})?", name))

    def side(self, name: str) -> int:
        """Return the number of the side that a place's name begins with."""
        return self.shape.letters.index(name[0])

    def ends(self, name: str) -> set[tuple[str, Place]]:
        """Return the kind and the place of each end on the side or lane that is so named."""
        side = self.side(name)
        edge = self.edges[side]
        padding = self.padding[side]
        lanes = list(range(len(edge)))
        if name[1:] and edge:
            number = int(name[1:])
            if not 1 <= number <= len(edge) + 2 * padding:
                raise InputError(
                    f"{name} names no lane: the {self.shape.side_names[side]} edge is "
                    f"{quoted(write_edge(edge, padding))}. Write {name[0]} for all of it, or count its lanes "
                    "from 1."
                )
            lanes = [lane for lane in lanes if lane == number - 1 - padding]
        return {(kind, (side, lane)) for lane in lanes for kind in edge[lane]}

    def name(self, place: Place) -> str:
        """Return the name of one lane of one side, such as N3."""
        side, lane = place
        return f"{self.shape.letters[side]}{lane + 1 + self.padding[side]}"


def make_face(edges: Sequence[Edge], strands: str = "", padding: Sequence[int] = ()) -> Face:
    """Return the square or hexagon with these edges, joined as the cell `strands` says.

    The ends of a kind that the cell leaves out make one strand. `padding` is that of each edge as it is
    written. The caller adds the place to an error.
    """
    places = Places(edges, padding)
    uncovered = {end for letter in places.shape.letters for end in places.ends(letter)}
    named_strands = []
    for group in strands.split():
        ends, mark = _read_group(group, places)
        if covered := ends - uncovered:
            kind, (side, _) = min(covered)
            raise InputError(
                f"two strands in '{strands}' cover the {kind} end on the {places.shape.side_names[side]} "
                f"side. Name each end once; a fork is one group, such as '{places.shape.letters[:3]}'."
            )
        uncovered -= ends
        named_strands += _by_kind(ends, mark)
    return Face(tuple(edges), tuple(sorted(named_strands + _by_kind(uncovered))), places.shape)


def write_strands(strands: Sequence[Strand], places: Places) -> str:
    """Return a short strands cell that gives these strands.

    A kind's only unmarked strand is left out, as `make_face` implies it. A group covers every kind that its
    places share, so a cell cannot always part one kind of a shared lane and not the other.
    """

    def group(strand: Strand) -> str:
        names = list[str]()
        for side in strand.sides:
            on_side = [end for end in strand.ends if end[0] == side]
            letter = places.shape.letters[side]
            is_whole = places.ends(letter) == {(strand.kind, end) for end in on_side}
            names += [letter] if is_whole else map(places.name, on_side)
        return "".join(names) + (f":{strand.mark}" if strand.mark else "")

    unmarked = Counter(strand.kind for strand in strands if not strand.mark)
    needed = [strand for strand in sorted(strands) if strand.mark or unmarked[strand.kind] > 1]
    return " ".join(dict.fromkeys(map(group, needed)))


def check_half(edge: Edge) -> None:
    """Raise InputError unless an edge is one kind, as each half of a domino must be."""
    if not plain_kind(edge):
        fault = f"not {quoted(write_edge(edge))}" if edge else "and only the second may be empty"
        raise InputError(f"each half of a domino is one kind, {fault}. Write one word, such as forest.")


def make_domino(first: Edge, second: Edge) -> Face:
    """Return the domino with these halves or, if `second` is blank, a single square."""
    check_half(first)
    check_half(second or first)
    west, east = (replace(make_face([edge] * DOMINO.sides), shape=DOMINO) for edge in (first, second))
    return replace(west, second=east) if second else west


def _by_kind(ends: set[tuple[str, Place]], mark: str = "") -> list[Strand]:
    """Return one strand for each kind among these ends."""
    places: dict[str, list[Place]] = {}
    for kind, place in sorted(ends):
        places.setdefault(kind, []).append(place)
    return [Strand(kind, tuple(ends_of_kind), mark) for kind, ends_of_kind in places.items()]


def _read_group(group: str, places: Places) -> tuple[set[tuple[str, Place]], str]:
    """Return the ends that one group of a strands cell joins, and its mark.

    They are the ends of those kinds that every place in the group carries.
    """
    letters, colon, mark = group.partition(":")
    names = re.findall(r".\d*", letters.upper())
    sides = places.shape.letters
    if not names or not all(map(places.is_name, names)) or len(set(names)) < len(names):
        raise InputError(
            f"'{group}' is not a strand. Write each of its sides once, as {listed(sides, last='or')}, with a "
            f"lane's number if need be: '{sides[:2]} {sides[2:4]}', '{sides[0]}:knot' or "
            f"'{sides[0]}3{sides[1]}1'."
        )
    if colon and mark.lower() not in MARKS:
        raise InputError(f"'{group}' has an unknown mark. Write ':knot', ':loose' or no mark.")
    ends_by_name = [places.ends(name) for name in names]
    kinds = set.intersection(*({kind for kind, _ in ends} for ends in ends_by_name))
    if not kinds:
        in_order = sorted(names, key=places.side)
        where = " and ".join(
            name if name[1:] else places.shape.side_names[places.side(name)] for name in in_order
        )
        raise InputError(
            f"the strand '{group}' has no kind to carry on {where}. Name only sides that share a kind."
        )
    return {end for ends in ends_by_name for end in ends if end[0] in kinds}, mark.lower()
