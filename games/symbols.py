"""The designer's own columns that a game may read: symbols, `site` and `rank`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from .edges import kind_name
from .errors import InputError, at, quoted
from .reading.cells import read_amount
from .shapes import DOMINO
from .strands import Places
from .tiles import Face, Place, Symbol


class OwnColumns(NamedTuple):
    """Those that the rules give a meaning. The others stay the designer's notes."""

    site: bool = False
    rank: bool = False
    symbols: frozenset[str] = frozenset()

    def joined(self, other: "OwnColumns") -> "OwnColumns":
        return OwnColumns(self.site or other.site, self.rank or other.rank, self.symbols | other.symbols)


@lru_cache(maxsize=4096)
def formula_name(text: str) -> str:
    """A column or a kind as a formula names it: 'Gold coins' is gold_coins, and 'Crowns 1' crowns1."""
    words = re.split(r"[\s!-/:-@\[-^`{-~]+", unicodedata.normalize("NFKC", text).lower())
    return re.sub(r"_(?=[12]$)", "", "_".join(filter(None, words)))


def symbol_columns(name: str, face: Face) -> list[str]:
    """The column of that symbol for each half, or for the whole tile."""
    return [f"{name}1", f"{name}2"] if face.shape == DOMINO and name != "points" else [name]


def furnished(face: Face, padding: Sequence[int], cells: Mapping[str, str], read: OwnColumns) -> Face:
    """A face as written, with just the site and the symbols that are `read` from its row's own cells."""
    halves = []
    for number, half in enumerate(face.halves):
        symbols = []
        for name in read.symbols:
            for column in symbol_columns(name, face)[number : number + 1]:
                with at(f"column {quoted(column)}"):
                    symbols += _read_symbols(name, cells.get(column, ""), half, padding)
        site = _read_site(cells.get("site", "")) if read.site else ""
        halves.append(replace(half, site=site, symbols=tuple(sorted(symbols))))
    return replace(halves[0], second=halves[1]) if face.second else halves[0]


def read_rank(cell: str) -> int:
    rank = read_amount(cell)
    if rank is None:
        raise InputError(
            f"column 'rank': {quoted(cell)} is not a rank. Write a whole number, or nothing for 0."
        )
    return rank


def _read_site(cell: str) -> str:
    if re.search(r"[|+]", cell):
        raise InputError(f"column 'site': {quoted(cell)} is not one kind. Write one word, such as monastery.")
    return "" if read_amount(cell) == 0 else kind_name(cell)


def _read_symbols(name: str, cell: str, face: Face, padding: Sequence[int]) -> list[Symbol]:
    amount = read_amount(cell)
    if amount is not None:
        return [Symbol(name, (), amount)] if amount else []
    places, names = Places(face.edges, padding), re.findall(r"[^\s,;]+", cell.upper())
    if face.shape == DOMINO or not all(map(places.is_name, names)):
        first, second = face.shape.letters[0], face.shape.letters[1]
        ends = f", or the ends at which they stand: {first}, or {first}1 {first}1 {second}"
        raise InputError(
            f"{quoted(cell)} does not say how many {name} there are. Write a whole number, yes or nothing"
            f"{ends * (face.shape != DOMINO)}."
        )
    return [Symbol(name, *found) for found in Counter(_lanes_at(one, places) for one in names).items()]


def _lanes_at(name: str, places: Places) -> tuple[Place, ...]:
    return tuple(sorted({place for _, place in places.ends(name)})) or ((places.side(name), -1),)
