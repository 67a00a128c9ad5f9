"""Cells in other quotes than CSV's: single ones, as scripts print, or curly ones, as text editors type."""

import re

from ..cells import needs_apostrophe

_DOUBLE_QUOTED = r'"(?:[^"]|"")*+"'
# An apostrophe within a word, as in 'king's road', does not end the cell.
_OTHERWISE_QUOTED = r"""['‘“](?P<text>(?:[^'‘’“”\n]|''|(?<=\w)['’](?=\w))*+)['’”]"""  # noqa: RUF001


def has_other_quotes(text: str, separator: str) -> bool:
    """Return whether a table's cells are in single or curly quotes: two in one row, or one in most rows.

    A lone name in quotes keeps them, and so does the apostrophe that keeps a cell from being a formula.
    """
    pattern = _quoted_cell(separator)
    lines = [line for line in text.split("\n") if line.strip()]
    quoted_cells = [sum(map(_holds_a_word, pattern.finditer(line))) for line in lines]
    return max(quoted_cells, default=0) > 1 or 2 * sum(quoted_cells) > len(lines)


def with_double_quotes(text: str, separator: str) -> str:
    """Return the table with CSV's quotes round each cell that has others."""

    def requoted(cell: re.Match[str]) -> str:
        if cell["text"] is None:
            return cell[0]
        return '"' + cell["text"].replace("''", "'").replace('"', '""') + '"'

    return _quoted_cell(separator).sub(requoted, text)


def _quoted_cell(separator: str) -> re.Pattern[str]:
    """Return the pattern of a whole cell in any quotes. Its group `text` is None for CSV's own."""
    mark = re.escape(separator)
    gap = "" if separator == " " else " *+"
    begins = rf"(?:^|(?<={mark})){gap}"
    ends = rf"{gap}(?={mark}|\r|$)"
    return re.compile(rf"{begins}(?:{_DOUBLE_QUOTED}|{_OTHERWISE_QUOTED}{ends})", re.MULTILINE)


def _holds_a_word(cell: re.Match[str]) -> bool:
    """Return whether a match of `_quoted_cell` is some text in other quotes than CSV's."""
    return bool(cell["text"]) and not needs_apostrophe(cell["text"])
