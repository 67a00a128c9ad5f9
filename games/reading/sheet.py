"""A sheet or text file as numbered rows of text, whatever its format."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from ..errors import Notice, listed, plural, quoted
from ..limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS

LAST_ROW = 2**20  # of any spreadsheet

# Control characters could command a terminal, and invisible ones would make two kinds of one.
_UNSEEN = {
    **dict.fromkeys([*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0)], " "),
    **dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, 0xFEFF, 0xFFFE, 0xFFFF]),
}

# As text too: pasting or importing values turns an error into words.
_ERROR = re.compile(r"#[^\sa-z]{2,12}[!?]|#N/[ABDV]|#NV|#\u041d/Д|(Err|Fehler|Błąd)\s?:\d{3}")


class BadCell(str):
    """A cell with no value to trust, such as #REF!. It is an error only where a tile needs the cell."""

    problem: str

    @classmethod
    def of(cls, text: str, problem: str) -> Self:
        fault = cls(text)
        fault.problem = problem
        return fault


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def error_cell(text: str) -> BadCell:
    mend = "Mend its formula, or type the value."
    return BadCell.of(text, f"the cell holds the spreadsheet error {text}. {mend}")


def unsaved_formula(text: str) -> BadCell:
    mend = "Open the file in a spreadsheet program, recalculate it and save it, or type the value."
    return BadCell.of(text, f"the cell holds a formula with no saved value. {mend}")


def date_cell(text: str) -> BadCell:
    return BadCell.of(
        text, "the cell holds a date or time. Format it as text or a number, and type it again."
    )


MERGED = BadCell.of("", "the cell is merged with another. Unmerge them, and give each its own value.")


@dataclass
class SheetRow:
    """A row that is not empty."""

    number: int  # from 1, as a spreadsheet shows it
    cells: list[str]
    hidden: bool = False
    struck: bool = False  # its first cell is crossed out

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @cached_property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    @property
    def text(self) -> str:
        """Return the filled cells as one line, with spaces between them."""
        return " ".join(filter(None, self.cells))


@dataclass
class Sheet:
    source: str  # for messages: the file, and the sheet of a workbook
    name: str = ""  # in a workbook
    hidden: bool = False
    rows: list[SheetRow] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    too_large: str = ""  # why it was not read to its end: an error only if this sheet is the deck list
    filled_cells: int = 0
    separator: str = ""  # of a text file, as are the next three
    encoding: str = ""
    has_other_quotes: bool = False  # round its cells, than CSV's double ones
    lines_above: int = 0  # row 1, as a line such as sep=; is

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
        return max(len(row.cells) for row in self.rows)

    def note(self, code: str, text: str, place: str = "", warning: bool = True) -> None:
        self.notices.append(Notice(code, f"{self.source}{place and ', '}{place}: {text}", warning))

    def note_rows(self, code: str, rows: Sequence[SheetRow], text: str, warning: bool = True) -> None:
        """Add one notice about all these rows, unless there are none."""
        if rows:
            self.note(code, text, f"{plural('row', len(rows))} {listed(row.number for row in rows)}", warning)

    def _refuse(self, place: str, most: str) -> None:
        self.too_large = f"{self.source}, {place}: this is past the limit of {most}. Keep only the deck list."


def named_sheet(source: str, name: str, hidden: bool) -> Sheet:
    return Sheet(f"{source}, sheet {quoted(name)}", name, hidden)


def _checked(cell: str) -> str:
    if isinstance(cell, BadCell):
        return cell
    text = tidy(cell)
    return error_cell(text) if is_error(text) else text


def tidy(cell: str) -> str:
    if cell.isascii() and cell.isprintable():
        return cell.strip()
    return unicodedata.normalize("NFC", cell.replace("\r\n", "\n").translate(_UNSEEN)).strip()


def number_text(number: float) -> str:
    """As a spreadsheet shows it: to 15 digits, so that 0.1*30 is 3."""
    return f"{number:.15g}"


def column_letter(column: int) -> str:
    """A for 0, and AA for 26."""
    rest, last = divmod(column, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + last)
