"""A board: the cells that tiles may lie on, their marks, and the tiles that are printed on it.

The rule `board` draws it as rows of words, which docs/rules.md explains under Boards.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..errors import InputError, did_you_mean, quoted
from ..limits import MAX_BOARD_SIDE, MAX_MARKS
from ..tiles.deck import Deck, Row, named
from ..tiles.edges import kind_name
from ..tiles.faces import Face
from ..tiles.shapes import HEX, Cell, Shape

PLAIN = "."
NO_CELL = "#"
OPENING = "@"

_PRINTED = re.compile(r"\[(?P<name>.+?)(:(?P<rotation>[0-9]{1,9}))?\]")


class Printed(NamedTuple):
    """A tile that is printed on a board, by its name as the board has it, and turned clockwise by sides."""

    cell: Cell
    name: str
    rotation: int


class PrintedTile(NamedTuple):
    """A printed tile with its row of the deck list. `rotation` turns the row as it is written."""

    cell: Cell
    row: Row
    rotation: int

    @property
    def face(self) -> Face:
        """Return the tile as it lies."""
        return self.row.face.turned(self.rotation)


@dataclass(frozen=True)
class Board:
    """A board's cells as (x, y), where (0, 0) is the opening tile's or else the first printed tile's.

    Attributes:
        cells: Every cell, as one reads, with those of the opening tile and the printed tiles.
        marks: The mark of each cell that has one.
        printed: The printed tiles, as one reads.
        has_opening: Whether an opening tile lies at (0, 0).
    """

    cells: tuple[Cell, ...]
    marks: Mapping[Cell, str]
    printed: tuple[Printed, ...]
    has_opening: bool

    @property
    def mark_names(self) -> list[str]:
        """Return the different marks, in the order in which the engine numbers them."""
        return sorted(set(self.marks.values()))

    @property
    def empty_cells(self) -> int:
        """Return how many cells have no tile when play begins."""
        return len(self.cells) - len(self.printed) - self.has_opening

    @cached_property
    def printed_copies(self) -> Counter[str]:
        """Return how many times each row is printed, by its `printed_name`."""
        return Counter(printed_name(printed.name) for printed in self.printed)

    def printed_tiles(self, deck: Deck) -> list[PrintedTile]:
        """Return the printed tiles with their rows. Raise InputError for one that the deck cannot give."""
        names = dict.fromkeys(printed.name for printed in self.printed)
        rows = {name: _row_called(name, deck) for name in names}
        sides = deck.shape.sides
        for _, name, rotation in self.printed:
            if rotation >= sides:
                raise InputError(
                    f"board: {quoted(f'[{name}:{rotation}]')} is turned a whole turn or more. The number "
                    f"counts sides clockwise, so give one from 0 to {sides - 1}."
                )
        return [PrintedTile(cell, rows[name], rotation) for cell, name, rotation in self.printed]


def printed_name(name: str) -> str:
    """Return a row's name as a board spells it: in small letters, and with _ for each space."""
    return kind_name(name).replace(" ", "_")


def _row_called(name: str, deck: Deck) -> Row:
    """Return the one row of count above 0 that a board prints as `name`, or raise InputError."""
    rows = [row for row in deck.rows if printed_name(row.name) == printed_name(name)]
    in_use = [row for row in rows if row.count]
    if len(in_use) == 1:
        return in_use[0]
    place = f"board: {quoted(f'[{name}]')}"
    if in_use:
        raise InputError(f"{place} names {named(in_use)} of {deck.source}. Give each its own name.")
    if rows:
        raise InputError(f"{place} names {named(rows)} of {deck.source}, whose count is 0. Make it 1.")
    hint = did_you_mean(printed_name(name), (printed_name(row.name) for row in deck.rows if row.count))
    hint = hint or " Write a row's name, with _ for each space, and after any colon a number."
    raise InputError(f"{place} is no row of {deck.source}.{hint}")


def read_board(value: object) -> str:
    """Return one spelling of a board, with its columns lined up, or raise InputError if it is unsound.

    `value` is a text or a list of rows. With no words in it there is no board, which is an empty text.
    """
    if isinstance(value, list | tuple) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise ValueError("not a text")
    rows = [words for line in value.splitlines() if (words := line.split())]
    if not rows:
        return ""
    columns = max(map(len, rows))
    for number, what in ((len(rows), "rows"), (columns, "columns")):
        if number > MAX_BOARD_SIDE:
            raise InputError(f"it has {number:,} {what}, and the limit is {MAX_BOARD_SIDE}. Use fewer.")
    _check_words(rows)
    rows = [words + [NO_CELL] * (columns - len(words)) for words in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(" ".join(map(str.ljust, words, widths)).rstrip() for words in rows)


def _check_words(rows: list[list[str]]) -> None:
    """Raise InputError for a word that cannot be meant, or unless play has one place to begin from."""
    places = [
        (word, f"row {row}, column {column}")
        for row, words in enumerate(rows, 1)
        for column, word in enumerate(words, 1)
    ]
    for word, place in places:
        if not _is_mark(word):
            continue
        if word.startswith("[") or word.endswith("]"):
            raise InputError(
                f"{place}: {quoted(word)} is half of a printed tile. Write it as one word, with _ for each "
                "space: [old_tower] or [old_tower:1]."
            )
        if set(word) <= {PLAIN, NO_CELL, OPENING, "…"}:
            raise InputError(f"{place}: {quoted(word)} would be one cell. Put a space between cells: . . @")
    openings = [place for word, place in places if word == OPENING]
    if len(openings) > 1:
        raise InputError(
            f"there is an @ at {openings[0]} and another at {openings[1]}, but a table has one opening tile. "
            "Print the others, by a row's name in brackets: [tower]."
        )
    if not openings and not any(_PRINTED.fullmatch(word) for word, _ in places):
        raise InputError(
            "it has no tile to lay against. Write @ where the opening tile lies, or print one: [tower]."
        )
    if len({kind_name(word) for word, _ in places if _is_mark(word)}) > MAX_MARKS:
        raise InputError(f"it is past the limit of {MAX_MARKS} different marks. Use fewer.")


def _is_mark(word: str) -> bool:
    """Return whether a word of a board is a mark, as any is that has no other meaning."""
    return word not in (PLAIN, NO_CELL, OPENING) and not _PRINTED.fullmatch(word)


@lru_cache(maxsize=64)
def board_from(text: str, shape: Shape) -> Board:
    """Return the board that `read_board` spelt as `text`, for tiles of this shape."""
    # Hexagons are drawn with every second column half a cell lower, but lie in axial coordinates.
    words = {
        (column, row - column // 2 if shape == HEX else row): word
        for row, line in enumerate(text.splitlines())
        for column, word in enumerate(line.split())
        if word != NO_CELL
    }
    openings = [cell for cell, word in words.items() if word == OPENING]
    origin_x, origin_y = (openings or [cell for cell, word in words.items() if _PRINTED.fullmatch(word)])[0]
    words = {(x - origin_x, y - origin_y): word for (x, y), word in words.items()}
    printed = tuple(
        Printed(cell, parts["name"], int(parts["rotation"] or 0))
        for cell, word in words.items()
        if (parts := _PRINTED.fullmatch(word))
    )
    marks = {cell: kind_name(word) for cell, word in words.items() if _is_mark(word)}
    return Board(tuple(words), marks, printed, has_opening=bool(openings))
