"""Which row of a sheet is its header, going by the words that we know or that `columns` names.

`columns` is the setting in which the designer gives some columns by header or by number. A *known* heading is
one in `header_words`.

A *kind* is what a side shows, such as road. Sides are *packed* where one cell has them all, as in CRFR.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ...tiles.edges import kind_name
from ...tiles.shapes import DOMINO
from ..cells import could_be_count, is_comment
from ..header_words import (
    COLUMN_WORDS,
    COULD_BE_KINDS,
    HEX_COMPASS,
    HEX_LETTERS,
    HEX_NUMBERED,
    KNOWN,
    MIXABLE_SIDES,
    SIDE_SETS,
    header_word,
)
from ..options import ReadingOptions
from ..sheet import Sheet, SheetRow
from .halves import half_columns
from .side_order import heads_by_order

NO_COLUMN = ("none", "", "0")  # As the value of a `columns` entry, these say that there is no such column.
HEADER_WITHIN = 200  # The header is looked for among this many rows that are not empty.


def find_header(rows: list[SheetRow], reading: ReadingOptions, vague: bool = True) -> SheetRow | None:
    """Return the first row that has every header named in `columns`, or else the best that heads all sides.

    With `vague`, it may head them in words that could be kinds too, such as A to F.
    """
    rows = rows[:HEADER_WITHIN]
    if named := headers_named(reading):
        return next((row for row in rows if named <= _names_in(row)), None)
    for heads in (heads_sides, _heads_packed_sides):
        if headers := [row for row in rows if heads(row)]:  # A note above the header may name the sides too.
            return max(headers, key=lambda row: (known_headings(row, reading), not is_comment(row)))
    headers = [row for row in rows if vague and _heads_vaguely(row, rows)]
    return max(headers, key=lambda row: (not is_comment(row), len(row.filled)), default=None)


def find_any_header(rows: list[SheetRow], reading: ReadingOptions, vague: bool = True) -> SheetRow | None:
    """Return what `find_header` does or, if no row has what `columns` names, a header that we know."""
    return find_header(rows, reading, vague) or find_header(rows, ReadingOptions(), vague)


def find_partial_header(rows: list[SheetRow], reading: ReadingOptions) -> SheetRow | None:
    """Return the row with the most known headings, if it has two, though they do not head all the sides."""
    rows = [row for row in rows[:HEADER_WITHIN] if known_words(row.cells)]
    best = max(rows, key=lambda row: known_headings(row, reading), default=None)
    return best if best and known_headings(best, reading) >= 2 else None


def with_upper_headings(header: SheetRow, sheet: Sheet) -> SheetRow:
    """Return the header with its gaps filled from the row above, if that has two known words.

    A header in two rows has "Edges" over N, E, S and W, and its other words in the upper row.
    """
    upper = next((row for row in sheet.rows if row.number == header.number - 1), None)
    if not upper or sum(map(is_known, upper.cells)) < 2:
        return header
    width = max(len(header.cells), len(upper.cells))
    return SheetRow(header.number, [header[column] or upper[column] for column in range(width)])


@lru_cache(maxsize=4096)
def is_known(heading: str) -> bool:
    """Return whether this is a word that heads some part of a tile."""
    return header_word(heading) in KNOWN or heads_by_order(heading)


def known_headings(row: SheetRow, reading: ReadingOptions) -> int:
    """Return how many different headings in the row we know, or `columns` names.

    The two headings of a domino's halves count as known, though their words are not.
    """
    named = set(map(kind_name, reading.columns.values()))
    known = {cell for cell in row.cells if cell and (is_known(cell) or kind_name(cell) in named)}
    return max(len(known), len(half_columns(dict(enumerate(row.cells)))))


def known_words(cells: Iterable[str]) -> int:
    """Return how many cells are known headings. Single letters do not count, as they may be kinds."""
    return sum(is_known(cell) and len(header_word(cell)) > 1 for cell in cells)


def is_column_number(given: str) -> bool:
    """Return whether a setting names its column by number. 0 says that there is no such column."""
    return given.isdecimal() and bool(given.strip("0"))


def headers_named(reading: ReadingOptions) -> set[str]:
    """Return the headers that `columns` gives, as opposed to its numbers."""
    given = map(kind_name, reading.columns.values())
    return {name for name in given if not name.isdecimal() and name not in NO_COLUMN}


def numbered_headings(header: SheetRow) -> dict[int, str]:
    """Return, for each column whose header another has too, the name that tells it apart: 'Terrain (2)'."""
    copies = Counter(map(kind_name, header.cells))
    so_far: Counter[str] = Counter()
    numbered = {}
    for column in header.filled:
        word = kind_name(header[column])
        so_far[word] += 1
        if copies[word] > 1:
            numbered[column] = f"{' '.join(header[column].split())} ({so_far[word]})"
    return numbered


def heads_sides(row: SheetRow) -> bool:
    """Return whether the row has a heading for each side of some shape, in words that are not vague."""
    words = set(map(header_word, row.cells))
    return heads_square(words) or any(map(words.issuperset, (*HEX_NUMBERED, *HEX_COMPASS, DOMINO.columns)))


def heads_square(words: set[str]) -> bool:
    """Return whether these headings name all four sides: in one language's set, or in any English words."""
    is_mixed_set = all(words.intersection(side) for side in zip(*MIXABLE_SIDES, strict=True))
    return is_mixed_set or any(map(words.issuperset, SIDE_SETS))


def heads_all_sides(heading: str) -> bool:
    """Return whether this heads a column that holds all the sides, as Edges and NESW do."""
    return header_word(heading) in COLUMN_WORDS["edges"] or heads_by_order(heading)


def _names_in(header: SheetRow) -> set[str]:
    """Return every name by which a setting may call one of the header's columns."""
    return set(map(kind_name, (*header.cells, *numbered_headings(header).values())))


def _heads_vaguely(row: SheetRow, rows: list[SheetRow]) -> bool:
    """Return whether the row is a header with A to F, or with headings for a domino's halves.

    Such words could be kinds, so the row must have no count, and two of them must be in no other row.
    """
    if set(map(header_word, row.cells)).issuperset(HEX_LETTERS):
        words = HEX_LETTERS
    else:
        words = [kind_name(row[column]) for column in half_columns(dict(enumerate(row.cells)))]
    if not words or any(map(could_be_count, row.cells)):
        return False
    elsewhere = {kind_name(cell) for other in rows if other.cells != row.cells for cell in other.cells}
    return sum(word not in elsewhere for word in words) > 1


def _heads_packed_sides(row: SheetRow) -> bool:
    """Return whether the row heads a column that holds all the sides.

    A title or a tile may have the same word, as `x,3,NESW` has, so a second known word is the surest sign.
    """
    known = [cell for cell in row.cells if is_known(cell)]
    if not any(map(heads_all_sides, known)):
        return False
    is_like_tile = sum(len(cell) > 1 for cell in known) < 2 and any(map(could_be_count, row.cells))
    return not is_like_tile and (len(known) > 1 or header_word(known[0]) not in COULD_BE_KINDS)
