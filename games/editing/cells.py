"""A deck list's cells, to change a few and write the rest back as they were."""

import csv
import io
import re
from dataclasses import dataclass
from typing import Self

from ..files.writing import safe_cell
from ..reading.cells import read_number
from ..reading.sheet import Sheet
from ..reading.sheets.quotes import with_double_quotes


@dataclass(eq=False)
class FileRow:
    """One row of a file. It is equal only to itself, so that rows with the same cells stay apart."""

    cells: list[str]
    text: str | None = None  # This is the row as the file has it, until a cell is changed.

    def __getitem__(self, column: int) -> str:
        """Return the cell in a column, which is empty if the row stops short of it."""
        return self.cells[column] if column < len(self.cells) else ""

    def __setitem__(self, column: int, cell: str) -> None:
        """Change a cell, and lengthen the row if it stops short of it."""
        self.cells += [""] * (column + 1 - len(self.cells))
        self.cells[column] = cell
        self.text = None


@dataclass
class Cells:
    """The rows of a text file, and all else that it takes to write the file as it was."""

    records: list[FileRow]  # The first is row 1.
    separator: str = ","
    encoding: str = "ascii"
    newline: str = "\n"
    heading: str = ""  # This is any byte-order mark, and the lines above row 1.

    @classmethod
    def of_text(cls, data: bytes, sheet: Sheet) -> Self:
        """Return the cells of a text file's `data`, split as the reader split them into `sheet`."""
        text = data.decode(sheet.encoding)
        order_mark = "\ufeff" if text.startswith("\ufeff") else ""
        all_lines = re.findall(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text.removeprefix(order_mark))
        heading = order_mark + "".join(all_lines[: sheet.lines_above])
        lines = all_lines[sheet.lines_above :]
        plain_lines = lines
        if sheet.has_other_quotes:
            plain_lines = [with_double_quotes(line, sheet.separator) for line in lines]
        reader = csv.reader(plain_lines, delimiter=sheet.separator, skipinitialspace=True)
        records = []
        lines_read = 0
        for cells in reader:  # A row with a line break in quotes takes several lines.
            records.append(FileRow(cells, "".join(lines[lines_read : reader.line_num]).rstrip("\r\n")))
            lines_read = reader.line_num
        newline = "\r\n" if "\r\n" in text else "\n"
        return cls(records, sheet.separator, sheet.encoding, newline, heading)

    @classmethod
    def of_sheet(cls, sheet: Sheet) -> Self:
        """Return the values of any sheet, to be written as CSV."""
        rows = {row.number: list(map(_inert, row.cells)) for row in sheet.rows}
        return cls([FileRow(rows.get(number, [])) for number in range(1, max(rows) + 1)])

    def to_bytes(self) -> bytes:
        """Return the file, or raise UnicodeError if its code page lacks a letter. ASCII may become UTF-8."""
        text = self.heading + "".join(self._line(record) + self.newline for record in self.records)
        return text.encode("utf-8-sig" if self.encoding == "ascii" and not text.isascii() else self.encoding)

    def _line(self, record: FileRow) -> str:
        """Return a record's text, which is written afresh only if a cell has changed."""
        if record.text is not None:
            return record.text
        line = io.StringIO()
        csv.writer(line, delimiter=self.separator).writerow(record.cells)
        return line.getvalue().removesuffix("\r\n")


def _inert(cell: str) -> str:
    """Return a workbook's cell so that its text cannot become a formula in a CSV.

    A lone dash, a number and a text that already has its apostrophe are harmless, and stay as they are.
    """
    return str(cell) if cell == "-" or cell[:1] == "'" or read_number(cell) is not None else safe_cell(cell)
