"""This module reads what the designer lets a search do to the counts: locks, bounds and equal rows.

A *row* is a line of the deck list, and a *pattern* matches the names of rows, as `*bend` does. Rows that a
pattern of `lock` matches keep their counts. `bounds` are like `*bend=2..6`. Rows that one pattern of `equal`
matches share a count, and so do rows whose names differ only in the words of `alike`: red,blue.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...games.errors import InputError, at, did_you_mean, listed, quoted
from ...games.game import Game
from ...games.limits import MAX_TILES
from ...games.recipe import rows_matching
from ...games.rules.declarations import RULES
from ...games.setup import Setup
from ...games.tiles.deck import Deck, Row
from ...games.tiles.edges import kind_name, kinds_on


@dataclass(frozen=True)
class RowGroup:
    """A group's rows have one count between them. Most rows are a group of their own."""

    rows: tuple[int, ...]  # their places in the deck list
    fewest: int
    most: int

    @property
    def is_locked(self) -> bool:
        """Return whether only one count is allowed."""
        return self.fewest == self.most

    def allows(self, deck: Deck) -> bool:
        """Return whether the group's rows have one count in this deck, and one that is within its bounds."""
        counts = {deck.rows[row].count for row in self.rows}
        return len(counts) == 1 and self.fewest <= min(counts) <= self.most


@dataclass(frozen=True)
class Limits:
    """These are the values of the options of the same names."""

    lock: Sequence[str] = ()
    bounds: Sequence[str] = ()
    equal: Sequence[str] = ()
    alike: Sequence[str] = ()

    def options(self) -> list[str]:
        """Return the limits as they are typed on the command line."""
        return [word for name, texts in vars(self).items() for text in texts for word in (f"--{name}", text)]

    def groups(self, game: Game) -> list[RowGroup]:
        """Return the deck's rows in groups, with each row in one. Raises InputError if the limits clash.

        A row that a board prints has no copy in the pile, so it keeps its count whatever the limits say.
        """
        deck = game.deck
        fewest, most = self._bounds_of_rows(deck)
        printed_names = game.printed_rows
        printed = {index for index, row in enumerate(deck.rows) if row.name in printed_names}
        for index in printed:
            fewest[index] = deck.rows[index].count
            most[index] = deck.rows[index].count
        mates = [frozenset([row]) for row in range(len(deck.rows))]
        for rows in self._equal_rows(deck):
            joined = frozenset[int]().union(*(mates[row] for row in rows if row not in printed))
            for row in joined:
                mates[row] = joined  # each row has the set of all that must share its count
        groups = [
            RowGroup(tuple(sorted(rows)), max(fewest[row] for row in rows), min(most[row] for row in rows))
            for rows in dict.fromkeys(mates)
        ]
        for group in groups:
            if group.fewest > group.most:
                raise InputError(
                    f"{listed(quoted(deck.rows[row].name) for row in group.rows)} must have at least "
                    f"{group.fewest} copies and at most {group.most}. Loosen --lock, --bounds or --equal."
                )
        return groups

    def colour_groups(self, game: Game, setup: Setup) -> tuple[list[RowGroup], list[RowGroup] | None]:
        """Return the groups to keep to, and groups that treat the setup's colours alike.

        The latter are None unless the colours' rows can be told by name. The two are the same for a deck
        that already treats its players' colours alike.
        """
        own_groups = self.groups(game)
        try:
            alike_groups = replace(self, alike=[*self.alike, ",".join(setup.colours)]).groups(game)
        except InputError:
            return own_groups, None
        if alike_groups == own_groups:
            return own_groups, None
        rows = game.deck.rows
        printed_names = game.printed_rows
        in_pile = (group for group in alike_groups if rows[group.rows[0]].name not in printed_names)
        is_level = all(_is_level([rows[row] for row in group.rows], setup) for group in in_pile)
        if is_level and setup.players > 1:
            return alike_groups, alike_groups
        return own_groups, alike_groups

    def _bounds_of_rows(self, deck: Deck) -> tuple[list[int], list[int]]:
        """Return each row's fewest and most copies. A lone opening tile stays so, unless it has bounds."""
        # The row of the opening tile must keep a copy.
        fewest = [int(row.start) for row in deck.rows]
        most = [MAX_TILES] * len(deck.rows)
        for text in self.bounds:
            pattern, low, high = _parse_bounds(text)
            for index in _rows_named(deck, "--bounds", pattern):
                fewest[index] = max(fewest[index], low)
                most[index] = min(most[index], high)
        locked = {index for pattern in self.lock for index in _rows_named(deck, "--lock", pattern)}
        for index, row in enumerate(deck.rows):
            is_unbounded = fewest[index] == 1 and most[index] == MAX_TILES
            if index in locked or (row.start and row.count == 1 and is_unbounded):
                fewest[index] = max(fewest[index], row.count)
                most[index] = min(most[index], row.count)
        return fewest, most

    def _equal_rows(self, deck: Deck) -> Iterator[list[int]]:
        """Yield each set of rows that `--equal` or `--alike` gives one count."""
        for pattern in self.equal:
            rows = _rows_named(deck, "--equal", pattern)
            if len(rows) < 2:
                raise InputError(
                    f'--equal {quoted(pattern)} matches only one row. Name two or more: "red bend,blue bend".'
                )
            yield rows
        for words in self.alike:
            yield from _alike_rows(deck, words)


