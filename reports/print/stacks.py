"""Which tiles a prototype has, and how it differs from an earlier one. A row here is a stack of copies."""

import hashlib
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...games.deck import Row, design_key
from ...games.game import Game


def stacks_of(game: Game) -> list[Row]:
    """The rows that have copies. Where each table opens with the start row, there is one for each player."""
    tables = [count for count in game.rules.players if game.rules_for(count).tables == "own"]
    rows = (row for row in game.deck.rows if row.count)
    return [replace(row, count=max([row.count, *tables])) if row.start else row for row in rows]


def merged(stacks: Sequence[Row], key: Callable[[Row], Hashable]) -> list[Row]:
    """The first row with each key, and the copies of them all."""
    rows: dict[Hashable, Row] = {}
    for row in stacks:
        first = rows.get(key(row))
        rows[key(row)] = replace(first, count=first.count + row.count) if first else row
    return list(rows.values())


def changes(old: Sequence[Row], new: Sequence[Row], rotations: int) -> tuple[list[Row], list[Row]]:
    """The tiles to take out and to add. Renaming or turning a row changes nothing.

    Another picture makes another tile, but only if both decks have pictures.
    """
    by_picture = all(any(row.image for row in rows) for rows in (old, new))
    digest = cache(_digest)

    def look(row: Row) -> Hashable:
        return design_key(row, rotations), digest(row.image) if by_picture and row.image else None

    for key in (lambda row: (look(row), row.name), look):  # a row that is still there keeps its copies
        old, new = _without(old, new, key), _without(new, old, key)
    return list(old), list(new)


def _without(stacks: Sequence[Row], others: Sequence[Row], key: Callable[[Row], Hashable]) -> list[Row]:
    spare = Counter({key(row): row.count for row in merged(others, key)})
    left = []
    for row in stacks:
        shared = min(row.count, spare[key(row)])
        spare[key(row)] -= shared
        left.append(replace(row, count=row.count - shared))
    return [row for row in left if row.count]


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
