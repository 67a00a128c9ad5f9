"""How a deck follows from its list: parameters first, then `count.PATTERN` in order, then `size`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Self

from .errors import InputError, Notice, UnplayableError, did_you_mean, listed, quoted, shell_word
from .formulas.counts import Number, evaluate_count, parameter_value
from .limits import MAX_TILES
from .tiles.deck import Deck, Row
from .tiles.edges import kind_name


@dataclass(frozen=True)
class CountChange:
    pattern: str
    copies: int
    relative: bool  # added to each row's count, rather than put in its place


@dataclass(frozen=True)
class Recipe:
    written: Deck  # the deck list, with the parameters that the game file gives
    parameters: Mapping[str, Number] = field(default_factory=dict)
    counts: tuple[CountChange, ...] = ()
    size: int | None = None
    origin: str = ""
    original: Deck | None = None  # the deck that `origin` speaks of

    def starting_from(self, deck: Deck) -> Self:
        """Return the recipe of exactly this deck, with no change of counts or size."""
        return replace(self, written=deck, counts=(), size=None)

    def takes(self, key: str) -> bool:
        return key == "size" or key.startswith("count.") or key.lower() in self.parameters

    def changed(self, key: str, value: object) -> "Recipe":
        """This recipe after one setting that it `takes`. The caller adds the setting to an error."""
        if key == "size":
            return replace(self, size=_size(value))
        if key.startswith("count."):
            change = _count_change(key.removeprefix("count."), value)
            rows_matching(self.written, change.pattern)
            return replace(self, counts=(*self.counts, change))
        return replace(self, parameters={**self.parameters, key.lower(): parameter_value(value)})

    def deck(self) -> Deck:
        deck = self.written
        rows = [self._with_parameters(row) for row in deck.rows]
        for change in self.counts:
            for index in rows_matching(deck, change.pattern):
                rows[index] = _with_change(rows[index], change)
        deck = replace(deck, rows=tuple(rows))
        return deck if self.size is None else _resized(deck, self.size)

    def origin_of(self, deck: Deck) -> str:
        """The note on where the deck comes from, as far as it is true of `deck`."""
        if not (self.origin and self.original) or deck == self.original:
            return self.origin
        if [row.edge_cells() for row in deck.rows] != [row.edge_cells() for row in self.original.rows] or (
            [row.face.strands for row in deck.rows] != [row.face.strands for row in self.original.rows]
        ):
            return ""
        if [row.count for row in deck.rows] == [row.count for row in self.original.rows]:
            return self.origin
        return f"The counts have been changed. Of the deck before the change: {self.origin}"

    def _with_parameters(self, row: Row) -> Row:
        if not row.formula:
            return row
        try:
            return replace(row, count=evaluate_count(row.formula, self.parameters))
        except InputError as error:
            raise UnplayableError(f"{self.written.source}, {row.place}: {error}") from None


def rows_matching(deck: Deck, pattern: str) -> list[int]:
    """The indices of the rows whose name matches the glob, or that have it as a tag, in any letter case.

    Only * and ? stand for other letters. Brackets are text, as in `castle [rare]`.
    """
    glob = kind_name(pattern)
    names = [kind_name(row.name) for row in deck.rows]
    found = [
        index
        for index, (name, row) in enumerate(zip(names, deck.rows, strict=True))
        if name == glob or fnmatchcase(name, glob.replace("[", "[[]")) or glob in map(kind_name, row.tags)
    ]
    if found:
        return found
    known = {word for row in deck.rows for word in (row.name, *row.tags)}
    hint = did_you_mean(glob, sorted(known), likeness=0)
    if any(glob in name for name in names):
        hint += f" For every name with these letters in it, write {shell_word(f'*{pattern}*')}."
    raise InputError(f"no row of {deck.source} has a name or tag that matches {quoted(pattern)}.{hint}")


def _count_change(pattern: str, value: object) -> CountChange:
    found = re.fullmatch(r"([+-]?)(\d{1,99})(\.0*)?", str(value).strip())
    if not found:
        raise InputError("a count takes a whole number such as 3, or a change such as +1 or -2.")
    if int(found[2]) > MAX_TILES:
        raise InputError(f"that is past the limit of {MAX_TILES:,} tiles. Ask for fewer.")
    return CountChange(pattern, int(found[1] + found[2]), relative=bool(found[1]))


def _with_change(row: Row, change: CountChange) -> Row:
    count = change.copies + (row.count if change.relative else 0)
    if count < 0:
        raise UnplayableError(
            f"count.{change.pattern}={change.copies} would leave {count} copies of {quoted(row.name)}, "
            f"which has {row.count}. Take fewer away, or narrow the pattern."
        )
    return replace(row, count=count, formula="")


def _size(value: object) -> int:
    found = re.fullmatch(r"0*([1-9]\d{0,99})(\.0*)?", str(value).strip())
    if not found:
        raise InputError("size takes a whole number of tiles, 1 or more.")
    if int(found[1]) > MAX_TILES:
        raise InputError(f"that is past the limit of {MAX_TILES:,} tiles. Ask for fewer.")
    return int(found[1])


def _resized(deck: Deck, size: int) -> Deck:
    if not deck.tiles:
        raise UnplayableError(
            f"size={size}: {deck.source} has no tiles to scale. Give a row a count above 0."
        )
    counts = _scaled_counts(deck.rows, size)
    moved = [
        f"{row.name} {row.count} to {count}"
        for row, count in zip(deck.rows, counts, strict=True)
        if count != row.count
    ]
    if not moved:
        return deck
    text = f"size={size} changed the deck of {deck.tiles:,} tiles: {listed(moved, most=80)}."
    earlier = (notice for notice in deck.notices if notice.code != "resized")
    return replace(deck.with_counts(counts), notices=(*earlier, Notice("resized", text, warning=False)))


def _scaled_counts(rows: Sequence[Row], size: int) -> list[int]:
    """Largest remainders. A row that must stay but gets nothing takes one copy, and the rest share again."""
    sharing = {index: row for index, row in enumerate(rows) if row.count}
    must_stay = {index for index, row in sharing.items() if row.start or size >= len(sharing)}
    kept: dict[int, int] = {}
    while True:
        shares = _largest_remainders(sharing, size - len(kept))
        lost = [index for index in must_stay if shares.get(index) == 0]
        if not lost:
            return [kept.get(index, shares.get(index, 0)) for index in range(len(rows))]
        for index in lost:
            kept[index] = 1
            del sharing[index]


def _largest_remainders(rows: Mapping[int, Row], size: int) -> dict[int, int]:
    total = sum(row.count for row in rows.values())
    shares = {index: row.count * size // total for index, row in rows.items()}
    by_remainder = sorted(rows, key=lambda index: (-(rows[index].count * size % total), rows[index].name))
    for index in by_remainder[: size - sum(shares.values())]:
        shares[index] += 1
    return shares
