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
class Record:
    cells: list[str]
    text: str | None = None  # as the file has it, until a cell is changed

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def __setitem__(self, column: int, cell: str) -> None:
        self.cells += [""] * (column + 1 - len(self.cells))
        self.cells[column], self.text = cell, None


@dataclass
class Cells:
    records: list[Record]  # from row 1
    separator: str = ","
    encoding: str = "ascii"
    newline: str = "\n"
    heading: str = ""  # the lines above row 1

    @classmethod
    def of_text(cls, data: bytes, sheet: Sheet) -> Self:
        """`sheet` is how the reader took that data."""
        text = data.decode(sheet.encoding)
        mark = "\ufeff" * text.startswith("\ufeff")
        lines = re.findall(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text.removeprefix(mark))
        heading, lines = mark + "".join(lines[: sheet.lines_above]), lines[sheet.lines_above :]
        plain = (
            [with_double_quotes(line, sheet.separator) for line in lines] if sheet.has_other_quotes else lines
        )
        reader, records, done = csv.reader(plain, delimiter=sheet.separator, skipinitialspace=True), [], 0
        for cells in reader:
            records.append(Record(cells, "".join(lines[done : reader.line_num]).rstrip("\r\n")))
            done = reader.line_num
        return cls(records, sheet.separator, sheet.encoding, "\r\n" if "\r\n" in text else "\n", heading)

    @classmethod
    def of_sheet(cls, sheet: Sheet) -> Self:
        """The values of any sheet, as CSV."""
        rows = {row.number: list(map(_inert, row.cells)) for row in sheet.rows}
        return cls([Record(rows.get(number, [])) for number in range(1, max(rows) + 1)])

    def to_bytes(self) -> bytes:
        """Raises UnicodeError if the file's code page lacks a letter."""
        text = self.heading + "".join(self._line(record) + self.newline for record in self.records)
        return text.encode("utf-8-sig" if self.encoding == "ascii" and not text.isascii() else self.encoding)

    def _line(self, record: Record) -> str:
        if record.text is not None:
            return record.text
        line = io.StringIO()
        csv.writer(line, delimiter=self.separator).writerow(record.cells)
        return line.getvalue().removesuffix("\r\n")


def _inert(cell: str) -> str:
    """A workbook's text must not become a formula in a CSV."""
    return str(cell) if cell == "-" or cell[:1] == "'" or read_number(cell) is not None else safe_cell(cell)
