"""What is odd about a game, found without playing it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..errors import Notice, listed, quoted
from ..game import Game
from ..reading.options import how_to_set
from ..rules.declarations import Rules
from ..tiles.deck import Deck, Row, named, names_of
from ..tiles.edges import BLANK, write_edge
from ..tiles.pictures import image_notices
from ..tiles.shapes import DOMINO
from .columns import odd_columns
from .formulas import idle_formulas
from .goals import goals_that_never_pay
from .kinds import odd_kinds
from .rules import idle_rules, idle_settings
from .supply import EdgeSupply, Matching

MOST_OF_A_CODE = 8  # The rest are only counted, so that one fault in many rows does not bury the others.
# An edge is in short supply if this many more sides show it than twice those that match it. So one spare
# side, as in 3 against 1, gets no warning.
_LEAST_SHORTFALL = 2
# This matches a word for the opening tile in many languages, alone or joined to a word for a tile.
_START_NAME = re.compile(
    r"(?<![^\W\d_])(start(er|ing|ow[aey])?|opening|initiale?|beginn?|anfangs?|d[eé]part|d[eé]but|in[ií]cio|"
    r"inicial|salida|inizio|iniziale|partenza|pocz[aą]tkow[aey]|старт(ов\w+)?|начальн\w+)"
    r"(tile|card|piece|karte|pl(ä|ae|a)ttchen|teil|feld|kachel|tegel|kaart|bricka|brik)?(?![^\W\d_])"
    r"|スタート|開始|起始|初始|시작"
)


def find_oddities(game: Game) -> list[Notice]:
    """Return all that `check` and `run` tell of a game: what loading assumed, then what looks amiss."""
    deck = game.deck
    by_players = [game.rules_for(players) for players in game.rules.players]
    notices = [
        *odd_kinds(deck, by_players),
        *_typed_twice(deck),
        *_unmarked_start(deck, by_players),
        *idle_settings(game),
    ]
    # Player counts under which the same tiles fit need only one look.
    by_what_fits = {
        repr((rules.rotations, rules.match, rules.loose, rules.must_match, rules.board)): rules
        for rules in by_players
    }
    for rules in by_what_fits.values():
        matching = Matching(deck, rules)
        notices += _edge_supply(deck, rules, matching.supplies())
        notices += _never_laid(deck, rules, matching)
        notices += _one_design(game, rules)
    notices += idle_rules(deck, by_players)
    notices += idle_formulas(game)
    notices += goals_that_never_pay(game)
    notices += odd_columns(game, by_players)
    notices += image_notices(deck)
    return [*game.notices, *deck.notices, *_shortened(dict.fromkeys(notices))]


def _shortened(notices: Iterable[Notice]) -> list[Notice]:
    """Return the notices grouped by code, with a count in place of the tail of any long group."""
    by_code: dict[str, list[Notice]] = {}
    for notice in notices:
        by_code.setdefault(notice.code, []).append(notice)
    for code, alike in by_code.items():
        if len(alike) > MOST_OF_A_CODE + 1:  # Counting a single notice would save no line.
            rest = alike[MOST_OF_A_CODE:]
            text = f"There are {len(rest):,} more like the last."
            alike[MOST_OF_A_CODE:] = [Notice(code, text, any(notice.warning for notice in rest))]
    return [notice for alike in by_code.values() for notice in alike]


def _one_row_a_tile(deck: Deck) -> bool:
    """Return whether the deck is from a list with no count column, where rows repeat on purpose."""
    return bool(deck.columns) and "count" not in deck.columns


def _typed_twice(deck: Deck) -> Iterator[Notice]:
    """Yield a warning for each row that is in the list more than once."""
    alike: dict[object, list[Row]] = {}
    for row in deck.rows:
        if row.count and not row.start:
            alike.setdefault((row.name, row.tile, row.extra), []).append(row)
    for rows in alike.values():
        if len(rows) > 1 and not _one_row_a_tile(deck):
            yield Notice(
                "duplicate-row",
                f"{deck.source}: {quoted(rows[0].name)} is listed {len(rows)} times, in "
                f"{listed(row.place for row in rows)}. All count, for {sum(row.count for row in rows)} "
                "tiles. Delete any that was typed twice.",
                rows=names_of(rows),
            )


def _unmarked_start(deck: Deck, by_players: Sequence[Rules]) -> Iterator[Notice]:
    """Yield a warning for each single tile that is named like an opening tile, if none is marked.

    Nothing is said if loading has already warned of that, or if a board has no place for such a tile.
    """
    if deck.start or any(notice.code == "start-unmarked" for notice in deck.notices):
        return
    if all(rules.board_layout and not rules.board_layout.has_opening for rules in by_players):
        return
    for row in deck.rows:
        if any(rules.is_printed(row) for rules in by_players):
            continue
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", row.name).lower()
        if row.count == 1 and _START_NAME.search(words):
            # Tiles that share a name were numbered after reading, so only the row's number tells them apart.
            bare = re.sub(r" \(\d+\)$", "", row.name).lower()
            shared = sum(re.sub(r" \(\d+\)$", "", other.name).lower() == bare for other in deck.rows) > 1
            handle = row.place.removeprefix("row ") if shared and row.place.startswith("row ") else row.name
            yield Notice(
                "start-unmarked",
                f"{deck.source}: {named([row])} is shuffled in with the rest, since no row is marked as "
                f"start. If it opens the table, give {how_to_set('start', handle)}.",
                rows=(row.name,),
            )


def _one_design(game: Game, rules: Rules) -> Iterator[Notice]:
    """Yield a warning for each set of differently named rows that are the same tile, perhaps once turned.

    One note does instead if that seems meant: the game file says where the deck comes from, the list has a
    row for each tile, or the rows differ in columns that these rules do not read. An opening or printed tile
    is often a copy of another, so it is passed over.
    """
    deck = game.deck
    designs = deck.designs(rules.rotations)
    by_name = (
        {row.name: row for row in design.rows if not (row.start or rules.is_printed(row))}
        for design in designs
    )
    repeats = [list(rows.values()) for rows in by_name if len(rows) > 1]
    seems_meant = game.origin or _one_row_a_tile(deck) or _differ_under_other_rules(repeats)
    if repeats and seems_meant:
        text = (
            f"{deck.source}: some rows are the same tile, such as {named(repeats[0])}, so there are "
            f"{len(designs):,} designs in all."
        )
        yield Notice("same-design", text, warning=False)
        return
    for rows in repeats:
        turned = " once turned" if len({row.face for row in rows}) > 1 else ""
        yield Notice(
            "same-design",
            f"{deck.source}: {named(rows)} are the same tile{turned}, and play as one design. "
            "If they should differ, look at their edges, or name a column that tells them apart in a goal.",
            rows=names_of(rows),
        )


def _differ_under_other_rules(repeats: Sequence[Sequence[Row]]) -> bool:
    """Return whether each set's rows all differ in a site, a rank or what stands on a domino."""

    def unread(row: Row) -> tuple[str, ...]:
        cells = row.own_cells.items()
        return tuple(cell for name, cell in cells if name in ("site", "rank") or row.face.shape == DOMINO)

    return all(len(set(map(unread, rows))) == len(rows) for rows in repeats)


