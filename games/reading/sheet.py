"""A sheet or text file as numbered rows of text, whatever its format."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from ..errors import Notice, listed, plural, quoted
from ..limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS

LAST_ROW = 2**20  # No spreadsheet has more rows.

# Control characters could command a terminal, and invisible ones would make two kinds of one.
_UNSEEN = {
    **dict.fromkeys([*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0)], " "),
    **dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, 0xFEFF, 0xFFFE, 0xFFFF]),
}

# This matches a spreadsheet's errors in any language. Pasting or importing values turns them into text.
_ERROR = re.compile(r"#[^\sa-z]{2,12}[!?]|#N/[ABDV]|#NV|#\u041d/Д|(Err|Fehler|Błąd)\s?:\d{3}")


class BadCell(str):
    """A cell with no value to trust, such as #REF!. It is an error only where a tile needs the cell."""

    problem: str

    @classmethod
    def of(cls, text: str, problem: str) -> Self:
        """Return a cell that shows `text`, and whose error would say `problem`."""
        fault = cls(text)
        fault.problem = problem
        return fault


def is_error(text: str) -> bool:
    """Return whether a text is a spreadsheet's error, such as #REF!."""
    return bool(_ERROR.fullmatch(text))


def error_cell(text: str) -> BadCell:
    """Return the cell for a spreadsheet's error."""
    mend = "Mend its formula, or type the value."
    return BadCell.of(text, f"the cell holds the spreadsheet error {text}. {mend}")


def unsaved_formula(text: str) -> BadCell:
    """Return the cell for a formula whose value was not saved with it."""
    mend = "Open the file in a spreadsheet program, recalculate it and save it, or type the value."
    return BadCell.of(text, f"the cell holds a formula with no saved value. {mend}")


def date_cell(text: str) -> BadCell:
    """Return the cell for a date or time, into which a spreadsheet turns the likes of 1-2."""
    return BadCell.of(
        text, "the cell holds a date or time. Format it as text or a number, and type it again."
    )


MERGED = BadCell.of("", "the cell is merged with another. Unmerge them, and give each its own value.")


@dataclass
class SheetRow:
    """A row that is not empty."""

    number: int  # Rows count from 1, as a spreadsheet shows them.
    cells: list[str]
    hidden: bool = False
    struck: bool = False  # Its first cell is crossed out.

    def __getitem__(self, column: int) -> str:
        """Return the cell in a column, which is empty if the row stops short of it."""
        return self.cells[column] if column < len(self.cells) else ""

    @cached_property
    def filled(self) -> list[int]:
        """Return the columns whose cells are not empty."""
        return [column for column, cell in enumerate(self.cells) if cell]

    @property
    def text(self) -> str:
        """Return the filled cells as one line, with spaces between them."""
        return " ".join(filter(None, self.cells))


@dataclass
class Sheet:
    """The rows of a text file, or of one sheet of a workbook, with the notices that reading gives.

    Attributes:
        source: The file, and any sheet of it, as messages name them.
        name: The sheet's name in its workbook. A text file has none.
        too_large: Why it was not read to its end. That is an error only if this sheet is the deck list.
        separator: The mark between a text file's cells.
        encoding: The encoding in which a text file was read.
        has_other_quotes: Whether a text file's cells are in single or curly quotes.
        lines_above: How many lines of a text file come before row 1, as `sep=;` does.
    """

    source: str
    name: str = ""
    hidden: bool = False
    rows: list[SheetRow] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    too_large: str = ""
    filled_cells: int = 0
    separator: str = ""
    encoding: str = ""
    has_other_quotes: bool = False
    lines_above: int = 0

    def add(self, number: int, cells: Iterable[str], hidden: bool = False, struck: bool = False) -> None:
        """Keep a row unless it is empty. Readers stop once `too_large` is set."""
        cells = list(cells)
        if any(beyond := cells[MAX_COLUMNS:]):
            column = MAX_COLUMNS + next(index for index, cell in enumerate(beyond) if cell)
            self._refuse(f"row {number}, column {column_letter(column)}", f"{MAX_COLUMNS} columns")
        cells = [cell and _checked(cell) for cell in cells[:MAX_COLUMNS]]
        if any(cells):
            self.rows.append(SheetRow(number, cells, hidden, struck))
            self.filled_cells += len(cells) - cells.count("")
        if len(self.rows) > MAX_ROWS:
            self._refuse(f"row {number}", f"{MAX_ROWS:,} rows")
        elif self.filled_cells > MAX_CELLS:
            self._refuse(f"row {number}", f"{MAX_CELLS:,} filled cells")

    @cached_property
    def width(self) -> int:
        """Return how many cells the longest row has."""
        return max(len(row.cells) for row in self.rows)

    def note(self, code: str, text: str, place: str = "", warning: bool = True) -> None:
        """Add a notice that begins with the sheet's source, and with `place` if there is one."""
        where = f"{self.source}, {place}" if place else self.source
        self.notices.append(Notice(code, f"{where}: {text}", warning))

    def note_rows(self, code: str, rows: Sequence[SheetRow], text: str, warning: bool = True) -> None:
        """Add one notice about all these rows, unless there are none."""
        if rows:
            self.note(code, text, f"{plural('row', len(rows))} {listed(row.number for row in rows)}", warning)

    def _refuse(self, place: str, most: str) -> None:
        """Record that the sheet passes the limit `most` at `place`."""
        self.too_large = f"{self.source}, {place}: this is past the limit of {most}. Keep only the deck list."


def named_sheet(source: str, name: str, hidden: bool) -> Sheet:
    """Return an empty sheet of the workbook that messages call `source`."""
    return Sheet(f"{source}, sheet {quoted(name)}", name, hidden)


def _checked(cell: str) -> str:
    """Return a cell tidied, and as a `BadCell` if its text is a spreadsheet's error."""
    if isinstance(cell, BadCell):
        return cell
    text = tidy(cell)
    return error_cell(text) if is_error(text) else text


def tidy(cell: str) -> str:
    """Return a cell in one Unicode form, without unseen characters or spaces at its ends."""
    if cell.isascii() and cell.isprintable():
        return cell.strip()
    return unicodedata.normalize("NFC", cell.replace("\r\n", "\n").translate(_UNSEEN)).strip()


def number_text(number: float) -> str:
    """Return a number as a spreadsheet shows it: to 15 digits, so that 0.1*30 is 3."""
    return f"{number:.15g}"


def column_letter(column: int) -> str:
    """Return a column's letters in a spreadsheet: A for 0, and AA for 26."""
    rest, last = divmod(column, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + last)
