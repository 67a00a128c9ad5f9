"""This shows a deck as `check` does: in the terminal, and as JSON.

A design is all the rows that are one tile once turned as the rules allow. An end is where a road, field or
the like meets a tile's side. `setups` are the game at each player count that can be played, and there is
always at least one. The first one's rules decide the designs and what matches.
"""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from ... import __version__
from ...games.checks.supply import EdgeSupply, Matching, ends_tendency, tiles_by_ends
from ...games.errors import Notice, listed, plural, quoted
from ...games.formulas.parser import formula_name
from ...games.game import Game
from ...games.rules.rule_types import players_in_words
from ...games.rules.settings import write_value
from ...games.setup import Setup
from ...games.tiles.deck import Deck, Row
from ...games.tiles.edges import write_edge
from ...games.tiles.pictures import image_heading
from ...games.tiles.shapes import SQUARE
from .console import show

MOST_ROWS = 100  # of a table in the terminal
_MOST_COLUMNS = 12  # that one sentence names


def deck_summary(game: Game, setups: Sequence[Setup], notices: Sequence[Notice]) -> dict[str, Any]:
    """Return what `check --json` prints, given the game's playable `setups` and the `notices` about it."""
    deck = game.deck
    return {
        "format": 1,
        "version": __version__,
        "game": game.name,
        "tiles": game.size,
        "designs": len(setups[0].designs),
        "shape": deck.shape.name,
        "kinds": deck.kinds,
        "sites": deck.sites,
        "symbols": _symbols(deck),
        "ranks": _ranks(deck),
        "players": [setup.players for setup in setups],
        "bot": game.bot,
        "left_out": list(game.left_out),
        "rules": game.rules.to_json(),
        "deck": [row.to_json() for row in deck.rows],
        "edges": [
            {
                "edge": write_edge(supply.edge),
                "sides": [deck.shape.side_names[side] for side in supply.sides],
                "demand": supply.demand,
                "supply": supply.supply,
                "tiles_that_fit": supply.tiles,
            }
            for supply in Matching(deck, setups[0].rules).supplies()
        ],
        "open_ends_per_tile": ends_tendency(deck)[0],
        "warnings": [{"code": notice.code, "text": notice.text} for notice in notices if notice.warning],
        "notes": [{"code": notice.code, "text": notice.text} for notice in notices if not notice.warning],
    }


def show_deck(game: Game, setups: Sequence[Setup]) -> None:
    """Print how a game was read: its size, its rows, and how well its edges are supplied."""
    deck = game.deck
    shape = f" ({deck.shape.plural})" if deck.shape != SQUARE else ""
    sizes = f"{_many(game.size, 'tile')}{shape}, {_many(len(setups[0].designs), 'design')}"
    show(
        f"{game.title or game.name}: {sizes}, for {players_in_words(setup.players for setup in setups)}",
        "bold",
    )
    if game.origin:
        show(game.origin)
    if game.left_out:
        show(f"Left out: {'; '.join(game.left_out)}")
    _show_rules_by_players(game, setups)
    show_rows(deck)
    show(f"Kinds: {', '.join(deck.kinds) or 'none'}.")
    if deck.sites:
        show(f"Sites: {', '.join(deck.sites)}.")
    if symbols := _symbols(deck):
        show(f"Symbols in all: {', '.join(f'{name} {total:,}' for name, total in symbols.items())}.")
    if ranks := _ranks(deck):
        show(f"Ranks: {ranks[0]:,} to {ranks[-1]:,}." if len(ranks) > 1 else f"Ranks: {ranks[0]:,}.")
    _show_opening(setups[0])
    _show_supplies(Matching(deck, setups[0].rules).supplies(), game)
    change, tendency = ends_tendency(deck)
    spread = [f"{tiles:,} with {ends}" for ends, tiles in enumerate(tiles_by_ends(deck)) if tiles]
    show(f"Tiles by their number of ends: {listed(spread)}.")
    show(
        f"Laid against one end, the average tile changes the open ends by {change:+.2f}.\n"
        f"The deck {tendency}.\n"
    )


def _show_opening(setup: Setup) -> None:
    """Print what is there before the first turn: any board and cards, and the opening tile."""
    rules = setup.rules
    if setup.board:
        show(f"Board, with {_many(setup.board.empty_cells, 'empty cell')}:")
        for line in rules.board.splitlines():
            show(f"  {line}")
    if setup.printed_rows:
        names = listed((row.name for row in setup.printed_rows), _MOST_COLUMNS)
        show(f"Printed on the board, and so not in the pile: {names}.")
    if rules.cards:
        names = listed((goal.name for goal in rules.cards), len(rules.cards))
        show(f"Cards: {names}; {rules.shared_cards} shared, and {rules.secret_cards} secret for each player.")
    if not setup.has_opening:
        opening = "none, since the board has no @"
    else:
        opening = setup.deck.start.name if setup.deck.start else "any, since no row is marked as start"
    show(f"Opening tile: {opening}.\n")


