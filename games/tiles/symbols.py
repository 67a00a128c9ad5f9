"""The designer's own columns that a game may read: symbols, `site` and `rank`.

A *symbol*, such as a crown, is whatever a formula counts by a column's name. A *site* is a kind that
stands in the middle of a tile, and a *rank* orders the tiles of a draft.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from ..errors import InputError, at, quoted
from ..formulas.parser import formula_name
from .amounts import read_amount
from .edges import kind_name
from .faces import Face, Place, Symbol
from .shapes import DOMINO, SQUARE, Shape
from .strands import Places

T = TypeVar("T")

_LETTER_OF_SIDE = {side.upper(): letter for side, letter in zip(SQUARE.columns, SQUARE.letters, strict=True)}
SOUTH_OR_YES = "If they mean yes and no, write those words. If they are sides, write south and north."


class OwnColumns(NamedTuple):
    """The designer's own columns that the rules give a meaning. The others stay the designer's notes."""

    site: bool = False
    rank: bool = False
    symbols: frozenset[str] = frozenset()

    def joined(self, other: "OwnColumns") -> "OwnColumns":
        """Return the columns that either reads."""
        return OwnColumns(self.site or other.site, self.rank or other.rank, self.symbols | other.symbols)

    def shared(self, other: "OwnColumns") -> "OwnColumns":
        """Return the columns that both read."""
        return OwnColumns(self.site and other.site, self.rank and other.rank, self.symbols & other.symbols)

    def has(self, heading: str) -> bool:
        """Return whether a column so headed is one of these, or a half's column of one of the symbols."""
        name = formula_name(heading)
        is_symbol = not self.symbols.isdisjoint((name, re.sub("[12]$", "", name)))
        return is_symbol or (name == "site" and self.site) or (name == "rank" and self.rank)


def symbol_columns(name: str, face: Face) -> list[str]:
    """Return the column of the symbol `name` for each half of a domino, or else for the whole tile.

    Even a domino has one column of points, which count on its first half.
    """
    return [f"{name}1", f"{name}2"] if face.shape == DOMINO and name != "points" else [name]


def south_or_yes(cells: Iterable[str], shape: Shape) -> bool:
    """Return whether a symbol's column has just S and N, which may be sides, or sí and no."""
    filled = {kind_name(cell) for cell in cells if read_amount(cell) != 0}
    return shape == SQUARE and filled == {"s", "n"}


def furnished(
    face: Face,
    padding: Sequence[int],
    cells: Mapping[str, str],
    read: OwnColumns,
    where: Callable[[str], str],
) -> tuple[Face, int]:
    """Return a face with just the site and the symbols that the rules read, and its row's rank.

    Args:
        face: The face with its edges and strands.
        padding: The padding of each edge as it is written.
        cells: The row's own cells, by the names that formulas give them.
        read: The columns that the rules read.
        where: This gives a cell's place, for errors, from its column's name.
    """

    def cell(column: str, meaning: Callable[[str], T]) -> T:
        with at(where(column)):
            return meaning(cells.get(column, ""))

    halves = face.halves
    symbols: list[list[Symbol]] = [[] for _ in halves]
    for name in sorted(read.symbols):
        for number, column in enumerate(symbol_columns(name, face)):
            if number < len(halves):
                symbols[number] += cell(column, partial(_read_symbols, name, halves[number], padding))
            else:
                cell(column, _refuse_symbols)
    site = cell("site", _read_site) if read.site else ""
    rank = cell("rank", _read_rank) if read.rank else 0
    new_halves = [
        replace(half, site=site, symbols=tuple(sorted(on_half)))
        for half, on_half in zip(halves, symbols, strict=True)
    ]
    if face.second:
        return replace(new_halves[0], second=new_halves[1]), rank
    return new_halves[0], rank


def _read_rank(cell: str) -> int:
    """Return the rank in a cell, which is 0 if it is empty."""
    rank = read_amount(cell)
    if rank is None:
        raise InputError(f"{quoted(cell)} is not a rank. Write a whole number, or nothing for 0.")
    return rank


def _read_site(cell: str) -> str:
    """Return the kind in a site cell, or an empty text if it says no or nothing."""
    if re.search(r"[|+]", cell):
        raise InputError(f"{quoted(cell)} is not one kind. Write one word, such as monastery.")
    return "" if read_amount(cell) == 0 else kind_name(cell)


def _refuse_symbols(cell: str) -> None:
    """Raise InputError if the cell has symbols, since it is for a second half that the tile lacks."""
    if read_amount(cell) != 0:
        raise InputError(f"there is no second half for {quoted(cell)}. Give it a kind, or empty this cell.")


def _read_symbols(name: str, face: Face, padding: Sequence[int], cell: str) -> list[Symbol]:
    """Return the copies of the symbol `name` that a cell puts on `face`: an amount, or a place for each."""
    amount = read_amount(cell)
    if amount is not None:
        return [Symbol(name, (), amount)] if amount else []
    places = Places(face.edges, padding)
    names = re.findall(r"[^\s,;]+", cell.upper())
    if face.shape == SQUARE:
        names = [_LETTER_OF_SIDE.get(name, name) for name in names]
    if face.shape == DOMINO or not all(map(places.is_name, names)):
        mend = "Write a whole number, yes or nothing"
        if face.shape != DOMINO:
            first = face.shape.letters[0]
            second = face.shape.letters[1]
            mend += f", or the ends at which they stand: {first}, or {first}1 {first}1 {second}"
        raise InputError(f"{quoted(cell)} does not say how many {name} there are. {mend}.")
    copies_at = Counter(_lanes_at(place, places) for place in names)
    return [Symbol(name, lanes, copies) for lanes, copies in copies_at.items()]


def _lanes_at(name: str, places: Places) -> tuple[Place, ...]:
    """Return the lanes with an end that a place's name covers or, if there are none, lane -1 of its side."""
    return tuple(sorted({place for _, place in places.ends(name)})) or ((places.side(name), -1),)
