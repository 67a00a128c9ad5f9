"""A board, read from the text of the rule `board`: its cells, marks and printed tiles."""

from typing import NamedTuple

from .shapes import ORIGIN

PLAIN = "."
NO_CELL = "#"
OPENING = "@"


class Printed(NamedTuple):
    """A tile that is printed on the board."""

    name: str  # of its row, as the board writes it; see `names`
    rotation: int


def rows_of(text):
    """Return the words of each line that has any, from north to south."""
    return [line.split() for line in text.splitlines() if line.split()]


def read_printed(word):
    """Return the tile that a word such as "[harbour:1]" prints, or None for any other word."""
    if not (word.startswith("[") and word.endswith("]")):
        return None
    name, _, rotation = word[1:-1].partition(":")
    return Printed(name, int(rotation or 0))


def printed_on(text):
    """Return the printed tiles of a board, in reading order."""
    return [printed for word in text.split() if (printed := read_printed(word))]


def has_opening_tile(text):
    """Return whether a table with this `board` has an opening tile, as one without a board does."""
    return not text or OPENING in text.split()


class Board:
    """The cells of a board, placed so that the "@", or else the first printed tile, is at (0, 0)."""

    def __init__(self, text, shape):
        words = {}  # by cell, in reading order
        for row, line in enumerate(rows_of(text)):
            for column, word in enumerate(line):
                # A step in x takes a hexagon half a cell down, so every two columns y must go back by one.
                y = row - column // 2 if shape == "hex" else row
                words[column, y] = word
        openings = [cell for cell, word in words.items() if word == OPENING]
        printed_cells = [cell for cell, word in words.items() if read_printed(word)]
        origin_x, origin_y = (openings + printed_cells)[0]
        words = {(x - origin_x, y - origin_y): word for (x, y), word in words.items() if word != NO_CELL}
        self.cells = set(words)
        self.printed = {cell: read_printed(word) for cell, word in words.items() if read_printed(word)}
        self.empty_at_start = self.cells - {ORIGIN, *self.printed}
        self.marks = {cell: words[cell] for cell in self.empty_at_start if words[cell] != PLAIN}