def _symbols(deck: Deck) -> dict[str, int]:
    """Return the copies of each symbol in the whole deck, with 0 for a column that has none."""
    # `read` says which of the designer's own columns the rules use, and is the same for every row.
    return dict.fromkeys(sorted(deck.rows[0].read.symbols), 0) | deck.symbol_totals


def _ranks(deck: Deck) -> list[int]:
    """Return the different ranks of the tiles that can come into a draft's line, in order.

    The opening tile never does. There are none unless the rules read the column of ranks.
    """
    return sorted({row.rank for row in deck.rows if row.count and row.read.rank and not row.start})


def _many(number: int, thing: str) -> str:
    """Return a number with its noun. The reports' `counted` would bring in NumPy, which `check` is spared."""
    return f"{number:,} {plural(thing, number)}"


def _show_rules_by_players(game: Game, setups: Sequence[Setup]) -> None:
    """Print the rules that hold only at some player counts, with like counts together."""
    counts_by_rules: dict[str, list[int]] = {}
    for setup in setups:
        if exceptions := game.rules_by_players.get(setup.players):
            rules = ", ".join(f"{key}={write_value(value)}" for key, value in exceptions.items())
            counts_by_rules.setdefault(rules, []).append(setup.players)
    for rules, counts in counts_by_rules.items():
        show(f"With {players_in_words(counts)}: {rules}.")


def _show_columns(deck: Deck) -> None:
    """Print which columns were read under another name, and which play no part."""
    read = deck.rows[0].read
    columns = {**deck.columns, **deck.renamed_columns}
    # A column whose own label has our name in it needs no explaining.
    renamed = [
        f"{name} from column {label}" for name, label in columns.items() if name not in formula_name(label)
    ]
    if renamed:
        show(f"Read {listed(renamed, most=_MOST_COLUMNS)}.")
    headings = dict.fromkeys(heading for row in deck.rows for heading, _ in row.extra)
    if pictures := image_heading(deck):
        show(f"Pictures are read from column {quoted(pictures)}.")
    if unused := [heading for heading in headings if not read.has(heading) and heading != pictures]:
        show(f"Columns that play no part: {listed(map(quoted, unused), most=_MOST_COLUMNS)}.")


def show_rows(deck: Deck) -> None:
    """Print how the columns were read, and then the rows, without the columns that are empty in them all."""
    _show_columns(deck)
    show()
    cells = [_cells_of(row) for row in deck.rows[:MOST_ROWS]]
    optional = dict.fromkeys(("strands", "site", *cells[0].get("symbols", ()), "rank", "points", "tags"))
    headings = ["name", "count", *deck.shape.columns]
    headings += [name for name in optional if any(row.get(name) for row in cells)]
    rows = [[str(row[name]) for name in headings] for row in cells]
    _show_table(headings, rows, ("count", "rank", "points"), len(deck.rows))


def _cells_of(row: Row) -> dict[str, Any]:
    """Return what the table shows of a row, by heading."""
    saved = row.to_json()
    return {
        **saved,
        **saved.get("symbols", {}),
        "count": f"{row.formula} = {row.count}" if row.formula else row.count,
        "points": row.points or "",
        "tags": " ".join(row.tags),
    }


def _show_supplies(supplies: Sequence[EdgeSupply], game: Game) -> None:
    """Print, for each edge, how many sides show it and how many could meet it."""
    deck = game.deck
    tiles = game.size
    headings = ["edge", "sides that show it", "sides that match it", "tiles that fit"]
    rows = []
    for supply in supplies[:MOST_ROWS]:
        letters = [deck.shape.letters[side] for side in supply.sides]
        # Where tiles may not turn every way, an edge has a line for each set of sides that it can lie on.
        facing = f" ({', '.join(letters)})" if len(letters) < deck.shape.sides else ""
        fit = f"{supply.tiles:,} ({supply.tiles / tiles:.0%})"
        rows.append([write_edge(supply.edge) + facing, f"{supply.demand:,}", f"{supply.supply:,}", fit])
    _show_table(headings, rows, headings[1:], len(supplies))


def _show_table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], right_aligned: Sequence[str], all_rows: int
) -> None:
    """Print the first `rows` of a table that has `all_rows`. The headings of numbers are `right_aligned`.

    It is padded text, since a table that fits the window would break an edge in the middle.
    """
    lines = [headings, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for heading, cell, width in zip(headings, line, widths, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if heading in right_aligned else cell + padding)
        show("  ".join(cells).rstrip(), "bold" if line is headings else "")
    show(f"... and {all_rows - len(rows):,} more, which --json lists.\n" if all_rows > len(rows) else "")
