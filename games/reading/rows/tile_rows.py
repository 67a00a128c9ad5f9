"""Which rows under the header are tiles, and which are titles, comments, totals or other figures.

Edges come again in other rows, and titles do not: `SideCells` counts how often each text stands under the
sides. A *blank tile* has a name and a count but no edge, so it looks much like a total or a figure.
"""

import re
from itertools import takewhile

from ...errors import InputError, did_you_mean, listed, quoted
from ...tiles.edges import kind_name
from ...tiles.shapes import SQUARE
from ..cells import could_be_count, is_comment, read_count, read_number
from ..columns.header_row import is_known
from ..columns.layout import ListLayout
from ..columns.packed_sides import split_sides
from ..header_words import header_word
from ..options import ReadingOptions, passed_over
from ..sheet import BadCell, SheetRow
from ..total_words import is_called_total, is_total_line, mentions_total
from .oddities import note_oddities
from .raw_rows import check_cell
from .sides import SideCells
from .totals import Totals


def find_tile_rows(layout: ListLayout, reading: ReadingOptions) -> list[SheetRow]:
    """Return the rows that are tiles and that `reading` keeps. The sheet's notices tell of the others."""
    sides = SideCells(layout)
    _refuse_tiles_above_header(layout, sides)
    tiles = _RowSorter(layout, sides).tiles_among(_kept_by_only(layout, reading))
    note_oddities(layout, sides, tiles)
    return tiles


def _refuse_tiles_above_header(layout: ListLayout, sides: SideCells) -> None:
    """Raise InputError if a row above the header has the edges of tiles, as it would be lost."""
    top = layout.header.number if layout.header else 0
    for row in takewhile(lambda row: row.number < top, layout.sheet.rows):
        edges = sides.of(row)
        if len(edges) > 1 and all(map(sides.uses, edges)) and not is_comment(row):
            problem = f"row {row.number} looks like a tile, but lies above the header in this row."
            raise layout.refusal(f"{problem} Put a header at the top, or begin that row with #.")


def _kept_by_only(layout: ListLayout, reading: ReadingOptions) -> list[SheetRow]:
    """Return the rows under the header that the setting `only` keeps, which are all if it is not given."""
    rows = layout.body
    if not reading.only:
        return rows
    sheet = layout.sheet
    heading, _, wanted = (part.strip() for part in reading.only.partition("="))
    try:
        column = layout.column_named(heading)
    except InputError:
        if "only" not in reading.optional:
            raise
        outcome = "it has no such column, so all rows are read"
        sheet.notices.append(passed_over(sheet.source, reading, "only", outcome))
        return rows
    for row in rows:
        check_cell(layout, row, column)
    # The value may be several words with commas between them, or one word with a comma in it.
    words = {kind_name(word) for word in (wanted, *wanted.split(","))}
    kept = [row for row in rows if kind_name(row[column]) in words]
    if not kept:
        cells = list(dict.fromkeys(row[column] for row in rows if row[column]))
        hint = did_you_mean(wanted, cells) or f" It holds {listed(map(quoted, cells)) or 'nothing'}."
        problem = f"only keeps no row: none has {quoted(wanted)} in column {layout.label(column)}."
        raise InputError(f"{sheet.source}: {problem}{hint}")
    left_out = [row for row in rows if kind_name(row[column]) not in words]
    sheet.note_rows("rows-left-out", left_out, f"left out by only = {quoted(reading.only)}.", warning=False)
    return kept


