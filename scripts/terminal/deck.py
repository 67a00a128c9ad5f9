"""A deck as `check` shows it: in the terminal, and as JSON."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from ... import __version__
from ...games.checks.supply import EdgeSupply, Matching, ends_tendency, tiles_by_ends
from ...games.errors import Notice, listed, quoted
from ...games.formulas.parser import formula_name
from ...games.game import Game
from ...games.rules.rule_types import write_players
from ...games.rules.settings import write_value
from ...games.setup import Setup
from ...games.tiles.deck import Deck
from ...games.tiles.edges import write_edge
from ...games.tiles.pictures import image_heading
from ...games.tiles.shapes import SQUARE
from .console import show

MOST_ROWS = 100  # of a table in the terminal


def deck_summary(game: Game, setups: Sequence[Setup], notices: Sequence[Notice]) -> dict[str, Any]:
    deck = game.deck
    return {
        "format": 1,
        "version": __version__,
        "game": game.name,
        "tiles": deck.tiles,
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
                "edge": write_edge(found.edge),
                "sides": [deck.shape.side_names[side] for side in found.sides],
                "demand": found.demand,
                "supply": found.supply,
                "tiles_that_fit": found.tiles,
            }
            for found in Matching(deck, setups[0].rules).supplies()
        ],
        "open_ends_per_tile": ends_tendency(deck)[0],
        "warnings": [{"code": notice.code, "text": notice.text} for notice in notices if notice.warning],
        "notes": [{"code": notice.code, "text": notice.text} for notice in notices if not notice.warning],
    }


def show_deck(game: Game, setups: Sequence[Setup]) -> None:
    deck = game.deck
    shape = f" ({deck.shape.plural})" * (deck.shape != SQUARE)
    sizes = f"{_many(deck.tiles, 'tile')}{shape}, {_many(len(setups[0].designs), 'design')}"
    show(f"{game.title or game.name}: {sizes}, for {_players([setup.players for setup in setups])}", "bold")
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
        show(f"Ranks: {ranks[0]:,}{f' to {ranks[-1]:,}' * (len(ranks) > 1)}.")
    show(f"Opening tile: {deck.start.name if deck.start else 'any, since no row is marked as start'}.\n")
    _show_supplies(Matching(deck, setups[0].rules).supplies(), deck)
    change, tendency = ends_tendency(deck)
    spread = [f"{tiles:,} with {ends}" for ends, tiles in enumerate(tiles_by_ends(deck)) if tiles]
    show(f"Tiles by their number of ends: {listed(spread)}.")
    show(
        f"Laid against one end, the average tile changes the open ends by {change:+.2f}.\n"
        f"The deck {tendency}.\n"
    )


def _symbols(deck: Deck) -> dict[str, int]:
    return dict.fromkeys(sorted(deck.rows[0].read.symbols), 0) | deck.symbol_totals


def _ranks(deck: Deck) -> list[int]:
    return sorted({row.rank for row in deck.rows if row.count and row.read.rank and not row.start})


def _many(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _show_rules_by_players(game: Game, setups: Sequence[Setup]) -> None:
    alike: dict[str, list[int]] = {}
    for setup in setups:
        if own := game.rules_by_players.get(setup.players):
            rules = ", ".join(f"{key}={write_value(value)}" for key, value in own.items())
            alike.setdefault(rules, []).append(setup.players)
    for rules, counts in alike.items():
        show(f"With {_players(counts)}: {rules}.")


def _players(counts: Sequence[int]) -> str:
    players = write_players(tuple(counts))
    return f"{players} player{'s' * (players != '1')}"


def _show_columns(deck: Deck) -> None:
    read = deck.rows[0].read
    columns = {**deck.columns, **deck.renamed_columns}
    if moved := [
        f"{name} from column {label}" for name, label in columns.items() if name not in formula_name(label)
    ]:
        show(f"Read {listed(moved, most=12)}.")
    headings = dict.fromkeys(heading for row in deck.rows for heading, _ in row.extra)
    if pictures := image_heading(deck):
        show(f"Pictures are read from column {quoted(pictures)}.")
    if unused := [heading for heading in headings if not read.has(heading) and heading != pictures]:
        show(f"Columns that play no part: {listed(map(quoted, unused), most=12)}.")


def show_rows(deck: Deck) -> None:
    _show_columns(deck)
    show()
    cells = [
        {
            **(saved := row.to_json()),
            **saved.get("symbols", {}),
            "count": f"{row.formula} = {row.count}" if row.formula else row.count,
            "points": row.points or "",
            "tags": " ".join(row.tags),
        }
        for row in deck.rows[:MOST_ROWS]
    ]
    optional = dict.fromkeys(("strands", "site", *cells[0].get("symbols", ()), "rank", "points", "tags"))
    headings = ["name", "count", *deck.shape.columns]
    headings += [name for name in optional if any(row.get(name) for row in cells)]
    rows = [[str(row[name]) for name in headings] for row in cells]
    _show_table(headings, rows, ("count", "rank", "points"), len(deck.rows))


def _show_supplies(supplies: Sequence[EdgeSupply], deck: Deck) -> None:
    headings = ["edge", "sides that show it", "sides that match it", "tiles that fit"]
    rows = []
    for found in supplies[:MOST_ROWS]:
        letters = [deck.shape.letters[side] for side in found.sides]
        facing = f" ({', '.join(letters)})" * (len(letters) < deck.shape.sides)
        fit = f"{found.tiles:,} ({found.tiles / deck.tiles:.0%})"
        rows.append([write_edge(found.edge) + facing, f"{found.demand:,}", f"{found.supply:,}", fit])
    _show_table(headings, rows, headings[1:], len(supplies))


def _show_table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], numbers: Sequence[str], of: int
) -> None:
    """Padded text rather than a table that fits the window, which would break an edge in the middle."""
    lines = [headings, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for heading, cell, width in zip(headings, line, widths, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if heading in numbers else cell + padding)
        show("  ".join(cells).rstrip(), "bold" if line is headings else "")
    show(f"... and {of - len(rows):,} more, which --json lists.\n" if of > len(rows) else "")