def _edge_supply(deck: Deck, rules: Rules, supplies: Sequence[EdgeSupply]) -> Iterator[Notice]:
    """Yield a warning for each edge that no tile matches, or that far too few do.

    Where one match is enough, a tile may cover an edge that it does not match, so less is said. An edge that
    only printed tiles show may be there to bar the way, so nothing is said of it.
    """
    shape = deck.shape
    is_binding = rules.must_match == "all"
    for supply in supplies:
        if all(map(rules.is_printed, supply.rows)):
            continue
        edge = quoted(write_edge(supply.edge))
        if len(supply.sides) < shape.sides:
            edge += f" facing {' or '.join(shape.side_names[side] for side in supply.sides)}"
        if supply.unmatched:
            mirrored = write_edge(supply.edge[::-1])
            mend = "Check its spelling, or add a tile that matches it."
            if supply.edge != supply.edge[::-1]:
                mend = f"Lanes are read clockwise round the tile, so it needs {quoted(mirrored)}."
            text = f"{deck.source}: no other tile matches the edge {edge}, on {named(supply.rows)}. {mend}"
            yield Notice("unmatched-edge", text, warning=is_binding, rows=names_of(supply.rows))
        elif is_binding and supply.demand - 2 * supply.supply >= _LEAST_SHORTFALL:
            yield Notice(
                "short-supply",
                f"{deck.source}: {supply.demand:,} sides show the edge {edge}, but only {supply.supply:,} "
                "match it, so most will stay open. Add tiles that match it, unless that is meant.",
                rows=names_of(supply.rows),
            )


