"""Changes to one row of a deck. Each gives a new row, or raises InputError."""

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

LOCKED = "locked"  # the tag of a row whose count a search must leave, as `--lock locked` says


def typed(text: str) -> str:
    """As a cell would be read."""
    if len(text) > MAX_CELL_LETTERS:
        raise InputError(f"{quoted(text)} is past the limit of {MAX_CELL_LETTERS} letters. Shorten it.")
    return " ".join(tidy(text).split())


def with_count(row: Row, cell: str, parameters: Mapping[str, Number]) -> Row:
    copies, formula = read_count(typed(cell) or "0", parameters)
    return replace(row, count=copies, formula=formula)


def with_points(row: Row, cell: str) -> Row:
    return replace(row, points=read_points(typed(cell)))


def with_own_cell(row: Row, heading: str, cell: str) -> Row:
    return replace(row, extra=tuple((dict(row.extra) | {heading: typed(cell)}).items()))


def with_lock(row: Row, is_locked: bool) -> Row:
    return replace(row, tags=(*(tag for tag in row.tags if tag != LOCKED), *[LOCKED] * is_locked))


def with_edge(row: Row, side: int, cell: str) -> Row:
    """`side` may be a domino's half. The new ends join the largest unmarked strand of their kind."""
    face, cell = row.face, typed(cell)
    if face.shape == DOMINO:
        halves = list(row.edge_cells().values())
        if kind_name(cell) == halves[side]:
            return row
        halves[side] = cell
        return replace(row, face=written_face(DOMINO, halves)[0])
    edges, padding = list(face.edges), list(row.places.padding)
    edges[side], padding[side] = parse_edge(cell), padding_of(cell)
    if edges[side] == face.edges[side]:
        return row
    places = Places(edges, padding)
    kept = (one._replace(ends=tuple(end for end in one.ends if end[0] != side)) for one in face.strands)
    strands = sorted((one for one in kept if one.ends), key=lambda one: -len(one.ends))
    for kind, end in sorted(places.ends(face.shape.letters[side])):
        host = next((one for one in strands if one.kind == kind and not one.mark), None)
        strands = [one for one in strands if one != host]
        strands.insert(0, Strand(kind, tuple(sorted((*(host.ends if host else ()), end)))))
    return _with_strands(row, strands, places)


def joined(row: Row, one: int, other: int) -> Row:
    """With two of its strands, by their places in `face.strands`, made one."""
    first, second = row.face.strands[one], row.face.strands[other]
    if first.kind != second.kind or one == other:
        raise InputError("only two strands of one kind can be joined.")
    return _replacing(row, [first, second], [Strand(first.kind, tuple(sorted(first.ends + second.ends)))])


def parted(row: Row, number: int, end: Place) -> Row:
    """With one end made a strand of its own."""
    strand = row.face.strands[number]
    rest = strand._replace(ends=tuple(other for other in strand.ends if other != end))
    return (
        _replacing(row, [strand], [rest, Strand(strand.kind, (end,))])
        if 0 < len(rest.ends) < len(strand.ends)
        else row
    )


def marked(row: Row, number: int, mark: str) -> Row:
    strand = row.face.strands[number]
    return _replacing(row, [strand], [strand._replace(mark=mark if mark in MARKS else "")])


def _replacing(row: Row, old: Collection[Strand], new: Sequence[Strand]) -> Row:
    return _with_strands(row, [*(one for one in row.face.strands if one not in old), *new], row.places)


def _with_strands(row: Row, strands: Sequence[Strand], places: Places) -> Row:
    cell = write_strands(strands, places)
    face = make_face(places.edges, cell, places.padding)
    return replace(row, face=face, strands=cell, padding=tuple(places.padding))


def copy_of(row: Row, deck: Deck) -> Row:
    return replace(row, name=_new_name(f"{row.name[:150]} copy", deck), start=False, place="")


def new_row(deck: Deck) -> Row:
    """One tile with the deck's first edge all round, so that it can be laid as it is."""
    edge = write_edge(deck.edges[0]) if deck.edges else "road"
    face, padding = written_face(deck.shape, [edge] * len(deck.shape.columns))
    return Row(_new_name("new tile", deck), 1, face, padding=padding)


def _new_name(stem: str, deck: Deck) -> str:
    taken = {row.name for row in deck.rows}
    return next(name for n in count(1) if (name := f"{stem} {n}" if n > 1 else stem) not in taken)
