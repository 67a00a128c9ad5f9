"""CSV, TSV and TXT files."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from ..errors import InputError, Notice
from ..limits import MAX_ROWS, MAX_TEXT_BYTES
from ..square import SIDES
from .encodings import decode
from .grid import LAST_ROW, Grid, error_cell, unsaved_formula
from .packed import is_packed

_SEPARATORS = (",", ";", "\t")
_SPACES = "  "  # as a separator: any run of spaces and tabs
_RARE_SEPARATORS = ("|", ":", _SPACES, " ")  # also found inside cells, so every row must have as many
_SAMPLE_LINES, _SAMPLE_LETTERS = 300, 2000


def read_text(data: bytes, source: str, encoding: str, headings: Callable[[Grid], int]) -> Grid:
    """Split by the separator that the file declares, that shows most known `headings`, or that fits best."""
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(
            f"{source} is past the limit of {MAX_TEXT_BYTES // 2**20} MB of text. Keep only the deck list."
        )
    text, notices = decode(data, source, encoding)
    text = re.sub(r"\r*\n|\r", "\n", text).removesuffix("\x1a")
    if text.count("\n") > LAST_ROW + 1:
        raise InputError(f"{source} is past the limit of {MAX_ROWS:,} rows. Keep only the deck list.")
    if declared := re.match(r'\s*"?sep=(\\t|.)"?[,;\t ]*\n', text, re.IGNORECASE):
        separator, text = declared[1].replace("\\t", "\t"), text[declared.end() :]
    else:
        separator = _separator(text, headings)
    grid = _split(text, source, separator)
    if separator in _RARE_SEPARATORS:
        _check_even(grid, separator)
    grid.notices += [*notices, *_rows_in_quotes(grid, separator)]
    return grid


def _separator(text: str, headings: Callable[[Grid], int]) -> str:
    sample = "\n".join(line[0][:_SAMPLE_LETTERS] for line in islice(re.finditer(r".+", text), _SAMPLE_LINES))
    grids = {separator: _tried(sample, separator) for separator in _SEPARATORS}
    known = {separator: headings(grid) for separator, grid in grids.items()}
    best = max(_SEPARATORS, key=lambda separator: (known[separator], _fit(grids[separator])))
    if known[best] > 1:
        return best
    grids |= {separator: _tried(sample, separator) for separator in _RARE_SEPARATORS}
    rare = [separator for separator in _RARE_SEPARATORS if headings(grids[separator]) > 1]
    if even := [separator for separator in rare if not _odd_line(grids[separator])]:
        return even[0]
    if known[best] or _fit(grids[best])[0]:
        return best
    return rare[0] if rare else _SPACES if _needs_splitting(grids[_SPACES]) else best


def _needs_splitting(by_spaces: Grid) -> bool:
    """Four words to a line read the same as one column of packed sides. More do not, nor does `4 CRFR`."""
    width = _fit(by_spaces)[1]
    columns = ([line[column] for line in by_spaces.lines] for column in range(width))
    return width > SIDES or any(is_packed(cells) and "".join(cells).isupper() for cells in columns)


def _tried(sample: str, separator: str) -> Grid:
    try:
        return _split(sample, "", separator, careful=False)
    except InputError:  # met again, with its row, when the whole file is split
        return Grid("")


def _fit(grid: Grid) -> tuple[int, int]:
    """How many rows have several cells, if most do, and their usual width."""
    widths = [len(line.cells) for line in grid.lines if len(line.cells) > 1]
    if 2 * len(widths) < len(grid.lines) or not widths:
        return 0, 0
    return len(widths), Counter(widths).most_common(1)[0][0]


def _odd_line(grid: Grid) -> int:
    """The first row whose width is not that of the first wide row, or 0. Comments do not count."""
    lines = [line for line in grid.lines if not line[0].startswith(("# ", "//"))]
    widest = max((len(line.cells) for line in lines), default=0)
    wide = next((index for index, line in enumerate(lines) if len(line.cells) >= min(4, widest)), 0)
    return next((line.number for line in lines[wide:] if len(line.cells) != len(lines[wide].cells)), 0)


def _check_even(grid: Grid, separator: str) -> None:
    if row := _odd_line(grid):
        name = "spaces" if separator.isspace() else f"'{separator}'"
        raise InputError(
            f"{grid.source}, row {row}: the cells are separated by {name}, and this row has another number "
            "of them than the rows above, so it is not clear which is which. Separate them by commas or tabs."
        )


def _rows_in_quotes(grid: Grid, separator: str) -> Iterator[Notice]:
    """Two stray quotes, such as inch marks, make one cell of all the rows between them."""
    for line in grid.lines if separator in _SEPARATORS else ():
        inner = (text for cell in line.cells if "\n" in cell for text in cell.split("\n"))
        if any(text.count(separator) >= max(len(line.cells), SIDES) - 1 for text in inner):
            yield Notice(
                "tile-left-out",
                f'{grid.source}, row {line.number}: a quote (") opens here and closes on a later line, so '
                "what look like rows of tiles are read as one cell. If they are tiles, remove the quotes.",
            )


def _split(text: str, source: str, separator: str, careful: bool = True) -> Grid:
    grid = Grid(source)
    if separator == _SPACES:
        text = re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))
    for number, cells in enumerate(_records(text, source, separator, careful), 1):
        if any(cells):
            grid.add(number, map(_cell, cells))
        if grid.too_large:
            break
    return grid


def _records(text: str, source: str, separator: str, careful: bool) -> Iterator[list[str]]:
    lines: list[str] = []  # of the record being read

    def reader(given: Iterator[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(given, delimiter=separator[0], skipinitialspace=separator != " ", strict=strict)

    def remembered() -> Iterator[str]:
        for line in io.StringIO(text):
            lines.append(line)
            yield line

    number = 1
    try:
        for cells in reader(remembered(), strict=False):
            if careful and any("\n" in cell for cell in cells):  # a stray quote would swallow rows
                next(
                    reader((re.sub(r'" +', '"', line) if separator != " " else line for line in lines), True)
                )
            yield cells
            lines.clear()
            number += 1
    except (csv.Error, ValueError):
        raise InputError(
            f'{source}, row {number}: a cell here is far too long, or opens a quote (") that is not closed. '
            "Shorten it, or close the quote."
        ) from None


def _cell(cell: str) -> str:
    text = cell.strip()
    if not text.startswith(("#", "=")):
        return cell
    if re.fullmatch("#{3,}", text):  # how a number too wide for its column is shown
        return error_cell(text)
    if kept_as_text := re.fullmatch(r'="([^"]*)"', text):  # how exports keep the zeros of 0101
        return kept_as_text[1]
    return unsaved_formula(text) if re.fullmatch(r"=[\w(].*", text) and text.isprintable() else cell
