"""What is odd about a game, found without playing it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from .deck import Deck, Row
from .edges import BLANK, EMPTY_LANE, write_edge
from .errors import Notice, listed, quoted
from .game import Game
from .idle_rules import idle_rules, idle_settings
from .rules import Rules
from .square import SIDE_NAMES, SIDES
from .supply import EdgeSupply, Matching

MOST_OF_A_CODE = 8  # the rest are counted, so that one fault in many rows does not bury the others


def find_oddities(game: Game) -> list[Notice]:
    """All that `check` and `run` tell of a game: what loading assumed, then what looks like a mistake."""
    deck = game.deck
    found = [*_typos(deck, game.rules), *_run_together(deck), *_typed_twice(deck), *idle_settings(game)]
    by_players = [game.rules_for(players) for players in game.rules.players]
    for rules in {repr((rules.rotations, rules.match)): rules for rules in by_players}.values():
        matching = Matching(deck, rules)
        found += _edge_supply(deck, matching.supplies())
        found += _never_laid(deck, rules, matching)
        found += _one_design(game, rules)
    found += idle_rules(deck, by_players)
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


def _named(rows: Iterable[Row]) -> str:
    return listed((quoted(row.name) + (f" ({row.place})" if row.place else "") for row in rows), most=4)


def _typos(deck: Deck, rules: Rules) -> Iterator[Notice]:
    rows = Counter(kind for row in deck.rows if row.count for kind in row.face.kinds)
    for kind in sorted(kind for kind in rows if rows[kind] == 1 and kind not in rules.match):
        row = next(row for row in deck.rows if row.count and kind in row.face.kinds)
        once = sum(kind in lane for edge in row.face.edges for lane in edge) == 1
        usual = (other for other, _ in rows.most_common() if rows[other] > 1 or (once and other != kind))
        if meant := next((other for other in usual if _alike(kind, other)), None):
            yield Notice(
                "possible-typo",
                f"{deck.source}: {quoted(kind)} is only on {_named([row])}, and looks like a slip for "
                f"{quoted(meant)}. The two do not match. Correct it if they are one kind.",
            )


def _alike(word: str, other: str) -> bool:
    """Apart by a slip of the hand, and not by a number, as road1 and road2 are."""
    if min(len(word), len(other)) < 2 or re.sub(r"\d+", "#", word) == re.sub(r"\d+", "#", other):
        return False
    one_letter = len(word) == len(other) > 2 and sum(map(str.__ne__, word, other)) == 1
    swapped = len(word) > 2 and sorted(word) == sorted(other)
    return one_letter or swapped or SequenceMatcher(None, word, other).ratio() >= 0.8


def _run_together(deck: Deck) -> Iterator[Notice]:
    kinds = deck.kinds
    for kind in kinds:
        parts = re.split(r"\s*[,;/&]\s*|\s+", kind)
        if len(parts) > 1 and set(parts) <= set(kinds):
            yield Notice(
                "kinds-run-together",
                f"{deck.source}: {quoted(kind)} is read as one kind of its own. For two lanes, write "
                f"{quoted('|'.join(parts))}; for one lane that carries both, {quoted('+'.join(parts))}.",
            )


def _one_row_a_tile(deck: Deck) -> bool:
    return bool(deck.columns) and "count" not in deck.columns


def _typed_twice(deck: Deck) -> Iterator[Notice]:
    alike: dict[object, list[Row]] = {}
    for row in deck.rows:
        if row.count and not row.start:
            alike.setdefault((row.name, row.face, row.points), []).append(row)
    for rows in alike.values():
        if len(rows) > 1 and not _one_row_a_tile(deck):
            yield Notice(
                "duplicate-row",
                f"{deck.source}: {quoted(rows[0].name)} is listed {len(rows)} times, in "
                f"{listed(row.place for row in rows)}. All count, for {sum(row.count for row in rows)} "
                "tiles. Delete any that was typed twice.",
            )


def _one_design(game: Game, rules: Rules) -> Iterator[Notice]:
    deck = game.deck
    designs = deck.designs(rules.rotations)
    named = ({row.name: row for row in design.rows if not row.start} for design in designs)
    repeats = [list(rows.values()) for rows in named if len(rows) > 1]
    if repeats and (game.origin or _one_row_a_tile(deck)):  # then they are surely meant
        text = (
            f"{deck.source}: some rows are the same tile, such as {_named(repeats[0])}, so there are "
            f"{len(designs):,} designs in all."
        )
        yield Notice("same-design", text, warning=False)
        return
    for rows in repeats:
        turned = " once turned" if len({row.face for row in rows}) > 1 else ""
        yield Notice(
            "same-design",
            f"{deck.source}: {_named(rows)} are the same tile{turned}, and play as one design. "
            "If they should differ, look at their edges.",
        )


def _edge_supply(deck: Deck, supplies: Sequence[EdgeSupply]) -> Iterator[Notice]:
    for found in supplies:
        edge = quoted(write_edge(found.edge))
        if len(found.sides) < SIDES:
            edge += f" facing {' or '.join(SIDE_NAMES[side] for side in found.sides)}"
        if found.unmatched:
            mirrored = write_edge(found.edge[::-1])
            mend = "Check its spelling, or add a tile that matches it."
            if found.edge != found.edge[::-1]:
                mend = f"Lanes are read clockwise round the tile, so it needs {quoted(mirrored)}."
            text = f"{deck.source}: no other tile matches the edge {edge}, on {_named(found.rows)}. {mend}"
            yield Notice("unmatched-edge", text)
        elif found.demand >= 2 * found.supply + 2:
            yield Notice(
                "short-supply",
                f"{deck.source}: {found.demand:,} sides show the edge {edge}, but only {found.supply:,} "
                "match it, so most will stay open. Add tiles that match it, unless that is meant.",
            )


def _never_laid(deck: Deck, rules: Rules, matching: Matching) -> Iterator[Notice]:
    rows = matching.rows
    blank = {index for index, row in enumerate(rows) if set(row.face.edges) == {BLANK}}
    if blank:
        stops = any(EMPTY_LANE in words for words in rules.match.values())
        yield Notice(
            "no-edges",
            f"{deck.source}: every side is blank on {_named(rows[index] for index in sorted(blank))}."
            + " Such a tile can never be laid, and a table that it opens is closed at once." * (not stops)
            + " Fill in its edges, or give it a count of 0.",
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
            f"{deck.source}: {_named(rows[index] for index in never)} can never be laid, since {reason} "
            "any edge there. Check the edges, or add a tile that links them to the rest.",
        )
    if len(groups) > 1:
        smallest = min(groups, key=len)
        yield Notice(
            "split-deck",
            f"{deck.source}: the tiles fall into {len(groups)} groups that never join, so only the opening "
            f"tile's group can be laid. One is {_named(rows[index] for index in sorted(smallest))}. "
            "Add tiles that carry edges of two groups.",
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
