"""Whether a list's first row is a header, where its words do not tell.

Edges come again in other rows, and headings do not. So a row is judged by its *likeness* to the tiles: the
share of its edges that other rows have too.

An *edge* is what one side of a tile shows, and is made of *kinds*, such as road. The column called "edges"
has all of a tile's sides packed in each cell, as in CRFR. `reading.columns` is the setting in which the
designer gives some columns, and `hints` is what the rules tell of the list. *Ports* are the numbered ends of
paths across a tile, a form of list that is refused (`ports.py`).
"""

import re
from collections import Counter
from itertools import takewhile

from ...tiles.edges import kind_name
from ..cells import could_be_count
from ..hints import Hints
from ..options import ReadingOptions
from ..questions import BY_HEADER
from ..sheet import Sheet, SheetRow
from .header_row import heads_sides, is_known, known_words
from .headerless import MOST_COLUMNS, columns_of_numbers, unclear_columns
from .layout import ListLayout, table_rows
from .numbering import all_differ
from .packed_sides import is_packed, split_sides
from .ports import pairs_eight_ports, ports_refusal

_LAST_ROWS_LOOKED_AT = 3  # These are surely tiles, so they show which columns have numbers.
# A row of known headings below the first is a tile if other tiles have this share of its edges.
_LIKENESS_OF_A_TILE = 0.75
_LIKENESS_OF_A_TITLE = 0.5  # A row at the top with no greater share may be a title or a header.


def unknown_header(sheet: Sheet, reading: ReadingOptions, hints: Hints) -> SheetRow | None:
    """Return the first row if it is a header in unknown words. Ask if there is nothing to read it by."""
    rows = table_rows(sheet)
    if not reading.columns and pairs_eight_ports(rows):
        raise ports_refusal(sheet.source)
    if not looks_like_header(rows):
        return None
    if not reading.columns and not known_words(rows[0].cells):
        cause = f"row {rows[0].number} seems to be a header, in unknown words"
        raise unclear_columns(ListLayout(sheet, None, reading, hints), cause, BY_HEADER)
    sheet.note("assumed-header", f"row {rows[0].number} is read as the header.", warning=False)
    return rows[0]


def looks_like_header(rows: list[SheetRow]) -> bool:
    """Return whether the first row is of different words, none of which comes again in a later row.

    It is a tile if it has a count, or if it fits a column that holds all the sides in each cell, such as
    CRFR. A lone word may come again.
    """
    words = [kind_name(cell) for cell in rows[0].cells if cell]
    if len(rows) < 2 or not all_differ(words) or any(map(could_be_count, words)):
        return False
    if any(is_packed([row[column] for row in rows]) for column in rows[0].filled[:MOST_COLUMNS]):
        return False
    return len(words) == 1 or set(words).isdisjoint(kind_name(cell) for row in rows[1:] for cell in row.cells)


def header_over_numbered(
    sheet: Sheet, reading: ReadingOptions, hints: Hints, known: SheetRow | None
) -> SheetRow | None:
    """Return the header, if there is one, of a list whose sides `reading` gives by number.

    `known` is the row that would be the header by its words alone. A doubtful choice gets a warning.
    """
    tiles = _NumberedTiles(ListLayout(sheet, None, reading, hints))
    rows = tiles.rows
    if known and tiles.is_headed_by(known):
        return known
    # The rows at the top that are unlike tiles are titles or the header, which is the fullest of them.
    unlike = list(takewhile(lambda row: tiles.likeness(row) <= _LIKENESS_OF_A_TITLE, rows[:-1]))
    if top := max(unlike, key=lambda row: len(row.filled), default=None):
        text = f"row {top.number} is read as the header."
        if tiles.is_surely_header(top):
            sheet.note("assumed-header", text, warning=False)
            return top
        if tiles.is_probably_header(top):
            sheet.note("assumed-header", f"{text} If it is a tile, put a header row above it.")
            return top
    # A first row that is unlike the rest is doubtful, unless the second repeats it.
    if known in rows[:1] or (unlike and rows[0].cells != rows[1].cells):
        mend = "If it is a header, delete it. If not, a header row above it ends this warning."
        sheet.note("assumed-header", f"row {rows[0].number} is read as a tile. {mend}")
    return None


