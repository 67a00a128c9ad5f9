"""How a deck follows from its list: parameters first, then `count.PATTERN` in order, then `size`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Self

from .errors import InputError, Notice, UnplayableError, did_you_mean, listed, quoted, shell_word
from .formulas.counts import Number, evaluate_count, parameter_value
from .limits import MAX_TILES
from .rules.board import printed_name
from .tiles.deck import Deck, Row
from .tiles.edges import kind_name

_MOST_ROWS_LISTED = 80  # The note on a scaled deck gives every count that moved, unless there are very many.


@dataclass(frozen=True)
class CountChange:
    """One `count.PATTERN` setting."""

    pattern: str
    copies: int
    relative: bool  # The copies are added to each row's count, rather than put in its place.


@dataclass(frozen=True)
class Recipe:
    """A deck as its list has it, and the settings that change its counts.

    Attributes:
        written: The deck list, with the parameters that the game file gives.
        parameters: The named numbers that its counts may use.
        counts: The `count.` settings, in order.
        size: The number of tiles that the deck is scaled to, if any.
        origin: The game file's note on where the deck comes from.
        original: The deck that `origin` speaks of.
        printed: The rows that a board prints, by `printed_name`. `size` neither counts nor scales them.
    """

    written: Deck
    parameters: Mapping[str, Number] = field(default_factory=dict)
    counts: tuple[CountChange, ...] = ()
    size: int | None = None
    origin: str = ""
    original: Deck | None = None
    printed: frozenset[str] = frozenset()

    def starting_from(self, deck: Deck) -> Self:
        """Return the recipe of exactly this deck, with no change of counts or size."""
        return replace(self, written=deck, counts=(), size=None)

    def takes(self, key: str) -> bool:
        """Return whether a setting with this key changes the deck, rather than a rule."""
        return key == "size" or key.startswith("count.") or key.lower() in self.parameters

    def changed(self, key: str, value: object) -> "Recipe":
        """Return this recipe after one setting that it `takes`. The caller adds the setting to an error."""
        if key == "size":
            return replace(self, size=_size(value))
        if key.startswith("count."):
            change = _count_change(key.removeprefix("count."), value)
            rows_matching(self.written, change.pattern)  # This refuses a pattern that fits no row.
            return replace(self, counts=(*self.counts, change))
        return replace(self, parameters={**self.parameters, key.lower(): parameter_value(value)})

    def deck(self) -> Deck:
        """Return the deck that the recipe makes."""
        deck = self.written
        rows = [self._with_parameters(row) for row in deck.rows]
        for change in self.counts:
            for index in rows_matching(deck, change.pattern):
                rows[index] = _with_change(rows[index], change)
        deck = replace(deck, rows=tuple(rows))
        return deck if self.size is None else _resized(deck, self.size, self.printed)

    def origin_of(self, deck: Deck) -> str:
        """Return the note on where the deck comes from, as far as it is true of `deck`.

        It is dropped if the tiles differ from the original's, and qualified if only their counts do.
        """
        if not (self.origin and self.original) or deck == self.original:
            return self.origin
        if _faces_as_written(deck) != _faces_as_written(self.original):
            return ""
        if [row.count for row in deck.rows] == [row.count for row in self.original.rows]:
            return self.origin
        return f"The counts have been changed. Of the deck before the change: {self.origin}"

    def _with_parameters(self, row: Row) -> Row:
        """Return the row with the count that its formula gives, if it has one."""
        if not row.formula:
            return row
        try:
            return replace(row, count=evaluate_count(row.formula, self.parameters))
        except InputError as error:
            raise UnplayableError(f"{self.written.source}, {row.place}: {error}") from None


def _faces_as_written(deck: Deck) -> list[object]:
    """Return the edges and strands of each row."""
    return [(row.edge_cells(), row.face.strands) for row in deck.rows]


def rows_matching(deck: Deck, pattern: str) -> list[int]:
    """Return the indices of the rows whose name or tag matches `pattern`, or raise InputError if none does.

    Letter case does not count. In a name, * and ? stand for other letters, but brackets are text, as in
    `castle [rare]`.
    """
    glob = kind_name(pattern)
    names = [kind_name(row.name) for row in deck.rows]
    matching = [
        index
        for index, (name, row) in enumerate(zip(names, deck.rows, strict=True))
        if name == glob or fnmatchcase(name, glob.replace("[", "[[]")) or glob in map(kind_name, row.tags)
    ]
    if matching:
        return matching
    known = {word for row in deck.rows for word in (row.name, *row.tags)}
    hint = did_you_mean(glob, sorted(known), likeness=0)
    if any(glob in name for name in names):
        hint += f" For every name with these letters in it, write {shell_word(f'*{pattern}*')}."
    raise InputError(f"no row of {deck.source} has a name or tag that matches {quoted(pattern)}.{hint}")


def _count_change(pattern: str, value: object) -> CountChange:
    """Return the change that `count.PATTERN=VALUE` asks for."""
    number = re.fullmatch(r"(?P<sign>[+-]?)(?P<digits>\d{1,99})(\.0*)?", str(value).strip())
    if not number:
        raise InputError("a count takes a whole number such as 3, or a change such as +1 or -2.")
    if int(number["digits"]) > MAX_TILES:
        raise InputError(f"that is past the limit of {MAX_TILES:,} tiles. Ask for fewer.")
    return CountChange(pattern, int(number["sign"] + number["digits"]), relative=bool(number["sign"]))


def _with_change(row: Row, change: CountChange) -> Row:
    """Return the row with its count changed, and so with no formula."""
    count = change.copies + (row.count if change.relative else 0)
    if count < 0:
        raise UnplayableError(
            f"count.{change.pattern}={change.copies} would leave {count} copies of {quoted(row.name)}, "
            f"which has {row.count}. Take fewer away, or narrow the pattern."
        )
    return replace(row, count=count, formula="")


def _size(value: object) -> int:
    """Return the number of tiles that the setting `size` asks for."""
    number = re.fullmatch(r"0*([1-9]\d{0,99})(\.0*)?", str(value).strip())
    if not number:
        raise InputError("size takes a whole number of tiles, 1 or more.")
    if int(number[1]) > MAX_TILES:
        raise InputError(f"that is past the limit of {MAX_TILES:,} tiles. Ask for fewer.")
    return int(number[1])


def _resized(deck: Deck, size: int, printed: frozenset[str]) -> Deck:
    """Return the deck scaled to `size` tiles besides its `printed` rows, with a note of what moved."""
    fixed = {index: row.count for index, row in enumerate(deck.rows) if printed_name(row.name) in printed}
    tiles = deck.tiles - sum(fixed.values())
    if not tiles:
        raise UnplayableError(
            f"size={size}: {deck.source} has no tiles to scale. Give a row a count above 0."
        )
    scaled = [replace(row, count=0) if index in fixed else row for index, row in enumerate(deck.rows)]
    counts = [fixed.get(index, count) for index, count in enumerate(_scaled_counts(scaled, size))]
    moved = [
        f"{row.name} {row.count} to {count}"
        for row, count in zip(deck.rows, counts, strict=True)
        if count != row.count
    ]
    if not moved:
        return deck
    text = f"size={size} changed the deck of {tiles:,} tiles: {listed(moved, most=_MOST_ROWS_LISTED)}."
    earlier = (notice for notice in deck.notices if notice.code != "resized")  # This note replaces any such.
    return replace(deck.with_counts(counts), notices=(*earlier, Notice("resized", text, warning=False)))


def _scaled_counts(rows: Sequence[Row], size: int) -> list[int]:
    """Return counts that are in proportion to the rows', and add up to `size`.

    The opening tile must keep a copy, and so must every row if there are enough to go round. Such a row that
    gets nothing takes one copy, and the other rows share the rest again.
    """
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
    """Share `size` copies among the rows by the largest remainder method. Ties go by name."""
    total = sum(row.count for row in rows.values())
    shares = {index: row.count * size // total for index, row in rows.items()}
    by_remainder = sorted(rows, key=lambda index: (-(rows[index].count * size % total), rows[index].name))
    for index in by_remainder[: size - sum(shares.values())]:
        shares[index] += 1
    return shares
