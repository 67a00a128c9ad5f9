"""Writing changed rows into a deck list.

A text file is changed in place, and a workbook's sheet becomes a CSV beside it. Either is then read again.
Unless that gives the very rows that were meant, they go into a clean list, and the designer's is left alone.

A `Draft` holds the bytes of a game's files, and a `ListLayout` says which column of the list holds what. A
*record* is one row of the file, and a deck's `Row` finds its record by its `place`, such as "row 7".
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ..errors import InputError
from ..files.opening_tile import has_kept_tile
from ..files.writing import as_text, deck_bytes, row_cells
from ..formulas.parser import formula_name
from ..game import Game
from ..reading.cells import is_comment
from ..reading.columns.layout import ListLayout
from ..reading.header_words import is_reserved
from ..reading.provenance import layout_of
from ..reading.rows.raw_rows import extra_columns
from ..reading.sheets.text import SEPARATORS
from ..tiles.deck import Deck, Row
from .cells import Cells, FileRow
from .draft import Draft
from .totals import correct_totals

_OWN = "own "  # This goes before the heading of a designer's column, to tell it from our names.


class MarkedRowsError(InputError):
    """A workbook has tiles that are hidden or crossed out, which no CSV can show."""

    def __init__(self, source: str, hidden: Sequence[Row], struck: Sequence[Row]) -> None:
        super().__init__(f"{source} has hidden or crossed-out rows. Say first whether they are in the deck.")
        self.hidden = hidden
        self.struck = struck


def marked_rows(game: Game) -> tuple[list[Row], list[Row]]:
    """Return the rows with copies that the game's workbook only hides, and those that it crosses out."""
    layout = layout_of(game)
    sheet_rows = layout.sheet.rows if layout else []
    struck = {f"row {row.number}" for row in sheet_rows if row.struck}
    hidden = {f"row {row.number}" for row in sheet_rows if row.hidden} - struck
    rows = [row for row in game.deck.rows if row.count]
    return [row for row in rows if row.place in hidden], [row for row in rows if row.place in struck]


def with_marks_settled(draft: Draft, game: Game, left_out: Collection[Row]) -> tuple[Draft, Game]:
    """Return the draft with a workbook's tiles copied to a CSV, and what it loads as.

    Hidden and crossed-out rows become ordinary ones, with no copies if they are among `left_out`.
    """
    places = {row.place for row in left_out}
    rows = [
        replace(row, count=0, formula="", start=False) if row.place in places else row
        for row in game.deck.rows
    ]
    return _written(draft, game, rows)


def with_rows(draft: Draft, game: Game, rows: Sequence[Row]) -> tuple[Draft, Game]:
    """Return the draft of `game` with these rows, and what it loads as.

    Rows keep their `place`; new ones have none. Raises InputError if no list with them can be read, and
    MarkedRowsError where `with_marks_settled` must come first.
    """
    hidden, struck = marked_rows(game)
    if hidden or struck:
        raise MarkedRowsError(game.deck.source, hidden, struck)
    return _written(draft, game, rows)


def _written(draft: Draft, game: Game, rows: Sequence[Row]) -> tuple[Draft, Game]:
    """Return the draft with these rows and what it loads as, from a patched list or else a clean one."""
    layout = layout_of(game)
    errors = []
    for write in (_patched, _clean):
        try:
            new_draft = write(draft, game, layout, rows)
            new_game = new_draft.load()
        except (LookupError, UnicodeError):  # The list has no place for a change, or no code for a letter.
            continue
        except InputError as error:
            errors.append(error)
            continue
        if write is _clean or _are_as_meant(new_game.deck.rows, rows):
            return new_draft, new_game
    raise errors[0]  # The first names the designer's own list, if any does.


def as_csv(draft: Draft, game: Game) -> Draft:
    """Return a draft of the same game whose list is a text file, since a workbook is never written."""
    return with_rows(draft, game, game.deck.rows)[0]


def _cells(row: Row) -> dict[str, str]:
    """Return a row's cells, by our names for the columns and then by the designer's headings."""
    return row_cells(row, formulas=True) | {_OWN + heading: as_text(text) for heading, text in row.extra}


def _are_as_meant(read_back: Sequence[Row], rows: Sequence[Row]) -> bool:
    """Return whether a list that was written with `rows` reads back as the same tiles."""
    if len(read_back) != len(rows):
        return False
    for read, meant in zip(read_back, rows, strict=True):
        if not meant.extra:  # It may have gained a cell, to get past the `only` setting.
            read = replace(read, extra=())
        if _meaning(read) != _meaning(meant):
            return False
    return True


def _meaning(row: Row) -> object:
    """Return what must be read back of a row. Its name may follow from its edges or its neighbours."""
    own = {name: cell for name, cell in row.own_cells.items() if cell}
    return row.count, [(half.edges, half.strands) for half in row.face.halves], row.start, row.tags, own


def _patched(draft: Draft, game: Game, layout: ListLayout | None, rows: Sequence[Row]) -> Draft:
    """Return the draft with only the changed cells of its list rewritten.

    Raise LookupError where the list has no row or column for a change.
    """
    # Rows that [each] made from one record share its place.
    if not layout or len({row.place for row in game.deck.rows}) < len(game.deck.rows):
        raise LookupError("some rows are generated")
    sheet = layout.sheet
    has_new_start = game.deck.start != next((row for row in rows if row.start), None)
    in_place = draft.deck_list is not None and sheet.separator in SEPARATORS
    cells = Cells.of_text(draft.deck_list or b"", sheet) if in_place else Cells.of_sheet(sheet)
    _Patch(cells, layout).apply(*_without_kept_tile(game.deck, rows))
    if has_new_start and layout.reading.start:  # The list now marks it itself.
        draft = draft.with_values({("reading", "start"): None})
    if in_place:
        return replace(draft, deck_list=cells.to_bytes())
    draft = draft.with_values({("reading", "sheet"): None, ("reading", "encoding"): None})
    return draft.with_new_list(game.files[-1].stem, cells.to_bytes())


