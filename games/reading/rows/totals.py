"""Which rows of a list are totals, and whether they agree with its tiles."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from ...errors import InputError
from ..cells import is_whole_number, read_count
from ..columns.layout import ListLayout
from ..sheet import SheetRow
from ..total_words import UNIT, is_called_total, is_total, is_total_line, mentions_total, stated_total
from .sides import SideCells

TileT = TypeVar("TileT")


def summed_parts(tiles: Sequence[TileT], tiles_above: Sequence[int]) -> Iterator[list[Sequence[TileT]]]:
    """Yield, for each total, the runs of tiles that it may add up, with the likeliest first.

    They are all tiles above it, the whole list, the section that it ends and the section that it heads.
    `tiles_above` has the number of tiles above each total.
    """
    bounds = [0, *tiles_above, len(tiles)]
    for before, above, after in zip(bounds, tiles_above, bounds[2:], strict=False):
        yield [part for part in (tiles[:above], tiles, tiles[before:above], tiles[above:after]) if part]


class Totals:
    """This tells a list's totals from its tiles, by their words or by their sums."""

    def __init__(self, layout: ListLayout, sides: SideCells) -> None:
        self._layout = layout
        self._sides = sides

    def is_total(self, row: SheetRow, above: list[SheetRow], is_last: bool) -> bool:
        """Return whether a row is a total, given the tiles `above` it and whether only notes follow.

        A row that is called a total is one if its sides have only sums. But if they have the edges of other
        tiles, it may be a tile of that name, and its count must add up.

        Any other row needs tiles above it. One with cells under the sides must be the last, and add up in
        every column. One without may instead be a bare count, a SUM formula, or have a word for a total in
        it.
        """
        if is_total_line(row):
            return True
        cells = [cell for cell in self._sides.of(row) if cell != "-"]
        count = self._layout.cell(row, "count")
        if is_called_total(row):  # Sums may stand under the sides too, but so may kinds that are digits.
            if len(cells) > 1 and all(self._sides.uses(cell) > cells.count(cell) for cell in cells):
                return stated_total(count) == self._copies(above)
            return all(is_total(cell) or is_whole_number(cell) or cell[0] == "=" for cell in cells)
        if not above:
            return False
        if self._is_lone_sum(row, above, is_last):
            return True
        could_add_up = is_last and len(above) > 1 and is_whole_number(count)
        adds_up = could_add_up and stated_total(count) == self._copies(above)
        if cells:
            return adds_up and self._sums_sides(row, above)
        is_unnamed = "name" in self._layout.columns and row.filled == [self._layout.columns.get("count")]
        return adds_up or is_unnamed or count.upper().startswith("=SUM") or mentions_total(row)

    def check(self, totals: dict[int, int], rows: Sequence[SheetRow], tiles: list[SheetRow]) -> None:
        """Add a notice for each total.

        `totals` has the number of tiles above each, by the number of its row, from the top down. `rows` are
        all that were sorted, and `tiles` those that are tiles.
        """
        total_rows = [row for row in rows if row.number in totals]
        for row, parts in zip(total_rows, summed_parts(tiles, list(totals.values())), strict=True):
            self._check_total(row, [self._copies(part) for part in parts], bool(totals[row.number]))

    def _check_total(self, row: SheetRow, sums: list[int | None], has_tiles_above: bool) -> None:
        """Add the notice for one total, which is right if it states any of these sums.

        The sums are those of `summed_parts`, with the likeliest first. One is None if a count in it is
        faulty.
        """
        count = self._layout.cell(row, "count")
        stated = stated_total(row.text if is_total_line(row) else count or row.text)
        sheet = self._layout.sheet
        if self._could_be_blank_tile(row):
            text = "left out as a totals row, since its count is the sum of the rows above."
            mend = "If it is a total, name it Total. If it is a tile, write _ for a blank side."
            sheet.note_rows("tile-left-out", [row], f"{text} {mend}")
        elif stated is None or not sums or stated in sums or sums[0] is None:
            sheet.note_rows("rows-left-out", [row], "left out, as a totals row.", warning=False)
        else:
            where = "above" if has_tiles_above else "below"
            text = f"this totals row says {stated:,} tiles, but the rows {where} it have {sums[0]:,}."
            mend = "The rows are used. Look for a missing row, or a total that is out of date."
            sheet.note_rows("total-disagrees", [row], f"{text} {mend}")

    def _is_lone_sum(self, row: SheetRow, above: list[SheetRow], is_last: bool) -> bool:
        """Return whether a row has only "72 tiles" or "72", where no tile could have that.

        Under a side, it is an edge if another cell there has it too. A bare number must be the last row, and
        add up.
        """
        if len(row.filled) > 1 or not re.fullmatch(rf"\d+( ?{UNIT})?", row.text.lower()):
            return False
        is_under_side = bool(self._sides.of(row))
        if is_under_side and self._sides.uses(row.text) > 1:
            return False
        if is_under_side and not row.text.isdecimal():
            return True
        return is_last and len(above) > 1 and stated_total(row.text) == self._copies(above)

    def _sums_sides(self, row: SheetRow, above: list[SheetRow]) -> bool:
        """Return whether the row's cells under the sides are numbers, which add up any numbers above them."""
        for column in self._sides.columns:
            numbers = [int(tile[column]) for tile in above if re.fullmatch(r"\d{1,9}", tile[column])]
            is_sum = row[column] == str(sum(numbers)) if numbers else is_whole_number(row[column] or "0")
            if not is_sum:
                return False
        return True

    def _copies(self, tiles: Sequence[SheetRow]) -> int | None:
        """Return the sum of these rows' counts, or None if one is bad. That is refused later."""
        cells = Counter(self._layout.cell(row, "count") or "1" for row in tiles)
        parameters = self._layout.hints.parameters
        try:
            return sum(read_count(cell, parameters)[0] * rows for cell, rows in cells.items())
        except InputError:
            return None

    def _could_be_blank_tile(self, total: SheetRow) -> bool:
        """Return whether a total has a name that does not say so, and nothing but its sum to tell it by."""
        has_name = bool(self._layout.cell(total, "name"))
        has_count = is_whole_number(self._layout.cell(total, "count"))
        sums_sides = any(cell != "-" for cell in self._sides.of(total))
        return has_name and has_count and not sums_sides and not mentions_total(total)