def _never_laid(deck: Deck, rules: Rules, matching: Matching) -> Iterator[Notice]:
    """Yield warnings of tiles with no edges, of tiles that can join no table, and of a deck that splits.

    A *group* is the indices of the rows that can follow one opening tile. Blank tiles have their own warning,
    and are left out of the others. So are printed tiles, and all that can follow one of those.
    """
    rows = matching.rows
    printed = {index for index, row in enumerate(rows) if rules.is_printed(row)}
    blank = {index for index, row in enumerate(rows) if set(row.face.edges) == {BLANK}} - printed
    after_printed = printed.union(*map(matching.reach, printed))
    if blank:
        yield _no_edges(deck, rules, [rows[index] for index in sorted(blank)])
    start = next((index for index, row in enumerate(rows) if row.start), None)
    if rules.board_layout and not rules.board_layout.has_opening:
        groups = []
        reason = "nothing that can follow the printed tiles matches"
    elif start is None:  # Any tile may open the table, but a group of one tile has nothing to lay.
        groups = _groups(matching, range(len(rows)))
        groups = [group for group in groups if sum(rows[index].count for index in group) > 1]
        groups = [group for group in groups if group - blank - after_printed]
        reason = "no other tile matches"
    else:
        groups = _groups(matching, [start])
        reason = "nothing that can follow the opening tile matches"
    reached = blank.union(after_printed, *groups)
    if never := [row for index, row in enumerate(rows) if index not in reached]:
        yield Notice(
            "never-laid",
            f"{deck.source}: {named(never)} can never be laid, since {reason} "
            "any edge there. Check the edges, or add a tile that links them to the rest.",
            rows=names_of(never),
        )
    if len(groups) > 1:
        smallest_group = min(groups, key=len)
        smallest = [rows[index] for index in sorted(smallest_group)]
        yield Notice(
            "split-deck",
            f"{deck.source}: the tiles fall into {len(groups)} groups that never join, so only the opening "
            f"tile's group can be laid. One is {named(smallest)}. Add tiles that carry edges of two groups.",
            rows=names_of(smallest),
        )


def _no_edges(deck: Deck, rules: Rules, rows: Sequence[Row]) -> Notice:
    """Return the warning that these rows are blank on every side."""
    text = f"{deck.source}: every side is blank on {named(rows)}."
    if not any(rules.edges_fit(edge, BLANK) for edge in deck.edges):
        text += " Such a tile can never be laid, and a table that it opens is closed at once."
    mend = "Fill in its edges, or give it a count of 0. If the row is a total, name it Total."
    return Notice("no-edges", f"{text} {mend}", rows=names_of(rows))


def _groups(matching: Matching, openers: Iterable[int]) -> list[set[int]]:
    """Return the rows that each of these opening rows can reach, without any group that lies in another."""
    groups: list[set[int]] = []
    reached: set[int] = set()
    for opener in openers:
        if opener not in reached:
            group = matching.reach(opener)
            groups = [*(earlier for earlier in groups if not earlier <= group), group]
            reached |= group
    return groups
