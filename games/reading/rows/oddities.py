"""Warnings of what is odd about the rows that are read as tiles, or about the cells beside them."""

from ...errors import plural
from ..cells import is_whole_number
from ..columns.layout import LANES_IN_ONE_CELL, ListLayout
from ..columns.packed_sides import could_be_a_word, split_sides
from ..header_words import COLUMN_WORDS, CORNERS, header_word
from ..majority import mostly
from ..sheet import SheetRow
from .sides import SideCells


def note_oddities(layout: ListLayout, sides: SideCells, tiles: list[SheetRow]) -> None:
    """Add to the sheet's notices a warning of each way in which these rows may have been misread."""
    sheet = layout.sheet
    mend = "A count of 0 leaves a row out."
    hidden = [row for row in tiles if row.hidden]
    sheet.note_rows("hidden-rows", hidden, f"hidden in the workbook, but read. {mend}")
    struck = [row for row in tiles if row.struck and layout.cell(row, "count") != "0"]
    sheet.note_rows("struck-rows", struck, f"crossed out, but read. {mend}")
    if all(could_be_a_word(layout.cell(row, "edges")) for row in tiles):
        text = "each letter is read as one side. Write them in capitals to confirm it."
        sheet.note_rows("assumed-letters", tiles, text)
    _note_unused_edges(layout, sides, tiles)
    if layout.header:
        _note_header_like_a_tile(layout, layout.header, sides)
    if layout.header and not sheet.name:  # In a workbook, no stray separator can shift a cell.
        longer = [row for row in tiles if row.filled[-1] >= len(layout.header.cells)]
        mend = "If a cell has the separator in it, put it in quotes; if these are notes, head the column."
        sheet.note_rows("cells-beyond-header", longer, f"more cells than the header has. {mend}")


def _note_header_like_a_tile(layout: ListLayout, header: SheetRow, sides: SideCells) -> None:
    """Warn if the header is only letters for sides, such as TRBL, that are all kinds in the rows below.

    A tile would have a number under a count column, and the setting `columns` settles the header, so either
    ends the doubt.
    """
    if "count" in layout.columns or layout.reading.columns:
        return
    letters = sides.of(header)
    kinds = {cell.lower() for row in layout.body for cell in sides.of(row)}
    if "edges" in layout.columns:
        letters = split_sides("".join(letters), layout.shape)
        kinds = {side for cell in kinds for side in split_sides(cell, layout.shape)}
    is_a_tile = len(letters) == len(layout.shape.columns) and kinds.issuperset(map(str.lower, letters))
    if is_a_tile and header_word(layout.cell(header, "name")) not in COLUMN_WORDS["name"]:
        text = "read as the header, and any rows above it are left out, though its words are kinds too."
        mend = f"If it is a tile, put the header {','.join(layout.shape.columns)} or edges above the list."
        layout.sheet.note_rows("assumed-header", [header], f"{text} {mend} If not, spell it out so.")


def _note_unused_edges(layout: ListLayout, sides: SideCells, tiles: list[SheetRow]) -> None:
    """Warn of unused columns that seem to hold more lanes, as a second one for each side often does.

    It takes one such column for each side, since a single column of kinds is more likely a note. Failing
    that, only gaps between the sides' headings count.
    """
    free = layout.free_columns(tiles)
    columns = [column for column in free if _holds_edges(layout, sides, tiles, column)]
    if len(columns) < layout.shape.sides:
        columns = [column for column in free if _is_unheaded_lane(layout, column)]
    if columns:
        where = f"{plural('column', len(columns))} {layout.labels(columns)}"
        text = f"what looks like more edges, in {where}, is left out. {LANES_IN_ONE_CELL}"
        layout.sheet.note("edges-left-out", text)


def _holds_edges(layout: ListLayout, sides: SideCells, tiles: list[SheetRow], column: int) -> bool:
    """Return whether most of a column's cells are edges other than numbers, and it is not a corner's."""
    cells = [row[column] for row in tiles if row[column]]
    are_edges = mostly(sides.uses(cell) and not is_whole_number(cell) for cell in cells)
    return are_edges and layout.word_over(column) not in CORNERS


def _is_unheaded_lane(layout: ListLayout, column: int) -> bool:
    """Return whether a column lies in a gap of `N,,E,,S,,W,`, as merged headers are saved in a text file."""
    if not layout.header or layout.heading(column):
        return False
    first = min(layout.side_columns)
    last = max(layout.side_columns)
    # This is the step from one side's column to the next.
    lanes = (last - first) // (layout.shape.sides - 1)
    return lanes > 1 and first < column < last + lanes
