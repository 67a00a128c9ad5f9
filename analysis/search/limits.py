"""What the designer allows a search to do to the counts: locks, bounds and rows that must stay equal."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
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
class Group:
    """Rows that have one count between them. Most rows are a group of their own."""

    rows: tuple[int, ...]
    fewest: int
    most: int


@dataclass(frozen=True)
class Limits:
    """The values of the options of the same names."""

    lock: Sequence[str] = ()
    bounds: Sequence[str] = ()
    equal: Sequence[str] = ()
    alike: Sequence[str] = ()

    def options(self) -> list[str]:
        return [word for name, texts in vars(self).items() for text in texts for word in (f"--{name}", text)]

    def groups(self, deck: Deck) -> list[Group]:
        """Every row is in one. An opening tile with no other copy stays so, unless it has bounds."""
        ranges = [(int(row.start), MAX_TILES) for row in deck.rows]
        for text in self.bounds:
            pattern, low, high = _bounds(text)
            for index in _rows(deck, "--bounds", pattern):
                ranges[index] = max(ranges[index][0], low), min(ranges[index][1], high)
        locked = {row for pattern in self.lock for row in _rows(deck, "--lock", pattern)}
        for index, row in enumerate(deck.rows):
            if index in locked or (row.start and row.count == 1 and ranges[index] == (1, MAX_TILES)):
                ranges[index] = max(ranges[index][0], row.count), min(ranges[index][1], row.count)

        mates = [frozenset([row]) for row in range(len(deck.rows))]
        for rows in self._equal_rows(deck):
            joined = frozenset[int]().union(*(mates[row] for row in rows))
            for member in joined:
                mates[member] = joined
        groups = [
            Group(tuple(sorted(rows)), max(ranges[i][0] for i in rows), min(ranges[i][1] for i in rows))
            for rows in dict.fromkeys(mates)
        ]
        for group in groups:
            if group.fewest > group.most:
                raise InputError(
                    f"{listed(quoted(deck.rows[row].name) for row in group.rows)} must have at least "
                    f"{group.fewest} copies and at most {group.most}. Loosen --lock, --bounds or --equal."
                )
        return groups

    def colour_groups(self, deck: Deck, setup: Setup) -> tuple[list[Group], list[Group] | None]:
        """The groups to keep to, and those that treat the colours alike, if their rows can be told by name.

        The two are the same for a deck that already treats its players' colours alike.
        """
        own = self.groups(deck)
        with suppress(InputError):
            alike = replace(self, alike=[*self.alike, ",".join(setup.colours)]).groups(deck)
            is_level = all(_is_level([deck.rows[row] for row in group.rows], setup) for group in alike)
            if alike != own:
                return alike if is_level and setup.players > 1 else own, alike
        return own, None

    def _equal_rows(self, deck: Deck) -> Iterator[list[int]]:
        for pattern in self.equal:
            if len(rows := _rows(deck, "--equal", pattern)) < 2:
                raise InputError(
                    f'--equal {quoted(pattern)} matches only one row. Name two or more: "red bend,blue bend".'
                )
            yield rows
        for words in self.alike:
            yield from _alike(deck, words)


def split_locks(game: Game, locks: Sequence[str]) -> tuple[list[str], list[str]]:
    """The keys that `--lock` names, and its patterns of rows. A word that could be either locks both."""
    keys, patterns, known = [], [], [*RULES, *game.parameters, "size"]
    for text in locks:
        words = [word.strip() for word in text.split(",")]
        keys += [word.lower() for word in words if word.lower().partition(".")[0] in known]
        for word in [text] if _matches(game.deck, text) else words:
            if _matches(game.deck, word):
                patterns.append(word)
            elif word.lower() not in keys:
                hint = did_you_mean(word.lower(), [*known, *(row.name for row in game.deck.rows)], likeness=0)
                raise InputError(f"--lock {quoted(word)} names no rule, parameter or row.{hint}")
    return keys, patterns


def _matches(deck: Deck, pattern: str) -> bool:
    with suppress(InputError):
        return bool(rows_matching(deck, pattern))
    return False


def _is_level(rows: Sequence[Row], setup: Setup) -> bool:
    """Whether the rows have one count, and between them carry every colour as often."""
    ends = Counter(kind for row in rows for edge in row.face.edges for kind in kinds_on(edge))
    return len({row.count for row in rows}) == 1 == len({ends[colour] for colour in setup.colours})


def _rows(deck: Deck, option: str, patterns: str) -> list[int]:
    """The rows that match any of the patterns, which commas part unless a row's name has the comma."""
    try:
        return rows_matching(deck, patterns)
    except InputError:
        with at(option):
            return sorted({row for part in patterns.split(",") for row in rows_matching(deck, part)})


def _bounds(text: str) -> tuple[str, int, int]:
    found = re.fullmatch(r"(.+)=\s*(\d{0,99})\s*\.\.\s*(\d{0,99})\s*", text)
    if not found or not (found[2] or found[3]) or int(found[2] or 0) > int(found[3] or 10**99):
        raise InputError(
            f'--bounds {quoted(text)} is not PATTERN=LOW..HIGH. Write it like "*bend=2..6", or "*=1.." to '
            "keep a copy of every row."
        )
    return found[1], int(found[2] or 0), int(found[3] or MAX_TILES)


def _alike(deck: Deck, text: str) -> list[list[int]]:
    """The sets of rows whose names are the same but for these words."""
    words = sorted({kind_name(word) for word in text.split(",")} - {""}, key=len, reverse=True)
    by_name: dict[str, list[int]] = {}
    for index, row in enumerate(deck.rows):
        name, blanks = re.subn(rf"\b({'|'.join(map(re.escape, words))})\b", "\0", kind_name(row.name))
        if blanks:
            by_name.setdefault(name, []).append(index)
    found = [rows for rows in by_name.values() if len(rows) > 1]
    if len(words) < 2 or not found:
        raise InputError(
            f"--alike {quoted(text)}: no two rows of {deck.source} have names that differ only in these "
            "words. Give two or more, such as red,blue for 'red bend' and 'blue bend', or use --equal."
        )
    return found
