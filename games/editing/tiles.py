"""Changes to one row of a deck. Each gives a new row, or raises InputError.

An *end* is one kind in one lane of one side, and a *strand* is the ends that the tile joins, which may be
marked as a knot or as loose (see tiles/faces.py). A new face has no site or symbols until the row is written
and read again.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count

from ..errors import InputError, quoted
from ..formulas.counts import Number
from ..limits import MAX_CELL_LETTERS
from ..reading.cells import read_count, read_points
from ..reading.sheet import tidy
from ..tiles.deck import Deck, Row, written_face
from ..tiles.edges import kind_name, padding_of, parse_edge, write_edge
from ..tiles.faces import Place, Strand
from ..tiles.shapes import DOMINO
from ..tiles.strands import MARKS, Places, make_face, write_strands

LOCKED = "locked"  # A search leaves the count of a row with this tag alone, as `--lock locked` says.
_LETTERS_KEPT_IN_A_COPY = 150  # The name of a copy must stay within the limit on a cell.


def typed(text: str) -> str:
    """Return a text as it would be read from a cell, or raise InputError if it is too long for one."""
    if len(text) > MAX_CELL_LETTERS:
        raise InputError(f"{quoted(text)} is past the limit of {MAX_CELL_LETTERS} letters. Shorten it.")
    return " ".join(tidy(text).split())


def with_count(row: Row, cell: str, parameters: Mapping[str, Number]) -> Row:
    """Return the row with the count that `cell` gives with these parameters. An empty cell is 0."""
    copies, formula = read_count(typed(cell) or "0", parameters)
    return replace(row, count=copies, formula=formula)


def with_points(row: Row, cell: str) -> Row:
    """Return the row with the points in `cell`."""
    return replace(row, points=read_points(typed(cell)))


def with_own_cell(row: Row, heading: str, cell: str) -> Row:
    """Return the row with this text in the designer's column that has this heading."""
    return replace(row, extra=tuple((dict(row.extra) | {heading: typed(cell)}).items()))


def with_lock(row: Row, is_locked: bool) -> Row:
    """Return the row with or without the tag that keeps a search from changing its count."""
    tags = tuple(tag for tag in row.tags if tag != LOCKED)
    return replace(row, tags=(*tags, LOCKED) if is_locked else tags)


def with_edge(row: Row, side: int, cell: str) -> Row:
    """Return the row with the edge in `cell` on this side, or on this half of a domino.

    The new ends join the largest unmarked strand of their kind.
    """
    face = row.face
    cell = typed(cell)
    if face.shape == DOMINO:
        halves = list(row.edge_cells().values())
        if kind_name(cell) == halves[side]:
            return row
        halves[side] = cell
        return replace(row, face=written_face(DOMINO, halves)[0])
    edges = list(face.edges)
    edges[side] = parse_edge(cell)
    if edges[side] == face.edges[side]:
        return row
    padding = list(row.places.padding)
    padding[side] = padding_of(cell)
    places = Places(edges, padding)
    strands = _strands_off_side(face.strands, side)
    for kind, end in sorted(places.ends(face.shape.letters[side])):
        ends = [end]
        if host := next((strand for strand in strands if strand.kind == kind and not strand.mark), None):
            strands.remove(host)
            ends += host.ends
        # It goes first, so that the side's other ends of this kind join it too.
        strands.insert(0, Strand(kind, tuple(sorted(ends))))
    return _with_strands(row, strands, places)


def _strands_off_side(strands: Sequence[Strand], side: int) -> list[Strand]:
    """Return what is left of the strands without their ends on this side, with the largest first."""
    left = [strand._replace(ends=tuple(end for end in strand.ends if end[0] != side)) for strand in strands]
    return sorted((strand for strand in left if strand.ends), key=lambda strand: -len(strand.ends))


def joined(row: Row, number: int, other_number: int) -> Row:
    """Return the row with two of its strands made one. They are given by their places in `face.strands`."""
    first = row.face.strands[number]
    second = row.face.strands[other_number]
    if first.kind != second.kind or number == other_number:
        raise InputError("only two strands of one kind can be joined.")
    return _replacing(row, [first, second], [Strand(first.kind, tuple(sorted(first.ends + second.ends)))])


def parted(row: Row, number: int, end: Place) -> Row:
    """Return the row with this end parted from the strand at `number` in `face.strands`."""
    strand = row.face.strands[number]
    if end not in strand.ends or len(strand.ends) == 1:
        return row
    rest = strand._replace(ends=tuple(other for other in strand.ends if other != end))
    return _replacing(row, [strand], [rest, Strand(strand.kind, (end,))])


def marked(row: Row, number: int, mark: str) -> Row:
    """Return the row with this mark, or else none, on the strand at `number` in `face.strands`."""
    strand = row.face.strands[number]
    return _replacing(row, [strand], [strand._replace(mark=mark if mark in MARKS else "")])


def _replacing(row: Row, old: Collection[Strand], new: Sequence[Strand]) -> Row:
    """Return the row with the `new` strands in place of the `old`."""
    return _with_strands(
        row, [*(strand for strand in row.face.strands if strand not in old), *new], row.places
    )


def _with_strands(row: Row, strands: Sequence[Strand], places: Places) -> Row:
    """Return the row with these strands, and the edges of `places`, as its cells would be read."""
    cell = write_strands(strands, places)
    face = make_face(places.edges, cell, places.padding)
    return replace(row, face=face, strands=cell, padding=tuple(places.padding))


def copy_of(row: Row, deck: Deck) -> Row:
    """Return a new row like this one, with a name that the deck does not have yet."""
    return replace(
        row, name=_new_name(f"{row.name[:_LETTERS_KEPT_IN_A_COPY]} copy", deck), start=False, place=""
    )


def new_row(deck: Deck) -> Row:
    """Return one tile with the deck's first edge all round, so that it can be laid as it is."""
    edge = write_edge(deck.edges[0]) if deck.edges else "road"
    face, padding = written_face(deck.shape, [edge] * len(deck.shape.columns))
    return Row(_new_name("new tile", deck), 1, face, padding=padding)


def _new_name(stem: str, deck: Deck) -> str:
    """Return `stem`, with a number after it if the deck already has that name."""
    taken = {row.name for row in deck.rows}
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)
