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
from .goals import goals_that_never_pay
from .kinds import odd_kinds
from .rules import idle_rules, idle_settings
from .supply import EdgeSupply, Matching

MOST_OF_A_CODE = 8  # the rest are counted, so that one fault in many rows does not bury the others
_START_NAME = re.compile(
    r"(?<![^\W\d_])(start(er|ing|ow[aey])?|opening|initiale?|beginn?|anfangs?|d[eé]part|d[eé]but|in[ií]cio|"
    r"inicial|salida|inizio|iniziale|partenza|pocz[aą]tkow[aey]|старт(ов\w+)?|начальн\w+)"
    r"(tile|card|piece|karte|pl(ä|ae|a)ttchen|teil|feld|kachel|tegel|kaart|bricka|brik)?(?![^\W\d_])"
    r"|スタート|開始|起始|初始|시작"
)


def find_oddities(game: Game) -> list[Notice]:
    """All that `check` and `run` tell of a game: what loading assumed, then what looks like a mistake."""
    deck = game.deck
    by_players = [game.rules_for(players) for players in game.rules.players]
    found = [*odd_kinds(deck, by_players), *_typed_twice(deck), *_unmarked_start(deck), *idle_settings(game)]
    for rules in {
        repr((rules.rotations, rules.match, rules.loose, rules.must_match)): rules for rules in by_players
    }.values():
        matching = Matching(deck, rules)
        found += _edge_supply(deck, rules, matching.supplies())
        found += _never_laid(deck, rules, matching)
        found += _one_design(game, rules)
    found += idle_rules(deck, by_players)
    found += goals_that_never_pay(game)
    found += odd_columns(game, by_players)
    found += image_notices(deck)
    return [*game.notices, *deck.notices, *_shortened(dict.fromkeys(found))]


def _shortened(notices: Iterable[Notice]) -> list[Notice]:
    by_code: dict[str, list[Notice]] = {}
    for notice in notices:
        by_code.setdefault(notice.code, []).append(notice)
    for code, alike in by_code.items():
        if len(alike) > MOST_OF_A_CODE + 1:
            rest = alike[MOST_OF_A_CODE:]
            text = f"There are {len(rest):,} more like the last."
            alike[MOST_OF_A_CODE:] = [Notice(code, text, any(notice.warning for notice in rest))]
    return [notice for alike in by_code.values() for notice in alike]


def _one_row_a_tile(deck: Deck) -> bool:
    return bool(deck.columns) and "count" not in deck.columns


def _typed_twice(deck: Deck) -> Iterator[Notice]:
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


def _unmarked_start(deck: Deck) -> Iterator[Notice]:
    """Yield a warning for each tile that is named like an opening tile, unless loading gave one."""
    if deck.start or any(notice.code == "start-unmarked" for notice in deck.notices):
        return
    for row in deck.rows:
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
    deck = game.deck
    designs = deck.designs(rules.rotations)
    by_name = ({row.name: row for row in design.rows if not row.start} for design in designs)
    repeats = [list(rows.values()) for rows in by_name if len(rows) > 1]
    if repeats and (game.origin or _one_row_a_tile(deck) or _differ_under_other_rules(repeats)):  # then meant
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
    """Whether all differ in a site, a rank or what stands on a domino, which these rules do not read."""

    def unread(row: Row) -> tuple[str, ...]:
        cells = row.own_cells.items()
        return tuple(cell for name, cell in cells if name in ("site", "rank") or row.face.shape == DOMINO)

    return all(len(set(map(unread, rows))) == len(rows) for rows in repeats)


def _edge_supply(deck: Deck, rules: Rules, supplies: Sequence[EdgeSupply]) -> Iterator[Notice]:
    """Where one match is enough, a tile may cover an edge that it does not match."""
    shape, is_binding = deck.shape, rules.must_match == "all"
    for found in supplies:
        edge = quoted(write_edge(found.edge))
        if len(found.sides) < shape.sides:
            edge += f" facing {' or '.join(shape.side_names[side] for side in found.sides)}"
        if found.unmatched:
            mirrored = write_edge(found.edge[::-1])
            mend = "Check its spelling, or add a tile that matches it."
            if found.edge != found.edge[::-1]:
                mend = f"Lanes are read clockwise round the tile, so it needs {quoted(mirrored)}."
            text = f"{deck.source}: no other tile matches the edge {edge}, on {named(found.rows)}. {mend}"
            yield Notice("unmatched-edge", text, warning=is_binding, rows=names_of(found.rows))
        elif is_binding and found.demand >= 2 * found.supply + 2:
            yield Notice(
                "short-supply",
                f"{deck.source}: {found.demand:,} sides show the edge {edge}, but only {found.supply:,} "
                "match it, so most will stay open. Add tiles that match it, unless that is meant.",
                rows=names_of(found.rows),
            )


def _never_laid(deck: Deck, rules: Rules, matching: Matching) -> Iterator[Notice]:
    rows = matching.rows
    blank = {index for index, row in enumerate(rows) if set(row.face.edges) == {BLANK}}
    if blank:
        stops = any(rules.edges_fit(edge, BLANK) for edge in deck.edges)
        yield Notice(
            "no-edges",
            f"{deck.source}: every side is blank on {named(rows[index] for index in sorted(blank))}."
            + " Such a tile can never be laid, and a table that it opens is closed at once." * (not stops)
            + " Fill in its edges, or give it a count of 0. If the row is a total, name it Total.",
            rows=names_of(rows[index] for index in blank),
        )
    start = next((index for index, row in enumerate(rows) if row.start), None)
    groups = _groups(matching, [start] if start is not None else range(len(rows)))
    if start is None:  # any tile may open the table, but a lone one leaves it there
        groups = [
            group for group in groups if sum(rows[index].count for index in group) > 1 and group - blank
        ]
    if never := sorted(set(range(len(rows))).difference(blank, *groups)):
        reason = (
            "no other tile matches" if start is None else "nothing that can follow the opening tile matches"
        )
        yield Notice(
            "never-laid",
            f"{deck.source}: {named(rows[index] for index in never)} can never be laid, since {reason} "
            "any edge there. Check the edges, or add a tile that links them to the rest.",
            rows=names_of(rows[index] for index in never),
        )
    if len(groups) > 1:
        smallest = min(groups, key=len)
        yield Notice(
            "split-deck",
            f"{deck.source}: the tiles fall into {len(groups)} groups that never join, so only the opening "
            f"tile's group can be laid. One is {named(rows[index] for index in sorted(smallest))}. "
            "Add tiles that carry edges of two groups.",
            rows=names_of(rows[index] for index in smallest),
        )


def _groups(matching: Matching, openers: Iterable[int]) -> list[set[int]]:
    groups: list[set[int]] = []
    reached: set[int] = set()
    for opener in openers:
        if opener not in reached:
            group = matching.reach(opener)
            groups = [*(earlier for earlier in groups if not earlier <= group), group]
            reached |= group
    return groups
