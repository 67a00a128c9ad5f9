"""Which row of a grid is its header."""

from collections.abc import Iterable
from functools import lru_cache

from ..edges import kind_name
from .cells import could_be_count, is_comment
from .grid import Grid, Line
from .headers import COLUMN_WORDS, KNOWN, MIXABLE_SIDES, SIDE_SETS, header_word
from .options import Reading
from .side_order import heads_by_order

NO_COLUMN = ("none", "", "0")  # as the value of a `columns` entry
HEADER_WITHIN = 200  # rows that are not empty


@lru_cache(maxsize=4096)
def is_known(header: str) -> bool:
    """Whether this is a word that heads some part of a tile."""
    return header_word(header) in KNOWN or heads_by_order(header)


def headers_named(reading: Reading) -> set[str]:
    """The headers that `columns` gives, as opposed to numbers."""
    given = map(kind_name, reading.columns.values())
    return {name for name in given if not name.isdecimal() and name not in NO_COLUMN}


def find_header(lines: list[Line], reading: Reading) -> Line | None:
    """The first row that has every header named in `columns`, or else the best that heads all four sides."""
    lines, named = lines[:HEADER_WITHIN], headers_named(reading)
    if named:
        return next((line for line in lines if named <= set(map(kind_name, line.cells))), None)
    for heads in (heads_sides, _heads_packed_sides):
        if headers := [line for line in lines if heads(line)]:  # a note above it may name the sides too
            return max(headers, key=lambda line: (known_headings(line, reading), not is_comment(line)))
    return None


def find_partial_header(lines: list[Line], reading: Reading) -> Line | None:
    """The row that is most like a header, though it lacks something."""
    lines = [line for line in lines[:HEADER_WITHIN] if known_words(line.cells)]
    best = max(lines, key=lambda line: known_headings(line, reading), default=None)
    return best if best and known_headings(best, reading) >= 2 else None


def known_headings(line: Line, reading: Reading) -> int:
    named = set(map(kind_name, reading.columns.values()))
    return len({cell for cell in line.cells if cell and (is_known(cell) or kind_name(cell) in named)})


def known_words(cells: Iterable[str]) -> int:
    """Known headings but for single letters, which may be kinds, bare or as in S:+."""
    return sum(is_known(cell) and len(header_word(cell)) > 1 for cell in cells)


def heads_sides(line: Line) -> bool:
    words = set(map(header_word, line.cells))
    mixed = all(words.intersection(side) for side in zip(*MIXABLE_SIDES, strict=True))
    return mixed or any(words.issuperset(sides) for sides in SIDE_SETS)


def _heads_packed_sides(line: Line) -> bool:
    """A title, a note or a tile may hold the same word, so another known word is the surest sign."""
    known = [cell for cell in line.cells if is_known(cell)]
    packed = any(header_word(cell) in COLUMN_WORDS["edges"] or heads_by_order(cell) for cell in known)
    if not packed:
        return False
    like_tile = sum(len(cell) > 1 for cell in known) < 2 and any(map(could_be_count, line.cells))  # x,3,NESW
    return not like_tile and (len(known) > 1 or header_word(known[0]) != "edge")


def with_upper_headings(header: Line, grid: Grid) -> Line:
    """A header in two rows has 'Edges' over N, E, S and W, and its other words in the upper row."""
    upper = next((line for line in grid.lines if line.number == header.number - 1), Line(0, []))
    if sum(map(is_known, upper.cells)) < 2:
        return header
    width = max(len(header.cells), len(upper.cells))
    return Line(header.number, [header[column] or upper[column] for column in range(width)])