def _without_kept_tile(deck: Deck, rows: Sequence[Row]) -> tuple[Deck, Sequence[Row]]:
    """Return the old deck and the new rows, both without an opening tile kept from another deck.

    Such a tile has no record in the list. It is left in if it was changed, so that patching fails and a clean
    list is written.
    """
    if not has_kept_tile(deck) or deck.start not in rows:
        return deck, rows
    listed_rows = tuple(row for row in deck.rows if not row.start)
    return replace(deck, rows=listed_rows), [row for row in rows if not row.start]


class _Patch:
    """This changes the records of a list in place, and adds rows and columns where they are needed."""

    def __init__(self, cells: Cells, layout: ListLayout) -> None:
        self._records = cells.records
        self._layout = layout
        self._width = layout.sheet.width
        self._record_at = {f"row {number}": record for number, record in enumerate(cells.records, 1)}
        own = extra_columns(layout, layout.body)
        self._columns = layout.columns | {_OWN + heading: column for heading, column in own.items()}

    def apply(self, deck: Deck, rows: Sequence[Row]) -> None:
        """Change the records of `deck` into those of `rows`.

        A row with no place is new, and goes below the row before it. An old row that `rows` lacks is removed.
        """
        unmatched = {row.place: row for row in deck.rows}
        old_counts = {self._record_at[row.place]: row.count for row in deck.rows}
        new_counts: dict[FileRow, int] = {}
        record = self._record_at[deck.rows[0].place]
        for row in rows:
            if row.place:
                record = self._record_at[row.place]
                before = unmatched.pop(row.place)
                if row is not before:
                    self._write(record, _cells(before), _cells(row), is_marked=row.start)
            else:
                position = self._records.index(record) + 1
                record = FileRow([""] * self._width)
                self._records.insert(position, record)
                self._write(record, {}, _cells(row) | self._kept_by())
            new_counts[record] = row.count
        if "count" in self._layout.columns:
            correct_totals(self._records, self._layout, old_counts, new_counts)
        for place in unmatched:
            self._records.remove(self._record_at[place])

    def _write(
        self, record: FileRow, old: Mapping[str, str], new: Mapping[str, str], is_marked: bool = False
    ) -> None:
        """Write the cells that differ between `old` and `new`.

        The opening tile, which `is_marked`, also gets its start cell if only a setting has marked it so far.
        """
        for name, cell in new.items():
            if cell != old.get(name, "") or (is_marked and name == "start" and self._layout.reading.start):
                record[self._column(name)] = cell

    def _column(self, name: str) -> int:
        """Return the column with this name, which is added if the list lacks it."""
        if name not in self._columns:
            self._add_column(name)
        return self._columns[name]

    def _add_column(self, name: str) -> None:
        """Add a last column. Raise LookupError if it could have no heading, or would be a side."""
        layout = self._layout
        if not layout.header or name in layout.shape.columns:
            raise LookupError(name)
        column = self._width
        self._width += 1
        self._columns[name] = column
        heading = name.removeprefix(_OWN)
        header = self._record_at[f"row {layout.header.number}"]
        header[column] = name if is_reserved(heading) else as_text(heading)
        if name == "count":  # Each row has been one tile so far.
            for row in layout.body:
                if any(row[side] for side in layout.side_columns) and not is_comment(row):
                    self._record_at[f"row {row.number}"][column] = "1"

    def _kept_by(self) -> dict[str, str]:
        """Return the cell that a new row needs, by its column's name, if `only` keeps just some rows."""
        heading, _, wanted = (part.strip() for part in self._layout.reading.only.partition("="))
        column = self._layout.column_named(heading) if heading else None
        return {name: wanted.split(",")[0] for name, place in self._columns.items() if place == column}


def _clean(draft: Draft, game: Game, layout: ListLayout | None, rows: Sequence[Row]) -> Draft:
    """Return the draft with a new, clean list of these rows, under the old list's comments.

    What the game file said on how to read or generate the old list is taken out.
    """
    data = deck_bytes(replace(game.deck, rows=tuple(rows)), formulas=True)
    remarks = [FileRow(list(row.cells)) for row in (layout.sheet.rows if layout else ()) if is_comment(row)]
    cells = Cells([*remarks, FileRow([], data.decode("utf-8-sig").removesuffix("\n"))])
    same = {kind: kind for kind in sorted(game.deck.confirmed)}
    draft = draft.with_values({("rows",): None, ("each",): None, ("reading",): None})
    draft = draft.with_values({("reading", "same"): same or None})
    stem = f"{game.files[-1].stem}-edited" if layout else "tiles"
    return draft.with_new_list(stem, cells.to_bytes())


def own_heading_for(deck: Deck, name: str) -> str:
    """Return the heading of the designer's column that goes by this name, or the name for a new one."""
    headings = (heading for row in deck.rows for heading, _ in row.extra)
    return next((heading for heading in headings if formula_name(heading) == formula_name(name)), name)