def split_locks(game: Game, locks: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the settings of `game` that the `locks` name, and their patterns of rows.

    `locks` are the values of `--lock`. A word that names both a setting and a row locks both.
    """
    known_keys = [*RULES, *game.parameters, "size"]
    keys = []
    patterns = []
    for text in locks:
        words = [word.strip() for word in text.split(",")]
        keys += [word.lower() for word in words if word.lower().partition(".")[0] in known_keys]
        if _matches_a_row(game.deck, text):  # the row's name may hold a comma
            words = [text]
        for word in words:
            if _matches_a_row(game.deck, word):
                patterns.append(word)
            elif word.lower() not in keys:
                names = [*known_keys, *(row.name for row in game.deck.rows)]
                hint = did_you_mean(word.lower(), names, likeness=0)
                raise InputError(f"--lock {quoted(word)} names no rule, parameter or row.{hint}")
    return keys, patterns


def _matches_a_row(deck: Deck, pattern: str) -> bool:
    try:
        return bool(rows_matching(deck, pattern))
    except InputError:
        return False


def _is_level(rows: Sequence[Row], setup: Setup) -> bool:
    """Return whether the rows have one count, and between them carry every colour as often."""
    ends = Counter(kind for row in rows for edge in row.face.edges for kind in kinds_on(edge))
    has_one_count = len({row.count for row in rows}) == 1
    return has_one_count and len({ends[colour] for colour in setup.colours}) == 1


def _rows_named(deck: Deck, option: str, patterns: str) -> list[int]:
    """Return the rows that match any of the patterns, which commas part unless a row's name has the comma."""
    try:
        return rows_matching(deck, patterns)
    except InputError:
        with at(option):
            return sorted({row for pattern in patterns.split(",") for row in rows_matching(deck, pattern)})


def _parse_bounds(text: str) -> tuple[str, int, int]:
    """Read "PATTERN=LOW..HIGH", where one end may be left out."""
    parts = re.fullmatch(r"(.+)=\s*(\d{0,99})\s*\.\.\s*(\d{0,99})\s*", text)
    pattern, low, high = parts.groups() if parts else ("", "", "")
    is_reversed = low and high and int(low) > int(high)
    if not (low or high) or is_reversed:
        raise InputError(
            f'--bounds {quoted(text)} is not PATTERN=LOW..HIGH. Write it like "*bend=2..6", or "*=1.." to '
            "keep a copy of every row."
        )
    return pattern, int(low or 0), int(high or MAX_TILES)


def _alike_rows(deck: Deck, text: str) -> list[list[int]]:
    """Return the sets of rows whose names are the same but for the words in `text`, which commas part."""
    # The longest come first, so that "red brown" is matched whole and not as "red".
    words = sorted({kind_name(word) for word in text.split(",")} - {""}, key=len, reverse=True)
    any_word = rf"\b({'|'.join(map(re.escape, words))})\b"
    by_blanked_name: dict[str, list[int]] = {}
    for index, row in enumerate(deck.rows):
        # Each of the words becomes one placeholder, so "red bend" and "blue bend" get the same key.
        name, blanks = re.subn(any_word, "\0", kind_name(row.name))
        if blanks:
            by_blanked_name.setdefault(name, []).append(index)
    sets = [rows for rows in by_blanked_name.values() if len(rows) > 1]
    if len(words) < 2 or not sets:
        raise InputError(
            f"--alike {quoted(text)}: no two rows of {deck.source} have names that differ only in these "
            "words. Give two or more, such as red,blue for 'red bend' and 'blue bend', or use --equal."
        )
    return sets