class _RowSorter:
    """This sorts the rows under a header. One that is left out gets a warning if it could be a tile."""

    def __init__(self, layout: ListLayout, sides: SideCells) -> None:
        self._layout = layout
        self._sides = sides
        self._totals = Totals(layout, sides)

    def tiles_among(self, rows: list[SheetRow]) -> list[SheetRow]:
        """Return those of the rows that are tiles, and add notices of the rest."""
        tiles: list[SheetRow] = []
        remarks: list[SheetRow] = []
        doubtful: list[SheetRow] = []
        below_total: list[SheetRow] = []
        tiles_above_total: dict[int, int] = {}  # The keys are the numbers of the totals' rows.
        end = self._end_of_table(rows)
        last = next((row for row in reversed(rows) if self._is_tile_or_total(row)), None)
        for row in rows:
            # The table has ended, and a total stands after the last tile so far.
            is_below_total = row.number > end and bool(tiles) and len(tiles) in tiles_above_total.values()
            if is_comment(row):
                has_edges = any(self._sides.uses(cell) > 1 for cell in self._sides.of(row))
                left_out = doubtful if has_edges else remarks
                left_out.append(row)
            elif self._is_header_again(row):
                remarks.append(row)
            elif is_below_total and self._could_be_blank_tile(row):
                below_total.append(row)
            elif self._totals.is_total(row, tiles, is_last=row is last):
                tiles_above_total[row.number] = len(tiles)
            elif not self._is_tile(row):
                left_out = doubtful if self._could_be_tile(row) else remarks
                left_out.append(row)
            elif is_below_total:
                remarks.append(row)
            else:
                tiles.append(row)
        self._totals.check(tiles_above_total, rows, tiles)
        sheet = self._layout.sheet
        sheet.note_rows("rows-left-out", remarks, "left out, as a title or comment.", warning=False)
        mend = "If it is a tile, remove any leading # or //, and write _ for a blank side."
        sheet.note_rows("tile-left-out", doubtful, f"left out, as a title or comment. {mend}")
        mend = "If it is a blank tile, write _ on a side. If not, begin the row with # to end this warning."
        sheet.note_rows("tile-left-out", below_total, f"left out, with no edges and below the total. {mend}")
        return tiles

    def _end_of_table(self, rows: list[SheetRow]) -> int:
        """Return the number of the last row that has edges or is called a total.

        If a total ends the table, the rows below are figures such as "Cost, 12.50", and not blank tiles.
        Such a number may stand under a side, and is an edge only if the tiles' edges have digits too.
        """

        def is_named_total(row: SheetRow) -> bool:
            return is_called_total(row) or is_total_line(row)

        first_section = takewhile(lambda row: not is_named_total(row), rows)
        edges_have_digits = any(re.search(r"\d", "".join(self._sides.of(row))) for row in first_section)
        for row in reversed(rows):
            is_figure = len(row.filled) == 2 and read_number(row[row.filled[1]]) is not None
            edges = self._sides.of(row)
            is_under_side = is_figure and row.filled[1] in self._sides.columns
            if is_named_total(row) or (edges and (edges_have_digits or not is_under_side)):
                return row.number
        return 0

    def _is_tile_or_total(self, row: SheetRow) -> bool:
        """Return whether a row is more than a footnote."""
        return not is_comment(row) and (self._is_tile(row) or mentions_total(row))

    def _is_header_again(self, row: SheetRow) -> bool:
        """Return whether a row repeats or underlines the header. Raise InputError for another header."""
        header = self._layout.header
        if not header:
            return False
        in_use = self._layout.columns.values()
        if all(header_word(row[column]) == header_word(header[column]) for column in in_use):
            return True
        # Edges recur and names do not, so a look at the sides first spares most rows the slow part.
        edges = self._sides.of(row)
        headings = row.cells if not edges or any(map(is_known, edges)) else []
        # A tile's own sides might spell four headings, so it takes more.
        if len({cell for cell in headings if len(cell) > 1 and is_known(cell)}) > SQUARE.sides:
            raise InputError(
                f"{self._layout.sheet.source}, row {row.number}: this is a second header, with other columns "
                f"than row {header.number}. Give all rows the same columns, or move these to another sheet."
            )
        # An underline is like Markdown's. One of its cells must be a run, since single dashes are blank
        # sides.
        return bool(re.fullmatch(r"([:=-]{3,})+", "".join(row.cells)) and len(max(row.cells, key=len)) > 2)

    def _is_tile(self, row: SheetRow) -> bool:
        """Return whether a row has edges, or a count.

        A count that is faulty, such as -1 or #REF!, makes a tile, so that it is refused later with its place.
        Words in the count column make a title.
        """
        if edges := self._sides.of(row):
            return len(row.filled) > 1 or isinstance(edges[0], BadCell) or self._is_lone_edge(edges[0])
        count = self._layout.cell(row, "count")
        try:
            read_count(count, self._layout.hints.parameters)
        except InputError:
            return bool(count) and (isinstance(count, BadCell) or not any(map(str.isalpha, count)))
        return True

    def _could_be_tile(self, row: SheetRow) -> bool:
        """Return whether a row has a name and a count or, if the list has no counts, any cell of a tile."""
        if "count" in self._layout.columns:
            return bool(self._layout.cell(row, "count") and self._layout.cell(row, "name"))
        return any(row[column] for column in self._layout.columns.values())

    def _could_be_blank_tile(self, row: SheetRow) -> bool:
        """Return whether a row has a name and a whole count, and no word that makes it a total."""
        has_count = could_be_count(self._layout.cell(row, "count"))
        return has_count and self._could_be_tile(row) and not mentions_total(row)

    def _is_lone_edge(self, cell: str) -> bool:
        """Return whether a row's only cell is a tile's sides, and not a title that lies in their column.

        If the list has names or counts, a tile would have them too, so it takes more proof.
        """
        has_only_sides = self._layout.columns.keys().isdisjoint(("name", "count"))
        is_one_word = not re.search(r"\s|:$", cell)
        if "edges" not in self._layout.columns:
            return self._sides.uses(cell) > 1 or (has_only_sides and is_one_word)
        shape = self._layout.shape
        has_all_sides = len(split_sides(kind_name(cell), shape)) == len(shape.columns)
        is_familiar = self._sides.has_part_used_elsewhere(cell)
        if has_only_sides:
            return is_familiar or has_all_sides or is_one_word
        return is_familiar and has_all_sides
