"""Which rows under the header are tiles, and which are titles, comments or totals."""

import re
from collections import Counter
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from ...errors import InputError, did_you_mean, listed, quoted
from ...tiles.edges import kind_name
from ...tiles.shapes import SQUARE
from ..cells import (
    is_called_total,
    is_comment,
    is_total,
    is_whole_number,
    mentions_total,
    read_count,
    stated_total,
)
from ..columns.header_words import CORNERS, header_word
from ..columns.layout import LANES_IN_ONE_CELL, Layout, is_known
from ..columns.packed_sides import could_be_a_word, split_sides
from ..options import ReadingOptions, passed_over
from ..sheets.sheet import BadCell, SheetRow
from .raw_rows import check_cell, raw_rows_of


class TileRows:
    """Sorts the rows of a layout. `raw_rows` are its tiles, and notices say what became of the rest."""

    def __init__(self, layout: Layout, reading: ReadingOptions) -> None:
        self.layout, self.source, self.sides = layout, layout.sheet.source, layout.side_columns
        rows = layout.body
        # How often each word is an edge, which tells a lone edge from a title.
        self.edge_words = Counter(kind_name(row[column]) for row in rows for column in self.sides)
        self._check_above_header()
        tiles = self._tiles(self._only(rows, reading))
        self._note_oddities(tiles)
        self.raw_rows = raw_rows_of(layout, tiles)

    def _note(self, code: str, rows: list[SheetRow], text: str, warning: bool = True) -> None:
        if rows:
            place = f"row{'s' * (len(rows) > 1)} {listed(row.number for row in rows)}"
            self.layout.sheet.note(code, text, place, warning)

    def _check_above_header(self) -> None:
        header = self.layout.header
        for row in takewhile(lambda row: header and row.number < header.number, self.layout.sheet.rows):
            edges = [kind_name(row[column]) for column in self.sides if row[column]]
            if len(edges) > 1 and all(map(self.edge_words.get, edges)) and not is_comment(row):
                problem = f"row {row.number} looks like a tile, but lies above the header in this row."
                raise self.layout.refusal(f"{problem} Put a header at the top, or begin that row with #.")

    def _only(self, rows: list[SheetRow], reading: ReadingOptions) -> list[SheetRow]:
        if not (only := reading.only):
            return rows
        heading, _, wanted = (part.strip() for part in only.partition("="))
        try:
            column = self.layout.column_named(heading)
        except InputError:
            if "only" not in reading.optional:
                raise
            outcome = "it has no such column, so all rows are read"
            self.layout.sheet.notices.append(passed_over(self.source, reading, "only", outcome))
            return rows
        for row in rows:
            check_cell(self.layout, row, column)
        words = {kind_name(word) for word in (wanted, *wanted.split(","))}
        kept = [row for row in rows if kind_name(row[column]) in words]
        if not kept:
            found = list(dict.fromkeys(row[column] for row in rows if row[column]))
            hint = did_you_mean(wanted, found) or f" It holds {listed(map(quoted, found)) or 'nothing'}."
            problem = f"only keeps no row: none has {quoted(wanted)} in column {self.layout.label(column)}."
            raise InputError(f"{self.source}: {problem}{hint}")
        left_out = [row for row in rows if kind_name(row[column]) not in words]
        self._note("rows-left-out", left_out, f"left out by only = {quoted(only)}.", warning=False)
        return kept

    def _tiles(self, rows: list[SheetRow]) -> list[SheetRow]:
        tiles: list[SheetRow] = []
        remarks: list[SheetRow] = []
        doubtful: list[SheetRow] = []
        totals: list[tuple[SheetRow, int]] = []  # each with the number of tiles above it
        end = next((row.number for row in reversed(rows) if self._has_edges_or_total(row)), 0)
        last = next((row for row in reversed(rows) if self._is_tile_or_total(row)), None)
        for row in rows:
            if is_comment(row):
                like_tile = any(self.edge_words[kind_name(row[c])] > 1 for c in self.sides if row[c])
                (doubtful if like_tile else remarks).append(row)
            elif self._is_header_again(row):
                remarks.append(row)
            elif self._is_total(row, tiles, last=row is last):
                totals.append((row, len(tiles)))
            elif self._is_tile(row) and not (row.number > end and totals and 0 < totals[-1][1] == len(tiles)):
                tiles.append(row)
            else:
                (doubtful if self._could_be_tile(row) else remarks).append(row)
        bounds = [0, *(above for _, above in totals), len(tiles)]
        for (row, above), before, after in zip(totals, bounds, bounds[2:], strict=False):
            self._check_total(row, tiles, before, above, after)
        self._note("rows-left-out", remarks, "left out, as a title or comment.", warning=False)
        mend = "If it is a tile, remove any leading # or //, and write _ for a blank side."
        self._note("tile-left-out", doubtful, f"left out, as a title or comment. {mend}")
        return tiles

    def _has_edges_or_total(self, row: SheetRow) -> bool:
        """Below the last such row, and a total, come sums such as the cost, not tiles with blank sides."""
        return any(row[column] for column in self.sides) or is_called_total(row)

    def _is_tile_or_total(self, row: SheetRow) -> bool:
        """Below the last such row there are only footnotes."""
        return not is_comment(row) and (self._is_tile(row) or mentions_total(row))

    def _is_header_again(self, row: SheetRow) -> bool:
        header = self.layout.header
        if not header:
            return False
        if all(header_word(row[c]) == header_word(header[c]) for c in self.layout.columns.values()):
            return True
        # Edges recur and names do not, so a look at the sides first spares most rows the slow part.
        edges = [row[column] for column in self.sides if row[column]]
        headings = row.cells if not edges or any(map(is_known, edges)) else []
        if len({cell for cell in headings if len(cell) > 1 and is_known(cell)}) > SQUARE.sides:
            raise InputError(
                f"{self.source}, row {row.number}: this is a second header, with other columns than row "
                f"{header.number}. Give all rows the same columns, or move these to another sheet."
            )
        return bool(re.fullmatch(r"([:=-]{3,})+", "".join(row.cells)) and len(max(row.cells, key=len)) > 2)

    def _is_total(self, row: SheetRow, above: list[SheetRow], last: bool) -> bool:
        edges = [row[column] for column in self.sides if row[column] not in ("", "-")]
        count = self.layout.cell(row, "count")
        if is_called_total(row):  # sums may stand under the sides too, but kinds may be digits
            if len(edges) > 1 and all(self.edge_words[edge] > edges.count(edge) for edge in edges):
                return stated_total(count) == self._copies(above)
            return all(is_total(edge) or is_whole_number(edge) or edge[0] == "=" for edge in edges)
        if not above:
            return False
        could_add_up = last and len(above) > 1 and is_whole_number(count)
        adds_up = could_add_up and stated_total(count) == self._copies(above)
        if edges:
            return adds_up and self._sums_sides(row, above)
        unnamed = "name" in self.layout.columns and row.filled == [self.layout.columns.get("count")]
        return adds_up or unnamed or count.upper().startswith("=SUM") or mentions_total(row)

    def _sums_sides(self, row: SheetRow, above: list[SheetRow]) -> bool:
        """Whether the cells under the sides are numbers that sum up the edges above them."""
        for column in self.sides:
            digits = [int(tile[column]) for tile in above if re.fullmatch(r"\d{1,9}", tile[column])]
            if not (row[column] == str(sum(digits)) if digits else is_whole_number(row[column] or "0")):
                return False
        return True

    def _copies(self, tiles: list[SheetRow]) -> int | None:
        cells = Counter(self.layout.cell(row, "count") or "1" for row in tiles)
        with suppress(InputError):  # a bad count is refused later, by its place
            return sum(
                read_count(cell, self.layout.hints.parameters)[0] * times for cell, times in cells.items()
            )
        return None

    def _check_total(self, row: SheetRow, tiles: list[SheetRow], before: int, above: int, after: int) -> None:
        """It adds up all tiles above it, the section that it ends or heads, or the whole list."""
        stated = stated_total(self.layout.cell(row, "count") or " ".join(row.cells))
        parts = (tiles[:above], tiles, tiles[before:above], tiles[above:after])
        sums, where = [self._copies(part) for part in parts if part], "above" if above else "below"
        if self._could_be_blank_tile(row):
            text = "left out as a totals row, since its count is the sum of the rows above."
            mend = "If it is a total, name it Total. If it is a tile, write _ for a blank side."
            self._note("tile-left-out", [row], f"{text} {mend}")
        elif stated is None or not sums or stated in sums or sums[0] is None:
            self._note("rows-left-out", [row], "left out, as a totals row.", warning=False)
        else:
            text = f"this totals row says {stated:,} tiles, but the rows {where} it have {sums[0]:,}."
            mend = "The rows are used. Look for a missing row, or a total that is out of date."
            self._note("total-disagrees", [row], f"{text} {mend}")

    def _could_be_blank_tile(self, total: SheetRow) -> bool:
        """Whether a totals row has a name that does not say so, and nothing but its sum to tell it by."""
        name, count = (self.layout.cell(total, column) for column in ("name", "count"))
        sums = any(total[column] not in ("", "-") for column in self.sides)
        return bool(name) and is_whole_number(count) and not sums and not mentions_total(total)

    def _is_tile(self, row: SheetRow) -> bool:
        if edges := [row[column] for column in self.sides if row[column]]:
            return len(row.filled) > 1 or isinstance(edges[0], BadCell) or self._is_lone_edge(edges[0])
        count = self.layout.cell(row, "count")
        with suppress(InputError):
            read_count(count, self.layout.hints.parameters)
            return True
        # A bad count is refused later, unless it reads as words.
        return bool(count) and (isinstance(count, BadCell) or not any(map(str.isalpha, count)))

    def _could_be_tile(self, row: SheetRow) -> bool:
        if "count" in self.layout.columns:
            return bool(self.layout.cell(row, "count") and self.layout.cell(row, "name"))
        return any(row[column] for column in self.layout.columns.values())

    def _is_lone_edge(self, cell: str) -> bool:
        """Whether a row's only cell is a tile's sides, or a title that lies in their column."""
        bare = self.layout.columns.keys().isdisjoint(("name", "count"))
        if "edges" not in self.layout.columns:
            return self.edge_words[kind_name(cell)] > 1 or (bare and not re.search(r"\s|:$", cell))
        sides = split_sides(kind_name(cell), self.layout.shape)
        are_all = len(sides) == len(self.layout.shape.columns)
        met_elsewhere = any(self._packed_words[side] > sides.count(side) for side in sides)
        if not bare:
            return met_elsewhere and are_all
        return met_elsewhere or are_all or not re.search(r"\s|:$", cell)

    @cached_property
    def _packed_words(self) -> Counter[str]:
        cells = self.edge_words.elements()
        return Counter(side for cell in cells for side in split_sides(cell, self.layout.shape))

    def _note_oddities(self, tiles: list[SheetRow]) -> None:
        hidden = [row for row in tiles if row.hidden]
        self._note("hidden-rows", hidden, "hidden in the workbook, but read. A count of 0 leaves a row out.")
        struck = [row for row in tiles if row.struck and self.layout.cell(row, "count") != "0"]
        self._note("struck-rows", struck, "crossed out, but read. A count of 0 leaves a row out.")
        if all(could_be_a_word(self.layout.cell(row, "edges")) for row in tiles):
            text = "each letter is read as one side. Write them in capitals to confirm it."
            self._note("assumed-letters", tiles, text)
        self._note_unused_edges(tiles)
        header = self.layout.header
        if header and not self.layout.sheet.name:
            longer = [row for row in tiles if row.filled[-1] >= len(header.cells)]
            mend = "If a cell has the separator in it, put it in quotes; if these are notes, head the column."
            self._note("cells-beyond-header", longer, f"more cells than the header has. {mend}")

    def _note_unused_edges(self, tiles: list[SheetRow]) -> None:
        """A second lane for each side is often kept in four more columns."""
        like_edges, unheaded = [], []
        for column in self.layout.free_columns(tiles):
            words = [kind_name(row[column]) for row in tiles if row[column]]
            kinds = sum(self.edge_words[word] > 0 and not is_whole_number(word) for word in words)
            if 2 * kinds > len(words) and header_word(self.layout.heading(column)) not in CORNERS:
                like_edges.append(column)
            if self.layout.header and not self.layout.heading(column) and self._follows_spaced_side(column):
                unheaded.append(column)
        if columns := like_edges if len(like_edges) >= self.layout.shape.sides else unheaded:
            where = f"column{'s' * (len(columns) > 1)} {self.layout.labels(columns)}"
            text = f"what looks like more edges, in {where}, is left out. {LANES_IN_ONE_CELL}"
            self.layout.sheet.note("edges-left-out", text)

    def _follows_spaced_side(self, column: int) -> bool:
        """As under `N,,E,,S,,W,`, which is how headers merged over lanes are saved as text."""
        first, last = min(self.sides), max(self.sides)
        width = (last - first) // (self.layout.shape.sides - 1)
        return width > 1 and first < column < last + width
