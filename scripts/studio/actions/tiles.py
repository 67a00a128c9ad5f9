"""Changes to the deck. Each makes a version, or raises InputError and changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import NonNegativeInt

from ....games.editing import tiles
from ....games.editing.deck_list import own_heading_for, with_rows
from ....games.errors import InputError, quoted
from ....games.formulas.parser import formula_name
from ....games.reading.columns.header_words import is_reserved
from ....games.reading.options import COLUMNS, ReadingOptions
from ....games.reading.rows.edge_words import EdgeWords
from ....games.rules.goals import WORDS
from ....games.tiles.deck import Row
from ....games.tiles.symbols import symbol_columns
from ....reports.text.numbers import counted
from ..workspace import Loaded, Workspace
from .registry import Go, edit

Tile = NonNegativeInt  # a row's place in the deck


def _change_rows(workspace: Workspace, rows: Sequence[Row], label: str) -> None:
    game = workspace.game
    now = Loaded(*with_rows(workspace.now.draft, game, rows))
    workspace.change(now, label, keeps_order=len(rows) == len(game.deck.rows))


def _change_row(workspace: Workspace, tile: int, change: Callable[[Row], Row], what: str) -> None:
    rows = list(workspace.game.deck.rows)
    old, rows[tile] = rows[tile], change(rows[tile])
    if rows[tile] != old:
        _change_rows(workspace, rows, f"{old.name}: {what}")


@edit
def count(workspace: Workspace, tile: Tile, value: str = "", step: int = 0) -> None:
    game = workspace.game
    old = game.deck.rows[tile]
    new = tiles.with_count(old, str(max(old.count + step, 0)) if step else value, game.parameters)
    _change_row(workspace, tile, lambda _: new, f"from {old.count} to {counted(new.count, 'copy', 'copies')}")


@edit
def rename(workspace: Workspace, tile: Tile, value: str) -> None:
    if not (name := tiles.typed(value)):
        raise InputError("A tile needs a name.")
    _change_row(workspace, tile, lambda row: replace(row, name=name), f"renamed {name}")


@edit
def edge(workspace: Workspace, tile: Tile, side: NonNegativeInt, value: str) -> None:
    """The list's own words, such as 0 for a blank, mean what they do there."""
    game = workspace.game
    reading = game.recipe.layout.reading if game.recipe and game.recipe.layout else ReadingOptions()
    value = EdgeWords(reading, ()).edge(tiles.typed(value))
    what = f"{game.deck.shape.columns[side]} is {value or 'blank'}"
    _change_row(workspace, tile, lambda row: tiles.with_edge(row, side, value), what)


@edit
def join(workspace: Workspace, tile: Tile, strand: NonNegativeInt, other: NonNegativeInt) -> None:
    _change_row(workspace, tile, lambda row: tiles.joined(row, strand, other), "strands joined")


@edit
def part(workspace: Workspace, tile: Tile, strand: NonNegativeInt, end: tuple[int, int]) -> None:
    _change_row(workspace, tile, lambda row: tiles.parted(row, strand, end), "a strand parted")


@edit
def mark(workspace: Workspace, tile: Tile, strand: NonNegativeInt, value: str) -> None:
    _change_row(
        workspace, tile, lambda row: tiles.marked(row, strand, value), f"an end is {value or 'plain'}"
    )


@edit
def points(workspace: Workspace, tile: Tile, value: str) -> None:
    _change_row(
        workspace, tile, lambda row: tiles.with_points(row, value), f"worth {tiles.typed(value) or 0}"
    )


@edit
def cell(workspace: Workspace, tile: Tile, column: str, value: str) -> None:
    """One of the designer's own columns, such as a symbol."""
    heading = own_heading_for(workspace.game.deck, tiles.typed(column))
    what = f"{heading} is {tiles.typed(value) or 'empty'}"
    _change_row(workspace, tile, lambda row: tiles.with_own_cell(row, heading, value), what)


@edit
def add_symbol(workspace: Workspace, tile: Tile, name: str) -> None:
    """A new column, with one on this tile."""
    symbol, deck = formula_name(tiles.typed(name)), workspace.game.deck
    is_taken = is_reserved(symbol) or symbol in (*COLUMNS, *WORDS, *deck.symbols, *workspace.game.parameters)
    if is_taken or not symbol.isidentifier():
        raise InputError(f"{quoted(name)} cannot name a new symbol. Use a word of your own, such as coins.")
    first, *others = symbol_columns(symbol, deck.rows[tile].face)
    cells = ((first, "1"), *((other, "0") for other in others))
    _change_row(workspace, tile, lambda row: replace(row, extra=(*row.extra, *cells)), f"has {symbol}")


@edit
def lock(workspace: Workspace, tile: Tile, value: bool) -> None:
    _change_row(workspace, tile, lambda row: tiles.with_lock(row, value), "locked" if value else "unlocked")


@edit
def start(workspace: Workspace, tile: Tile, value: bool) -> None:
    rows = [replace(row, start=value and at == tile) for at, row in enumerate(workspace.game.deck.rows)]
    _change_rows(workspace, rows, f"{rows[tile].name if value else 'A random tile'} opens the table")


@edit
def add_tile(workspace: Workspace, tile: Tile | None = None) -> Go:
    """A copy of that one, after it; or else a new one, at the end."""
    deck = workspace.game.deck
    rows, at = list(deck.rows), len(deck.rows) if tile is None else tile + 1
    rows.insert(at, tiles.new_row(deck) if tile is None else tiles.copy_of(rows[tile], deck))
    _change_rows(workspace, rows, f"Added {rows[at].name}")
    return {"tile": at, "page": None, "find": None, "side": None}


@edit
def remove_tile(workspace: Workspace, tile: Tile) -> Go:
    rows = list(workspace.game.deck.rows)
    if len(rows) == 1:
        raise InputError("A deck needs a tile. Add another before you remove this one.")
    name = rows.pop(tile).name
    _change_rows(workspace, rows, f"Removed {name}")
    return {"tile": None, "side": None}
