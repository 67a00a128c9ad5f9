"""The page's changes to a game. Each makes a version, or raises InputError and changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import NonNegativeInt

from ...analysis.compare.edits import edits_of
from ...analysis.simulation.bots import parse_bots
from ...games.deck import Row
from ...games.editing import rules, tiles
from ...games.editing.deck_list import own_heading_for, with_rows
from ...games.editing.draft import Draft
from ...games.editing.toml_text import Key
from ...games.errors import InputError, listed, quoted
from ...games.goals import WORDS
from ...games.reading.options import COLUMNS, ReadingOptions
from ...games.rule_types import write_words
from ...games.symbols import formula_name, symbol_columns
from ...reports.text.changes import rule_words
from ...reports.text.numbers import counted, with_players
from .registry import Go, edit
from .workspace import Loaded, Workspace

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
    what = f"{workspace.game.deck.shape.columns[side]} is {tiles.typed(value) or 'blank'}"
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
    if not symbol.isidentifier() or symbol in (*COLUMNS, *WORDS, *deck.symbols, *workspace.game.parameters):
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


def _change_rules(workspace: Workspace, draft: Draft, otherwise: str) -> None:
    """The label is the rule sheet's new sentences, where there are any."""
    old, new = workspace.game, draft.load()
    counts = [players for players in new.rules.players if players in old.rules.players]
    said = {
        rule_words(one).rstrip(".") + f" {with_players(one.players)}" * (one.players != counts): None
        for one in edits_of(old, new, counts).rules
        if one.sentence or one.old_sentence
    }
    now = Loaded(rules.with_goal_comments(draft, old, new), new)
    workspace.change(now, ". ".join(said) or otherwise, keeps_order=True)


@edit
def rule(workspace: Workspace, key: Key, value: str, players: int | None = None, entry: str = "") -> None:
    """`entry` is a new one for the table that `key` names."""
    key = (*key, entry) if entry else key
    draft = rules.with_rule(workspace.now.draft, key, value, players)
    _change_rules(workspace, draft, f"{'.'.join(key)} = {value}")


@edit
def mend_rules(workspace: Workspace, values: dict[str, str], players: int | None = None) -> None:
    draft = workspace.now.draft
    for name, value in values.items():
        draft = rules.with_rule(draft, (name,), value, players)
    _change_rules(workspace, draft, f"Set {listed(values)}")


@edit
def remove_entry(workspace: Workspace, key: Key) -> None:
    draft, ranked = rules.without_entry(workspace.now.draft, key), workspace.game.rules.tie_break
    if key[0] == "goals" and key[1].lower() in ranked:
        kept = tuple(name for name in ranked if name != key[1].lower())
        draft = rules.with_rule(draft, ("tie_break",), kept)
    _change_rules(workspace, draft, f"Removed {'.'.join(key)}")


@edit
def remove_exception(workspace: Workspace, key: Key, counts: list[int]) -> None:
    draft = workspace.now.draft
    for players in counts:
        draft = rules.without_exception(draft, key, players)
    _change_rules(workspace, draft, f"The usual {key[0]} {with_players(counts)}")


@edit
def add_goal(workspace: Workspace, name: str) -> None:
    game, draft, name = workspace.game, workspace.now.draft, tiles.typed(name)
    if name in game.rules.goals:
        raise InputError(f"There is a goal {quoted(name)} already. Give this one another name.")
    keys = {"of": write_words(tuple(game.deck.kinds[:1])) or "*", "when": "closed", "points": "tiles"}
    for key, value in keys.items():
        draft = rules.with_rule(draft, ("goals", name, key), value)
    _change_rules(workspace, draft, f"Added the goal {name}")


@edit
def parameter(workspace: Workspace, name: str, value: str) -> None:
    _change_rules(workspace, rules.with_parameter(workspace.now.draft, name, value), f"{name} = {value}")


@edit
def colour(workspace: Workspace, kind: str, value: str) -> None:
    _change_rules(workspace, rules.with_look(workspace.now.draft, kind, value), f"A new colour for {kind}")


@edit
def bot(workspace: Workspace, value: str) -> None:
    name = str(parse_bots([value])[0]) if ":" in value else parse_bots([value])[0].name
    _change_rules(workspace, workspace.now.draft.with_values({("bot",): name}), f"The {name} bot plays")


@edit
def answer(workspace: Workspace, setting: Literal["sheet", "start", "encoding", "only"], value: str) -> None:
    _read_with(workspace, {("reading", setting): value or None}, f"Read with {setting} = {value}")


@edit
def answer_columns(workspace: Workspace, columns: list[str] = [], no_count: bool = False) -> None:  # noqa: B006
    """`columns` has our name for each of the sheet's, or nothing."""
    named = [name for name in columns if name]
    if twice := [name for name in dict.fromkeys(named) if named.count(name) > 1]:
        raise InputError(f"Only one column can be {twice[0]}.")
    given: dict[str, object] = {"count": "none"} if no_count else {}
    given |= {name: number for number, name in enumerate(columns, 1) if name}
    if not given:
        raise InputError("Choose what a column holds, in the box above it.")
    ReadingOptions.parse({"columns": given})
    _read_with(workspace, {("reading", "columns", name): at for name, at in given.items()}, "Columns named")


@edit
def answer_word(workspace: Workspace, word: str, is_blank: bool) -> None:
    earlier = ReadingOptions.parse(workspace.now.draft.content.get("reading", {})).blank
    values: dict[Key, object] = (
        {("reading", "blank"): [*earlier, word]} if is_blank else {("reading", "same", word): word}
    )
    _read_with(workspace, values, f"{quoted(word)} means {'no route' if is_blank else 'a kind'}")
    if workspace.now.game:  # until now the deck was not as it was meant, so it is no baseline
        workspace.pin(workspace.index.current)


def _read_with(workspace: Workspace, values: dict[Key, object], label: str) -> None:
    """An answer may lead to another question."""
    now = Loaded(workspace.now.draft.with_values(values))
    if now.error and not hasattr(now.error, "setting"):
        raise now.error
    workspace.change(now, label)
