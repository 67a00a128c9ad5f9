"""These actions change the deck. Each makes a version, or raises InputError and changes nothing.

`tile` is always a row's number in the deck, from 0. A strand is the ends of one kind that are joined inside a
tile, and is given by its number among the tile's strands. A `Go` is the changes to the tab's address.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import NonNegativeInt

from ....games.editing import tiles
from ....games.editing.deck_list import own_heading_for, with_rows
from ....games.errors import InputError, quoted
from ....games.formulas.parser import formula_name
from ....games.formulas.words import WORDS
from ....games.reading.header_words import is_reserved
from ....games.reading.options import COLUMNS, ReadingOptions
from ....games.reading.provenance import layout_of
from ....games.reading.rows.edge_words import EdgeWords
from ....games.tiles.deck import Row
from ....games.tiles.symbols import symbol_columns
from ....reports.text.numbers import counted
from ..loaded import Loaded
from ..workspace import Workspace
from .registry import Go, edit

RowNumber = NonNegativeInt  # a row's place in the deck


def _change_rows(workspace: Workspace, rows: Sequence[Row], label: str) -> None:
    """Make a version whose deck has these rows."""
    game = workspace.game
    now = Loaded(*with_rows(workspace.now.draft, game, rows))
    # No action reorders rows, so their numbers move only when one is added or removed.
    workspace.change(now, label, keeps_order=len(rows) == len(game.deck.rows))


def _change_row(workspace: Workspace, tile: int, change: Callable[[Row], Row], outcome: str) -> None:
    """Make a version with one row changed, unless it stays the same. `outcome` goes into the label."""
    rows = list(workspace.game.deck.rows)
    old = rows[tile]
    rows[tile] = change(old)
    if rows[tile] != old:
        _change_rows(workspace, rows, f"{old.name}: {outcome}")


@edit
def count(workspace: Workspace, tile: RowNumber, value: str = "", step: int = 0) -> None:
    """Set a row's copies to `value`, which may be a formula, or else change them by `step`."""
    game = workspace.game
    old = game.deck.rows[tile]
    new = tiles.with_count(old, str(max(old.count + step, 0)) if step else value, game.parameters)
    _change_row(workspace, tile, lambda _: new, f"from {old.count} to {counted(new.count, 'copy', 'copies')}")


@edit
def rename(workspace: Workspace, tile: RowNumber, value: str) -> None:
    """Give a row another name."""
    if not (name := tiles.typed(value)):
        raise InputError("A tile needs a name.")
    _change_row(workspace, tile, lambda row: replace(row, name=name), f"renamed {name}")


@edit
def edge(workspace: Workspace, tile: RowNumber, side: NonNegativeInt, value: str) -> None:
    """Set a side's edge. The list's own words, such as 0 for a blank, mean what they do there."""
    game = workspace.game
    layout = layout_of(game)
    reading = layout.reading if layout else ReadingOptions()
    value = EdgeWords(reading, ()).edge(tiles.typed(value))
    outcome = f"{game.deck.shape.columns[side]} is {value or 'blank'}"
    _change_row(workspace, tile, lambda row: tiles.with_edge(row, side, value), outcome)


@edit
def join(workspace: Workspace, tile: RowNumber, strand: NonNegativeInt, other: NonNegativeInt) -> None:
    """Join two of a tile's strands, by their places among them."""
    _change_row(workspace, tile, lambda row: tiles.joined(row, strand, other), "strands joined")


@edit
def part(workspace: Workspace, tile: RowNumber, strand: NonNegativeInt, end: tuple[int, int]) -> None:
    """Part one end from its strand. `end` is a side and a lane."""
    _change_row(workspace, tile, lambda row: tiles.parted(row, strand, end), "a strand parted")


@edit
def mark(workspace: Workspace, tile: RowNumber, strand: NonNegativeInt, value: str) -> None:
    """Give a strand's end a knot or a fray, or neither if `value` is empty."""
    _change_row(
        workspace, tile, lambda row: tiles.marked(row, strand, value), f"an end is {value or 'plain'}"
    )


@edit
def points(workspace: Workspace, tile: RowNumber, value: str) -> None:
    """Set the points for laying a tile."""
    _change_row(
        workspace, tile, lambda row: tiles.with_points(row, value), f"worth {tiles.typed(value) or 0}"
    )


@edit
def cell(workspace: Workspace, tile: RowNumber, column: str, value: str) -> None:
    """Set a row's cell in one of the designer's own columns, such as a symbol's."""
    heading = own_heading_for(workspace.game.deck, tiles.typed(column))
    outcome = f"{heading} is {tiles.typed(value) or 'empty'}"
    _change_row(workspace, tile, lambda row: tiles.with_own_cell(row, heading, value), outcome)


@edit
def add_symbol(workspace: Workspace, tile: RowNumber, name: str) -> None:
    """Add a column for a new symbol, with one on this tile."""
    symbol = formula_name(tiles.typed(name))
    deck = workspace.game.deck
    is_taken = is_reserved(symbol) or symbol in (*COLUMNS, *WORDS, *deck.symbols, *workspace.game.parameters)
    if is_taken or not symbol.isidentifier():
        raise InputError(f"{quoted(name)} cannot name a new symbol. Use a word of your own, such as coins.")
    # A domino has a column for each half, and the symbol goes on the first.
    first, *others = symbol_columns(symbol, deck.rows[tile].face)
    cells = ((first, "1"), *((other, "0") for other in others))
    _change_row(workspace, tile, lambda row: replace(row, extra=(*row.extra, *cells)), f"has {symbol}")


@edit
def lock(workspace: Workspace, tile: RowNumber, value: bool) -> None:
    """Say whether a search must leave a row's count alone."""
    _change_row(workspace, tile, lambda row: tiles.with_lock(row, value), "locked" if value else "unlocked")


@edit
def start(workspace: Workspace, tile: RowNumber, value: bool) -> None:
    """Say whether this row opens the table. No other does afterwards."""
    rows = [
        replace(row, start=value and number == tile) for number, row in enumerate(workspace.game.deck.rows)
    ]
    _change_rows(workspace, rows, f"{rows[tile].name if value else 'A random tile'} opens the table")


@edit
def add_tile(workspace: Workspace, tile: RowNumber | None = None) -> Go:
    """Add a copy of a row just after it, or else a new row at the end, and open that."""
    deck = workspace.game.deck
    rows = list(deck.rows)
    position = len(rows) if tile is None else tile + 1
    rows.insert(position, tiles.new_row(deck) if tile is None else tiles.copy_of(rows[tile], deck))
    _change_rows(workspace, rows, f"Added {rows[position].name}")
    return {"tile": position, "page": None, "find": None, "side": None}


@edit
def remove_tile(workspace: Workspace, tile: RowNumber) -> Go:
    """Take a row out of the deck, and close its editor."""
    rows = list(workspace.game.deck.rows)
    if len(rows) == 1:
        raise InputError("A deck needs a tile. Add another before you remove this one.")
    name = rows.pop(tile).name
    _change_rows(workspace, rows, f"Removed {name}")
    return {"tile": None, "side": None}
