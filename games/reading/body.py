"""Which rows under the header are tiles, and which are titles, comments or totals."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from ..edges import kind_name
from ..errors import InputError, did_you_mean, listed, quoted
from ..formulas import Number
from ..square import SIDES
from .cells import (
    is_called_total,
    is_comment,
    is_total,
    is_whole_number,
    mentions_total,
    read_count,
    stated_total,
)
from .entries import check_cell, entries_of, extra_columns
from .grid import Fault, Line
from .header_row import is_known
from .headers import CORNERS, header_word
from .layout import LANES_IN_ONE_CELL, Layout, column_named
from .options import Reading
from .packed import could_be_a_word, split_sides


class Body:
    """Sorts the rows of a layout. `entries` are its tiles, and notices say what became of the rest."""

    def __init__(self, layout: Layout, reading: Reading, parameters: Mapping[str, Number]) -> None:
        self.layout, self.parameters = layout, parameters
        self.source = layout.grid.source
        self.sides = layout.side_columns
        lines = layout.body
        # How often each word is an edge, which tells a lone edge from a title.
        self.edge_words = Counter(kind_name(line[column]) for line in lines for column in self.sides)
        self._check_above_header()
        tiles = self._tiles(self._only(lines, reading.only))
        self._note_oddities(tiles)
        self.entries = entries_of(layout, tiles)

    def _note(self, code: str, lines: list[Line], text: str, warning: bool = True) -> None:
        if lines:
            rows = f"row{'s' * (len(lines) > 1)} {listed(line.number for line in lines)}"
            self.layout.grid.note(code, text, rows, warning)

    def _check_above_header(self) -> None:
        header = self.layout.header
        for line in self.layout.grid.lines:
            if not header or line.number >= header.number:
                return
            edges = [kind_name(line[column]) for column in self.sides if line[column]]
            if len(edges) > 1 and all(map(self.edge_words.get, edges)) and not is_comment(line):
                raise InputError(
                    f"{self.source}, row {line.number}: this looks like a tile, but lies above the header in "
                    f"row {header.number}. Put a header row at the top, or begin this row with #."
                )

    def _only(self, lines: list[Line], only: str) -> list[Line]:
        if not only:
            return lines
        heading, _, wanted = (part.strip() for part in only.partition("="))
        column = column_named(self.layout, heading)
        for line in lines:
            check_cell(self.layout, line, column)
        words = {kind_name(word) for word in (wanted, *wanted.split(","))}
        kept = [line for line in lines if kind_name(line[column]) in words]
        if not kept:
            found = list(dict.fromkeys(line[column] for line in lines if line[column]))
            hint = did_you_mean(wanted, found) or f" It holds {listed(map(quoted, found)) or 'nothing'}."
            label = self.layout.label(column)
            raise InputError(
                f"{self.source}: only keeps no row: none has {quoted(wanted)} in column {label}.{hint}"
            )
        left_out = [line for line in lines if kind_name(line[column]) not in words]
        self._note("rows-left-out", left_out, f"left out by only = {quoted(only)}.", warning=False)
        return kept

    def _tiles(self, lines: list[Line]) -> list[Line]:
        tiles: list[Line] = []
        remarks: list[Line] = []
        doubtful: list[Line] = []
        totals: list[tuple[Line, int]] = []  # each with the number of tiles above it
        end = next((line.number for line in reversed(lines) if self._has_edges_or_total(line)), 0)
        last = next((line for line in reversed(lines) if self._is_tile_or_total(line)), None)
        for line in lines:
            if is_comment(line):
                like_tile = any(self.edge_words[kind_name(line[c])] > 1 for c in self.sides if line[c])
                (doubtful if like_tile else remarks).append(line)
            elif self._is_header_again(line):
                remarks.append(line)
            elif self._is_total(line, tiles, last=line is last):
                totals.append((line, len(tiles)))
            elif self._is_tile(line) and not (
                line.number > end and totals and 0 < totals[-1][1] == len(tiles)
            ):
                tiles.append(line)
            else:
                (doubtful if self._could_be_tile(line) else remarks).append(line)
        bounds = [0, *(above for _, above in totals), len(tiles)]
        for (line, above), before, after in zip(totals, bounds, bounds[2:], strict=False):
            self._check_total(line, tiles, before, above, after)
        self._note("rows-left-out", remarks, "left out, as a title or comment.", warning=False)
        mend = "If it is a tile, remove any leading # or //, and write _ for a blank side."
        self._note("tile-left-out", doubtful, f"left out, as a title or comment. {mend}")
        return tiles

    def _has_edges_or_total(self, line: Line) -> bool:
        """Below the last such row, and a total, come sums such as the cost, not tiles with blank sides."""
        return any(line[column] for column in self.sides) or is_called_total(line)

    def _is_tile_or_total(self, line: Line) -> bool:
        """Below the last such row there are only footnotes."""
        return not is_comment(line) and (self._is_tile(line) or mentions_total(line))

    def _is_header_again(self, line: Line) -> bool:
        header = self.layout.header
        if not header:
            return False
        if all(header_word(line[c]) == header_word(header[c]) for c in self.layout.columns.values()):
            return True
        # Edges recur and names do not, so a look at the sides first spares most rows the slow part.
        edges = [line[column] for column in self.sides if line[column]]
        headings = line.cells if not edges or any(map(is_known, edges)) else []
        if len({cell for cell in headings if len(cell) > 1 and is_known(cell)}) > SIDES:
            raise InputError(
                f"{self.source}, row {line.number}: this is a second header, with other columns than row "
                f"{header.number}. Give all rows the same columns, or move these to another sheet."
            )
        return bool(re.fullmatch(r"([:=-]{3,})+", "".join(line.cells)) and len(max(line.cells, key=len)) > 2)

    def _is_total(self, line: Line, above: list[Line], last: bool) -> bool:
        edges = [line[column] for column in self.sides if line[column] not in ("", "-")]
        count = self.layout.cell(line, "count")
        if is_called_total(line):  # sums may stand under the sides too, but kinds may be digits
            if len(edges) > 1 and all(self.edge_words[edge] > edges.count(edge) for edge in edges):
                return stated_total(count) == self._copies(above)
            return all(is_total(edge) or is_whole_number(edge) or edge[0] == "=" for edge in edges)
        if not above:
            return False
        adds_up = (
            last and len(above) > 1 and is_whole_number(count) and stated_total(count) == self._copies(above)
        )
        if edges:
            return adds_up and self._sums_sides(line, above)
        unnamed = "name" in self.layout.columns and line.filled == [self.layout.columns.get("count")]
        return adds_up or unnamed or count.upper().startswith("=SUM") or mentions_total(line)

    def _sums_sides(self, line: Line, above: list[Line]) -> bool:
        """Whether the cells under the sides are numbers that sum up the edges above them."""
        for column in self.sides:
            digits = [int(tile[column]) for tile in above if re.fullmatch(r"\d{1,9}", tile[column])]
            if not (line[column] == str(sum(digits)) if digits else is_whole_number(line[column] or "0")):
                return False
        return True

    def _copies(self, tiles: list[Line]) -> int | None:
        cells = Counter(self.layout.cell(line, "count") or "1" for line in tiles)
        with suppress(InputError):  # a bad count is refused later, by its place
            return sum(read_count(cell, self.parameters)[0] * rows for cell, rows in cells.items())
        return None

    def _check_total(self, line: Line, tiles: list[Line], before: int, above: int, after: int) -> None:
        """It adds up all tiles above it, the section that it ends or heads, or the whole list."""
        stated = stated_total(self.layout.cell(line, "count") or " ".join(line.cells))
        parts = (tiles[:above], tiles, tiles[before:above], tiles[above:after])
        sums, where = [self._copies(part) for part in parts if part], "above" if above else "below"
        if self._could_be_blank_tile(line):
            self._note(
                "tile-left-out",
                [line],
                "left out as a totals row, since its count is the sum of the rows above. If it is a total, "
                "name it Total. If it is a tile, write _ for a blank side.",
            )
        elif stated is None or not sums or stated in sums or sums[0] is None:
            self._note("rows-left-out", [line], "left out, as a totals row.", warning=False)
        else:
            self._note(
                "total-disagrees",
                [line],
                f"this totals row says {stated:,} tiles, but the rows {where} it have "
                f"{sums[0]:,}. The rows are used. Look for a missing row, or a total that is out of date.",
            )

    def _could_be_blank_tile(self, total: Line) -> bool:
        """Whether a totals row has a name that does not say so, and nothing but its sum to tell it by."""
        name, count = (self.layout.cell(total, column) for column in ("name", "count"))
        sums = any(total[column] not in ("", "-") for column in self.sides)
        return bool(name) and is_whole_number(count) and not sums and not mentions_total(total)

    def _is_tile(self, line: Line) -> bool:
        if edges := [line[column] for column in self.sides if line[column]]:
            return len(line.filled) > 1 or isinstance(edges[0], Fault) or self._is_lone_edge(edges[0])
        count = self.layout.cell(line, "count")
        with suppress(InputError):
            read_count(count, self.parameters)
            return True
        # A bad count is refused later, unless it reads as words.
        return bool(count) and (isinstance(count, Fault) or not any(map(str.isalpha, count)))

    def _could_be_tile(self, line: Line) -> bool:
        if "count" in self.layout.columns:
            return bool(self.layout.cell(line, "count") and self.layout.cell(line, "name"))
        return any(line[column] for column in self.layout.columns.values())

    def _is_lone_edge(self, cell: str) -> bool:
        """Whether a row's only cell is a tile's sides, or a title that lies in their column."""
        bare = self.layout.columns.keys().isdisjoint(("name", "count"))
        if "edges" not in self.layout.columns:
            return self.edge_words[kind_name(cell)] > 1 or (bare and not re.search(r"\s|:$", cell))
        sides = split_sides(kind_name(cell))
        met_elsewhere = any(self._packed_words[side] > sides.count(side) for side in sides)
        if not bare:
            return met_elsewhere and len(sides) == SIDES
        return met_elsewhere or len(sides) == SIDES or not re.search(r"\s|:$", cell)

    @cached_property
    def _packed_words(self) -> Counter[str]:
        return Counter(side for cell in self.edge_words.elements() for side in split_sides(cell))

    def _note_oddities(self, tiles: list[Line]) -> None:
        hidden = [line for line in tiles if line.hidden]
        self._note("hidden-rows", hidden, "hidden in the workbook, but read. A count of 0 leaves a row out.")
        struck = [line for line in tiles if line.struck and self.layout.cell(line, "count") != "0"]
        self._note("struck-rows", struck, "crossed out, but read. A count of 0 leaves a row out.")
        if all(could_be_a_word(self.layout.cell(line, "edges")) for line in tiles):
            self._note(
                "assumed-letters",
                tiles,
                "each letter is read as one side. Write them in capitals to confirm it.",
            )
        self._note_unused_edges(tiles)
        header = self.layout.header
        if header and not self.layout.grid.sheet:
            longer = [line for line in tiles if line.filled[-1] >= len(header.cells)]
            self._note(
                "cells-beyond-header",
                longer,
                "more cells than the header has. If a cell has the separator in it, put it in quotes; "
                "if these are notes, give their column a header.",
            )

    def _note_unused_edges(self, tiles: list[Line]) -> None:
        """A second lane for each side is often kept in four more columns."""
        like_edges, unheaded = [], []
        for column in extra_columns(self.layout, tiles):
            words = [kind_name(line[column]) for line in tiles if line[column]]
            kinds = sum(self.edge_words[word] > 0 and not is_whole_number(word) for word in words)
            if 2 * kinds > len(words) and header_word(self.layout.heading(column)) not in CORNERS:
                like_edges.append(column)
            if self.layout.header and not self.layout.heading(column) and self._follows_spaced_side(column):
                unheaded.append(column)
        if columns := like_edges if len(like_edges) >= SIDES else unheaded:
            where = f"column{'s' * (len(columns) > 1)} {self.layout.labels(columns)}"
            text = f"what looks like more edges, in {where}, is left out. {LANES_IN_ONE_CELL}"
            self.layout.grid.note("edges-left-out", text)

    def _follows_spaced_side(self, column: int) -> bool:
        """As under `N,,E,,S,,W,`, which is how headers merged over lanes are saved as text."""
        first, last = min(self.sides), max(self.sides)
        width = (last - first) // (SIDES - 1)
        return width > 1 and first < column < last + width
