"""This finds which tiles a prototype has, and how it differs from an earlier one.

A stack is a row of the deck list whose count is the number of its copies to print, or to take out. Rows are
of one design if they are the same tile once turned as the rules allow.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...games.game import Game
from ...games.tiles.deck import Row, design_key
from .earlier import picture_digests


def stacks_of(game: Game) -> list[Row]:
    """Return the rows that have copies, as stacks to print.

    Each has as many as any player count needs. A row that a board prints needs none, and where each player
    has a table, the start row gets enough copies to open them all.
    """
    copies: Counter[str] = Counter()
    for players in game.rules.players:
        rules = game.rules_for(players)
        needed = Counter({row.name: row.count for row in game.deck.rows if not rules.is_printed(row)})
        if start := game.deck.start:
            needed[start.name] = max(needed[start.name], players if rules.tables == "own" else 1)
        copies |= needed  # the greater of the two, for each row
    return [replace(row, count=copies[row.name]) for row in game.deck.rows if row.count and copies[row.name]]


def copies_in(stacks: Sequence[Row]) -> int:
    """Return how many tiles these stacks have."""
    return sum(row.count for row in stacks)


def merged(stacks: Sequence[Row], key: Callable[[Row], Hashable]) -> list[Row]:
    """Return the first row with each key, with the copies of all that have that key."""
    rows: dict[Hashable, Row] = {}
    for row in stacks:
        first = rows.get(key(row))
        rows[key(row)] = replace(first, count=first.count + row.count) if first else row
    return list(rows.values())


def changes(
    old: Sequence[Row], new: Sequence[Row], rotations: int, old_pictures: Mapping[Path, str] | None
) -> tuple[list[Row], list[Row]]:
    """Return the tiles to take out of `old`, and those to add, to make `new`.

    Renaming a row changes nothing, nor does turning it in a way that the rule `rotations` allows. A new,
    redrawn or removed picture makes another tile. `old_pictures` has the digests that the old rows were
    printed with; if it is None, pictures are not compared.
    """
    new_pictures = picture_digests(new) if old_pictures is not None else {}

    def with_looks(rows: Sequence[Row], pictures: Mapping[Path, str]) -> list[_Stack]:
        """Return the rows as stacks, each known by its design and by its picture's digest."""
        return [
            _Stack(row, (design_key(row, rotations), pictures.get(row.image) if row.image else None))
            for row in rows
        ]

    spare = with_looks(old, old_pictures or {})
    wanted = with_looks(new, new_pictures)
    # Copies cancel by name first, so that what is left is listed under the rows that really changed.
    for key in (_look_and_name, _look):
        still_spare = _without(spare, wanted, key)
        wanted = _without(wanted, spare, key)
        spare = still_spare
    return [stack.row for stack in spare], [stack.row for stack in wanted]


class _Stack(NamedTuple):
    """A stack is a row, with what its tiles look like."""

    row: Row
    look: Hashable  # equal for tiles that cannot be told apart once they are cut out


def _look(stack: _Stack) -> Hashable:
    """Return the key that pairs stacks whose tiles look alike."""
    return stack.look


def _look_and_name(stack: _Stack) -> Hashable:
    """Return the key that pairs stacks whose tiles look alike and have one name."""
    return stack.look, stack.row.name


def _without(stacks: list[_Stack], others: list[_Stack], key: Callable[[_Stack], Hashable]) -> list[_Stack]:
    """Return `stacks` less the `others`, each copy of which cancels one copy that has the same key."""
    copies: Counter[Hashable] = Counter()
    for stack in others:
        copies[key(stack)] += stack.row.count
    left = []
    for stack in stacks:
        shared = min(stack.row.count, copies[key(stack)])
        copies[key(stack)] -= shared
        if shared < stack.row.count:
            left.append(stack._replace(row=replace(stack.row, count=stack.row.count - shared)))
    return left