class _NumberedTiles:
    """This reads every row of a list as a tile, to tell a header by edges that no other row has."""

    def __init__(self, layout: ListLayout) -> None:
        # Only the sides stay taken, so that the count is among the free columns of numbers.
        sides = (*layout.shape.columns, "edges")
        layout.columns = {name: column for name, column in layout.columns.items() if name in sides}
        layout.own = {}
        self._layout = layout
        all_rows = layout.sheet.rows
        self._edges = {row.number: self._edges_of(row) for row in all_rows}
        self._copies = Counter(self._edges.values())
        # Copies of a row count once, so that a repeated header does not vouch for itself.
        designs = {
            tuple(row[column] for column in layout.side_columns): self._edges[row.number] for row in all_rows
        }
        self._designs_with = Counter(kind for edges in designs.values() for kind in frozenset().union(*edges))
        self.rows = [row for row in table_rows(layout.sheet) if self._edges[row.number]]
        self._number_columns = columns_of_numbers(layout, self.rows[1:][-_LAST_ROWS_LOOKED_AT:])

    def likeness(self, row: SheetRow) -> float:
        """Return the share of a row's edges that other tiles have, or 1 if it has a number where they do."""
        if any(could_be_count(row[column]) for column in self._number_columns):
            return 1
        are_shared = [any(self._designs_with[kind] > 1 for kind in edge) for edge in self._edges[row.number]]
        return sum(are_shared) / max(len(are_shared), 1)

    def is_headed_by(self, known: SheetRow) -> bool:
        """Return whether a row of known headings for the sides is no tile that happens to spell them.

        It is a header if it has a known word that is no kind of the deck. Failing that, it must be unlike the
        tiles, which takes less proof for the first row.
        """
        if not (heads_sides(known) or is_known(self._layout.cell(known, "edges"))):
            return False
        if known_words(cell for cell in known.cells if self._designs_with[kind_name(cell)] < 2):
            return True
        return self.likeness(known) < (1 if known in self.rows[:1] else _LIKENESS_OF_A_TILE)

    def is_surely_header(self, row: SheetRow) -> bool:
        """Return whether a row that is unlike the tiles has a word over numbers, or could be no tile."""
        if any(row[column] for column in self._number_columns):
            return True
        if "edges" in self._layout.columns:
            return len(self._edges[row.number]) != len(self._layout.shape.columns)
        return self._is_alone(row) and known_words(row.cells) > 1

    def is_probably_header(self, row: SheetRow) -> bool:
        """Return whether a row shares no edge, and has a different word over each side or stops short."""
        words_differ = len(set(self._edges[row.number])) == len(self._layout.shape.columns)
        stops_short = len(row.cells) <= max(self._layout.side_columns)
        return self._is_alone(row) and (words_differ or stops_short)

    def _is_alone(self, row: SheetRow) -> bool:
        """Return whether no other row has any of this one's edges."""
        return not self.likeness(row) and self._copies[self._edges[row.number]] == 1

    def _edges_of(self, row: SheetRow) -> tuple[frozenset[str], ...]:
        """Return the words in each filled side, without marks such as the + and - of a head and a tail."""
        layout = self._layout
        sides = [row[column] for column in layout.side_columns if row[column]]
        packed = layout.cell(row, "edges")
        # A word such as Layout is a heading, and is not to be split into letters.
        is_one_word = packed.isalpha() and len(packed) > len(layout.shape.columns) and not packed.isupper()
        if packed and not is_one_word:
            sides = split_sides(packed, layout.shape)
        return tuple(frozenset(re.findall(r"[^\W_]+", kind_name(side)) or [side]) for side in sides)
