"""Which mark separates the cells of a text file.

A header in known words tells. Without one, the marks are ranked by how well each leaves the tiles' sides
whole, and `csv.Sniffer` picks. A `sample` is the file's first lines, without comments.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from statistics import mode

from ..tiles.shapes import HEX, SQUARE, Shape
from .cells import could_be_count
from .columns.header_row import find_any_header, known_headings
from .columns.packed_sides import is_packed, split_sides
from .majority import mostly
from .options import ReadingOptions
from .sheet import SheetRow
from .sheets.text import SEPARATORS, SPACES, rough_rows
from .total_words import is_total_line

ALSO_IN_CELLS = ("|", ":", SPACES, " ")  # These count as separators only if they give rows of one width.
_RAREST_IN_CELLS_FIRST = SEPARATORS[::-1]
# This matches text, cells in quotes, and tabs that only line up the cells after another mark.
_ALL_BUT_MARKS = re.compile(r'"[^"\n]*"|(?<=[,;])\t+|[^,;\t\n]')

# While a mark is tried as the separator, tabs are shown as this other mark, which then stays within its cell.
_TAB_SHOWN_AS = {"\t": "\t", ",": ";", ";": ","}
_COLUMNS_LOOKED_AT = 12  # A list with no header is read only if it has fewer.


def find_separator(sample: str, reading: ReadingOptions) -> str:
    """Return the separator of the list that begins with `sample`. `reading` may name its headers."""
    if separator := _separator_in_header(sample, reading):
        return separator
    separator = _sniffed(sample)
    is_one_column = _usual_width(_untotalled_rows(sample, separator)) == 1
    return SPACES if is_one_column and _is_spaced(sample, reading) else separator


def uneven_row(rows: Sequence[SheetRow]) -> int:
    """Return the number of the first row that is not as wide as the table, or 0 if there is none.

    Comments and totals do not count, and nor do titles above the first row that is wide enough for a tile.
    """
    rows = [row for row in rows if not (row[0].startswith(("# ", "//")) or is_total_line(row))]
    widths = [len(row.cells) for row in rows]
    wide_enough = min(SQUARE.sides, max(widths, default=0))
    top = next((index for index, width in enumerate(widths) if width >= wide_enough), 0)
    return next((row.number for row in rows[top:] if len(row.cells) != widths[top]), 0)


def _separator_in_header(sample: str, reading: ReadingOptions) -> str:
    """Return the mark that stands between headings that we know, or an empty text if none does.

    It takes two known headings to show a mark between them. A mark that cells may have too must also give
    every row the header's width.
    """
    rows_split_by = cache(partial(rough_rows, sample))

    def headings_split_by(mark: str) -> int:
        header = find_any_header(rows_split_by(mark), reading)
        return known_headings(header, reading) if header else 0

    best = max(SEPARATORS, key=lambda mark: headings_split_by(mark) if mark in sample else 0)
    if headings_split_by(best) > 1:
        return best
    for mark in ALSO_IN_CELLS:
        rows = rows_split_by(mark)
        header = find_any_header(rows, reading)
        is_even = header and len(header.cells) == _usual_width(rows) and not uneven_row(rows)
        if is_even and headings_split_by(mark) > 1:
            return mark
    # A lone heading such as "Sides: top, bottom, left, right" stays whole under a mark that it lacks.
    return "\t" if headings_split_by("\t") else ""


def _sniffed(sample: str) -> str:
    """Return the separator that the library finds in the sample, or a comma if it has only one column.

    The library wants every row alike, so it is shown the marks of the most usual row: titles, totals and
    short rows would leave it with no answer. If that row has several marks, it goes by our preference.
    """
    marks_by_row = _ALL_BUT_MARKS.sub("", sample).split("\n")
    usual_marks = mode([marks for marks in marks_by_row if marks] or [","])
    candidates = [mark for mark in _RAREST_IN_CELLS_FIRST if mark in usual_marks]
    sniffer = csv.Sniffer()
    sniffer.preferred = sorted(candidates, key=partial(_signs_of_separator, sample), reverse=True)
    return sniffer.sniff(usual_marks).delimiter


def _signs_of_separator(sample: str, mark: str) -> tuple[float, ...]:
    """Return how much a mark looks like the separator, as a key to sort by, with the strongest sign first.

    The signs are: it leaves the sides whole, as the comma does in `bend;wide,road,road,_,_`; it sets counts
    apart; it gives more sides, and sides whose words recur; it has no space after it, as punctuation has; and
    it is in more rows, such as the total's.
    """
    # A tab within a cell would become a space, so another mark stands in for it.
    rows = rough_rows(sample.replace("\t", _TAB_SHOWN_AS[mark]), mark)
    sides, recurrence = max(_whole_sides(rows), default=(0, 0))
    is_beside_counts = mostly(any(map(could_be_count, row.cells)) for row in rows)
    is_punctuation = not is_beside_counts and 2 * sample.count(f"{mark} ") > sample.count(mark)
    split_rows = sum(len(row.cells) > 1 for row in rows)
    return sides > 0, is_beside_counts, sides, recurrence, not is_punctuation, split_rows


def _whole_sides(rows: Sequence[SheetRow]) -> Iterator[tuple[int, float]]:
    """Yield a pair for each way to read most of the rows as tiles.

    The pair is the number of sides, and the `_recurrence` of the side whose words recur least.
    """
    for shape in (SQUARE, HEX):
        for tiles in _ways_to_find_sides(rows, shape):
            if 2 * len(tiles) > len(rows):
                sides = list(zip(*tiles, strict=True))
                recurrences = [_recurrence(side, sides) for side in sides]
                if not any(map(_is_run_together, sides, recurrences)):
                    yield shape.sides, min(recurrences)


def _ways_to_find_sides(rows: Sequence[SheetRow], shape: Shape) -> Iterator[list[list[str]]]:
    """Yield the tiles that each run of columns would give, and each column if it held all the sides."""
    for first in range(min(_usual_width(rows), _COLUMNS_LOOKED_AT)):
        runs = (row.cells[first : first + shape.sides] for row in rows)
        unpacked = (split_sides(row[first], shape) for row in rows if not row[first].isalnum())
        for tiles in (runs, unpacked):
            yield [sides for sides in tiles if len(sides) == shape.sides]


def _recurrence(side: Sequence[str], sides: Sequence[Sequence[str]]) -> float:
    """Return the share of the cells of `side` that another of `sides` has too."""
    elsewhere = {cell for other in sides if other is not side for cell in other}
    return sum(cell in elsewhere for cell in side) / len(side)


def _is_run_together(side: Sequence[str], recurrence: float) -> bool:
    """Return whether a side's cells are mostly several cells left unsplit, such as `bend,road`.

    If half of them recur on other sides, they are kinds with a comma or a semicolon in their names.
    """
    return recurrence < 0.5 and mostly("," in cell or ";" in cell for cell in side)


def _is_spaced(sample: str, reading: ReadingOptions) -> bool:
    """Return whether spaces part the columns of a list that has no other separator.

    Four words to a line are one column of packed sides. More are columns, and so is `4 CRFR`, and so are
    any number if the settings speak of a second column.
    """
    rows = _untotalled_rows(sample, SPACES)
    columns = [[row[column] for row in rows] for column in range(_usual_width(rows))]
    has_codes = any(is_packed(cells) and "".join(cells).isupper() for cells in columns)
    is_numbered = any(given.isdecimal() and int(given[:9]) > 1 for given in reading.columns.values())
    return len(columns) > SQUARE.sides or (has_codes and len(columns) > 1) or is_numbered


def _untotalled_rows(sample: str, separator: str) -> list[SheetRow]:
    """Return the sample's rows without lines such as "Total: 72", which follow no column."""
    return [row for row in rough_rows(sample, separator) if not is_total_line(row)]


def _usual_width(rows: Sequence[SheetRow]) -> int:
    """Return the commonest number of cells in a row, which is 1 unless half the rows have more."""
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    return mode(widths) if widths and 2 * len(widths) >= len(rows) else 1
