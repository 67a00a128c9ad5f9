"""This makes a proposal's changes to the game as it is now, which may have been edited since the search.

A search (`suggest`) ends with proposals, each a set of changes to rules, parameters and rows' counts. A
proposal has a count for each row of the searched game, in the same order. A draft is the content of a game
file and its deck list.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...analysis.suggest.result import Proposal
from ...games.editing.deck_list import with_rows
from ...games.editing.draft import Draft
from ...games.editing.rules import with_settings
from ...games.editing.tiles import LOCKED
from ...games.editing.toml_text import TomlKey, value_at
from ...games.errors import InputError, quoted
from ...games.formulas.counts import evaluate_count
from ...games.game import Game
from ...games.rules.settings import write_value
from ...games.tiles.deck import Row
from .history import History
from .loaded import Loaded


@dataclass
class Searched:
    """This is the game that a search began from, and what has been done with its proposals."""

    version: int
    draft: Draft
    game: Game
    applied: dict[int, int] = field(default_factory=dict)  # by version, the proposal that made it

    def applied_in(self, history: History) -> int | None:
        """Return the index of the proposal that the current version holds, if any."""
        return next((self.applied[number] for number in history.lineage() if number in self.applied), None)

    def draft_with(self, proposal: Proposal | None) -> Draft:
        """Return the searched draft with the proposal's rules and parameters, but not its counts."""
        return with_settings(self.draft, self.game, proposal.settings) if proposal else self.draft

    def counts_with(self, proposal: Proposal | None) -> list[int]:
        """Return each searched row's count under the proposal or, with none, as it was."""
        if proposal:
            return [row["count"] for row in proposal.after.deck]
        return [row.count for row in self.game.deck.rows]


class Merge:
    """This is a three-way merge of a proposal with the designer's edits since the search.

    The common base is the searched game with any proposal that the game `holds` already. Proposals are
    alternatives, so the new one takes that one's changes back. Where the designer and the proposal have
    changed a value differently, `onto` adds a sentence to `clashes`, and the proposal wins only if it
    `overrides_edits`.
    """

    def __init__(
        self, searched: Searched, holds: Proposal | None, proposal: Proposal, overrides_edits: bool
    ) -> None:
        self.clashes: list[str] = []
        self._searched = searched
        self._holds = holds
        self._proposal = proposal
        self._overrides_edits = overrides_edits

    def onto(self, draft: Draft, game: Game) -> Loaded:
        """Return this draft, which loads as `game`, with the proposal's changes."""
        counts = self._counts(game.deck.rows)
        draft = draft.with_values(self._values(draft))
        game = draft.load()  # a new parameter may have changed some counts already
        rows = list(game.deck.rows)
        for position, (count, formula) in counts.items():
            if rows[position].count != count:
                kept = formula if _gives(formula, game, count) else ""
                rows[position] = replace(rows[position], count=count, formula=kept)
        if tuple(rows) == game.deck.rows:
            return Loaded(draft, game)
        return Loaded(*with_rows(draft, game, rows))

    def _values(self, draft: Draft) -> dict[TomlKey, object]:
        """Return what to change in the game file, where None takes a key out."""
        before = self._searched.draft_with(self._holds).content
        after = self._searched.draft_with(self._proposal).content
        values = {}
        for key in dict.fromkeys((*_keys(before), *_keys(after))):
            old = value_at(before, key)
            proposed = value_at(after, key)
            current = value_at(draft.content, key)
            if proposed in (old, current):  # the proposal leaves it alone, or it is so already
                continue
            if current != old:
                name = ".".join(key).removeprefix("rules.").removeprefix("parameters.")
                self.clashes.append(
                    f"{name} is now {_shown(current)}, and the proposal has {_shown(proposed)}."
                )
            if current == old or self._overrides_edits:
                values[key] = proposed
        return values

    def _counts(self, rows: Sequence[Row]) -> dict[int, tuple[int, str]]:
        """Return the counts that the proposal decides, with any searched formula, by position in `rows`."""
        searched = self._searched
        positions = _positions(searched.game.deck.rows, rows)
        old_counts = searched.counts_with(self._holds)
        proposed_counts = searched.counts_with(self._proposal)
        counts = {}
        for index, row in enumerate(searched.game.deck.rows):
            old = old_counts[index]
            proposed = proposed_counts[index]
            if index not in positions:
                if proposed not in (old, 0):  # the row was removed, yet the proposal wants a new count of it
                    self.clashes.append(
                        f"{quoted(row.name)} is no longer in the deck, and stays out. "
                        f"The proposal has {proposed} of it."
                    )
                continue
            current = rows[positions[index]]
            edit = _edit_of(row, current, old)
            is_clash = bool(edit) and proposed not in (old, current.count)
            if is_clash:
                self.clashes.append(f"{quoted(current.name)} {edit}, and the proposal has {proposed} of it.")
            # An unedited row gets the proposed count even if that is its old one, since a changed parameter
            # may have moved it through its formula.
            if not edit or (is_clash and self._overrides_edits):
                counts[positions[index]] = proposed, row.formula
        return counts


def _gives(formula: str, game: Game, count: int) -> bool:
    """Return whether the formula comes to this count, so that it can stand in the list for it."""
    try:
        return bool(formula) and evaluate_count(formula, game.parameters) == count
    except InputError:
        return False


def _edit_of(searched: Row, current: Row, old_count: int) -> str:
    """Return in words what has been done to a row that bears on its count, if anything has."""
    if current.tile != searched.tile:
        return "is now another tile"
    if current.count != old_count:
        return f"now has a count of {current.count}"
    if LOCKED in current.tags and LOCKED not in searched.tags:
        return f"is now locked at {current.count}"
    return ""


def _positions(old: Sequence[Row], new: Sequence[Row]) -> dict[int, int]:
    """Return where each old row is among the new, though rows have been moved, renamed or redrawn.

    Rows are paired by name and tile, then by name alone, and then by tile alone. An old row that finds no
    partner is left out.
    """
    likenesses: tuple[Callable[[Row], Hashable], ...] = (
        lambda row: (row.name, row.tile),
        lambda row: row.name,
        lambda row: row.tile,
    )
    positions: dict[int, int] = {}
    for likeness in likenesses:
        taken = set(positions.values())
        free: dict[Hashable, list[int]] = {}
        for position, row in enumerate(new):
            if position not in taken:
                free.setdefault(likeness(row), []).append(position)
        for index, row in enumerate(old):
            if index not in positions and free.get(likeness(row)):
                positions[index] = free[likeness(row)].pop(0)
    return positions


def _keys(table: Mapping[str, Any]) -> Iterator[TomlKey]:
    """Yield the key of every value in these nested tables."""
    for name, value in table.items():
        if isinstance(value, Mapping):
            yield from ((name, *key) for key in _keys(value))
        else:
            yield (name,)


def _shown(value: object) -> str:
    """Return a value of the game file as a clash's sentence shows it."""
    return "not set" if value is None else write_value(value)
